"""What a what-if supposes, and how that alters an opening and its moves."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.game_master import ChangeHouseRules, Enter
from grapple_fsm.engine.house_rules import merged
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.opening import completed
from grapple_fsm.engine.state import AnyFight, AnySetup
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.files.coerce.words import Vocabulary, squeeze
from grapple_fsm.files.moves import (
    fighter_fields_from,
    given_roll,
    house_rules_from,
    move_from,
    roll_named,
)
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.names import FighterNames
from grapple_fsm.review.wording import briefly


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """What to suppose, as a user types it. `moves` and `rolls` are keyed by move number.

    A move's fields are laid over the recorded move, unless `do` makes it another kind of move.
    """

    house_rules: dict[str, Any] = {}
    fighters: dict[str, dict[str, Any]] = {}
    moves: dict[int, dict[str, Any]] = {}
    rolls: dict[int, dict[str, Any]] = {}


class Supposition:
    """Changes that have been read against one history. Raises `BadInput`."""

    def __init__(self, history: History, changes: Changes) -> None:
        rules = self._rules = history.rules
        self._opening = history.opening.setup
        names = history.start.fight.fighters
        # Finding everyone who ever entered reads the whole log.
        everyone = cache(partial(FighterNames, history))
        self._house_rules = house_rules_from(rules, changes.house_rules)
        custom = [
            *history.latest.fight.house_rules.custom_moves,
            *self._house_rules.get("custom_moves", ()),
        ]
        self._fighters: dict[str, dict[str, Any]] = {}
        for typed, fields in changes.fighters.items():
            name = everyone().fighter(typed)
            read = fighter_fields_from(rules, fields, names, custom)
            self._fighters[name] = laid_over(self._fighters.get(name, {}), read)
        for n in {*changes.moves, *changes.rolls.keys() - {0}}:
            _check_stands(history, n)
        self._moves = changes.moves
        self._rolls = {
            n: {
                _roll(history, everyone(), name): given_roll(value) for name, value in rolls.items()
            }
            for n, rolls in changes.rolls.items()
        }

    def described(self) -> list[str]:
        numbered = sorted([*self._moves.items(), *self._rolls.items()], key=lambda each: each[0])
        return [
            *_assignments("", self._house_rules),
            *_assignments("", self._fighters),
            *(f"move {n}: {' '.join(_assignments('', fields))}" for n, fields in numbered),
        ]

    def setup(self) -> AnySetup:
        """The changed opening. Its `rolls` are only those that were changed."""
        setup = self._opening
        fighters = {name: self._fighter(name, spec) for name, spec in setup.fighters.items()}
        house_rules = merged(setup.house_rules, self._house_rules)
        changed = replace(setup, house_rules=house_rules, fighters=fighters, rolls={})
        return replace(completed(self._rules, changed), rolls=self._rolls.get(0, {}))

    def move(self, n: int, recorded: Move, fight: AnyFight) -> Move:
        """Move `n` as it is supposed to be made. Its `rolls` are only those that were changed."""
        move = replace(recorded, rolls={}) if recorded.rolls else recorded
        if n in self._moves:
            move = self._other_move(n, move, fight)
        if n in self._rolls:
            move = replace(move, rolls={**move.rolls, **self._rolls[n]})
        if isinstance(move, ChangeHouseRules):
            held = {key: value for key, value in self._house_rules.items() if key in move.set}
            return replace(move, set=merged(move.set, held))
        if isinstance(move, Enter) and move.target in self._fighters:
            spec = move.fighter or self._rules.fighter_spec_type()
            return replace(move, fighter=self._fighter(move.target, spec))
        return move

    def _fighter(self, name: str, spec: Any) -> Any:
        if name not in self._fighters:
            return spec
        try:
            fields = laid_over(msgspec.to_builtins(spec), self._fighters[name])
            return msgspec.convert(fields, type(spec))
        except msgspec.ValidationError as error:
            raise BadInput(Problem(str(error), f"fighters.{name}")) from None

    def _other_move(self, n: int, recorded: Move, fight: AnyFight) -> Move:
        typed = self._moves[n]
        named = {squeeze(key): value for key, value in typed.items()}
        kinds = Vocabulary(self._rules.moves, self._rules.synonyms)
        same_kind = kinds.find(str(named.get("do", recorded.do))) == recorded.do
        base = sparse(recorded) if same_kind else {"by": recorded.by}
        kept = {key: value for key, value in base.items() if squeeze(key) not in named}
        try:
            move = move_from(self._rules, fight, kept | typed)
        except BadInput as bad:
            raise BadInput(*(f"Move {n}: {problem}" for problem in bad.problems)) from None
        if isinstance(move, LOG_MOVES):
            raise BadInput(f"Move {n} cannot become a {move.do}. Choose a move of the game.")
        return move


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Nested fields are changed one by one, so that setting one skill keeps the others."""
    fields = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        fields[key] = laid_over(base[key], value) if nested else value
    return fields


def _roll(history: History, everyone: FighterNames, typed: str) -> str:
    # A roll that starts with nobody's name is reported against those who opened the fight.
    names = [name for name, _ in everyone.leading(typed, ".")] or history.start.fight.fighters
    return roll_named(history.rules, names, typed)


def _check_stands(history: History, n: int) -> None:
    history.check_number(n, lowest=1)
    if n in history.struck():
        raise BadInput(f"Move {n} was struck. A what-if changes only moves that still stand.")
    if played(record := history.record(n)) is None:
        raise BadInput(f"Move {n} is a {record.move.do}, so there is nothing in it to change.")


def _assignments(prefix: str, fields: Mapping[str, Any]) -> Iterator[str]:
    for key, value in fields.items():
        if isinstance(value, Mapping):
            yield from _assignments(f"{prefix}{key}.", value)
        else:
            yield f"{prefix}{key}={briefly(value)}"
