"""`whatif`."""

import re
import shlex
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any

from cyclopts import Parameter
from msgspec.structs import replace

from grapple_fsm.cli.options import (
    EncounterArgument,
    IdOption,
    JsonOption,
    StoreOption,
    assignments,
    opened,
)
from grapple_fsm.cli.terminal import answer
from grapple_fsm.errors import BadInput
from grapple_fsm.files.typed_move import move_fields, put, read_house_rules, sets_an_entry
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
from grapple_fsm.render.whatifs import whatif_lines
from grapple_fsm.review import whatif as supposing
from grapple_fsm.review.names import FighterNames
from grapple_fsm.review.whatif import Changes

_NUMBERED = re.compile(r"\s*#?(\d{1,15})\s*:\s*(\S.*)", re.DOTALL)


def whatif(
    encounter: EncounterArgument,
    /,
    *,
    house_rule: Annotated[list[str] | None, Parameter(help="KEY=VALUE, or from=FILE.")] = None,
    fighter: Annotated[list[str] | None, Parameter(help="Such as Bors.posture=standing.")] = None,
    move: Annotated[
        list[str] | None, Parameter(help='Such as "14:Bors pass", or 14:with=parry for one field.')
    ] = None,
    roll: Annotated[list[str] | None, Parameter(help="Such as 14:Anna.damage=5.")] = None,
    save: Annotated[bool, Parameter(help="Store the result as a fork.")] = False,
    id: IdOption = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    if id is not None and not save:
        raise BadInput("--id names the fork that --save stores. Add --save.")
    with opened(encounter, store) as history:
        changes = Changes(
            read_house_rules(history.rules, assignments("--house-rule", house_rule)),
            _fighters(history, fighter) if fighter else {},
            _moves(move or []),
            _rolls(roll or []),
        )
        result = supposing.whatif(history, changes)
        if save:
            draft = supposing.fork(history, changes, id)
            with closing(open_store(store)) as opened_store:
                result = replace(result, fork=draft.save(opened_store).id)
    answer(result, whatif_lines(result), json)


def _fighters(history: History, words: list[str]) -> dict[str, dict[str, Any]]:
    fighters: dict[str, dict[str, Any]] = {}
    everyone = FighterNames(history)
    for path, value in assignments("--fighter", words).items():
        # An unknown name is left for the what-if to report.
        typed, _, after = path.partition(".")
        name, rest = next(everyone.leading(path, "."), (typed, after))
        if not (field := rest.removeprefix(".")):
            raise BadInput(f"--fighter takes NAME.FIELD=VALUE, not {path}={value}.")
        put(fighters, [name, *field.split(".")], value)
    return fighters


def _numbered(option: str, example: str, words: list[str]) -> Iterator[tuple[int, str]]:
    for word in words:
        if not (found := _NUMBERED.fullmatch(word)):
            raise BadInput(f"{option} starts with a move's number, as in {example}, not {word!r}.")
        yield int(found[1]), found[2]


def _rolls(words: list[str]) -> dict[int, dict[str, Any]]:
    by_move: dict[int, list[str]] = {}
    for n, roll in _numbered("--roll", "14:Anna.damage=5", words):
        by_move.setdefault(n, []).append(roll)
    return {n: assignments("--roll", rolls) for n, rolls in by_move.items()}


def _moves(words: list[str]) -> dict[int, dict[str, Any]]:
    moves: dict[int, dict[str, Any]] = {}
    for n, typed in _numbered("--move", '"14:Bors pass"', words):
        fields = _move(typed)
        if twice := fields.keys() & moves.setdefault(n, {}).keys():
            raise BadInput(f"--move gives `{min(twice)}` twice for move {n}.")
        moves[n] |= fields
    return moves


def _move(typed: str) -> dict[str, Any]:
    try:
        words = shlex.split(typed)
    except ValueError:
        raise BadInput(f"--move has a quote that is never closed: {typed}") from None
    if all("=" in word for word in words):
        return assignments("--move", words)
    fields = {"do": words[0]} if len(words) == 1 else move_fields(words[0], words[1], words[2:])
    if sets_an_entry(fields):
        # An `adjust` replaces a mapping whole, and its other entries are not known here.
        raise BadInput("Inside --move, --set takes no dotted name. --fighter changes one entry.")
    return fields
