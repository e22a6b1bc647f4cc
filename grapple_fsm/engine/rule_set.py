"""What a rule set provides. The log, the referee and every interface know a game only by this."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict, TypeVar, get_args, get_origin

from msgspec.structs import replace

from grapple_fsm.engine import house_rules
from grapple_fsm.engine.custom_move import custom_move_among
from grapple_fsm.engine.custom_rule import CustomRule
from grapple_fsm.engine.events import S, shared_events
from grapple_fsm.engine.fields import as_json_values
from grapple_fsm.engine.game_master import ChangeHouseRules
from grapple_fsm.engine.machine import GrappleMachine
from grapple_fsm.engine.modifiers import within_moves
from grapple_fsm.engine.moves import Move, Objections
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.errors import BadInput, Problem

U = TypeVar("U", bound=AnySetup)
_NO_CUSTOM_MOVES = Problem("This game has no custom moves.")


class Meter(NamedTuple):
    """A fighter's reserve, by its keys in the state that users see."""

    label: str
    left: str
    full: str


class FighterView(TypedDict):
    """What users see of a fighter besides the stored fields. A game subclasses it to add more."""

    conditions: list[str]
    holding: list[str]


class Sheet(NamedTuple):
    """A character sheet, read into the fields of a fight file."""

    name: str
    fighter: dict[str, Any]
    assumed: list[str]
    left_out: list[str]


class RuleSet(ABC, Generic[S, U]):
    """A game, by its `Fight` and its `Setup`. An entry point names one instance of it."""

    name: ClassVar[str]
    title: ClassVar[str]
    # Raise this with any change to what the game stores, and keep reading every earlier format.
    format: ClassVar[int] = 1
    # Raise this if a stored move would now be judged or worded differently.
    revision: ClassVar[int] = 1
    # The unit of game time.
    clock: ClassVar[str]
    machine: ClassVar[GrappleMachine]
    meters: ClassVar[tuple[Meter, ...]] = ()
    # The `conditions` that `fighter_view` can show, besides any that a fight file can give.
    conditions: ClassVar[tuple[str, ...]] = ()
    # The purposes of the rolls that the opening, or any move, may bring about.
    common_purposes: ClassVar[tuple[str, ...]] = ()
    # The purposes of the rolls whose success stops a blow.
    defence_purposes: ClassVar[tuple[str, ...]] = ()
    # Whether its rolls count successes, and so ask for the modifiers that are `external`.
    has_pools: ClassVar[bool] = False
    # Other words that people type for a move, a field or a value, tried when a word is unknown.
    synonyms: ClassVar[Mapping[str, str]] = {}

    fight_type: type[S]
    setup_type: type[U]
    own_moves: tuple[type[Move], ...]
    own_events: ClassVar[tuple[Any, ...]] = ()

    def __init__(self) -> None:
        fighter, self.grapple_type, self.house_rules_type = _arguments(self.fight_type)
        self.fighter_spec_type, _ = _arguments(self.setup_type)
        own = sorted(self.own_moves, key=lambda move: (move.rank, tag_of(move)))
        # The move types, by the word that follows `do`.
        self.moves: dict[str, Any] = {tag_of(move): move for move in (*own, ChangeHouseRules)}
        shared = shared_events(self.fight_type, fighter, self.grapple_type, self.house_rules_type)
        self.event_types = (*shared, *self.own_events)
        self.numbers = self.house_rules_type.declared
        purposes = [purpose for move in own for purpose in move.purposes]
        self.roll_purposes = tuple(dict.fromkeys([*purposes, *self.common_purposes]))
        # The fight files that ship with the game. One is `demo.yaml`.
        self.examples = Path(str(sys.modules[self.__module__].__file__)).with_name("examples")

    @abstractmethod
    def starting_state(self, setup: U, house_rules: Any) -> S:
        """The state before any dice. Raises `BadInput`, naming each field that cannot be right.

        The names in `setup` are known to be sound.
        """

    @abstractmethod
    def fields_of(self, fight: S) -> U:
        """This state in the fields of an opening, bar the house rules, for `setup_of`."""

    @abstractmethod
    def check(self, fight: S, move: Any) -> Objections:
        """What every move must pass, such as being in turn, and then the move's own `check`.

        The mover is known to be in the fight and entitled to this kind of move.
        """

    @abstractmethod
    def resolve(self, scene: Scene[S], move: Any) -> None:
        """Declare a checked move, call its own `resolve`, and say who moves next."""

    def begin(self, scene: Scene[S], setup: U) -> None:
        """Make the opening's own rolls, if it has any."""

    def fighter_view(self, fight: S, name: str) -> Mapping[str, Any]:
        """A `FighterView`. The type that a game declares here goes into the OpenAPI document."""
        return {"conditions": [], "holding": []}

    def item_names(self, fight: S) -> Iterable[str]:
        """Every item or weapon that a move could name."""
        return ()

    def read_sheet(self, text: str) -> Sheet | None:
        """Read a character sheet, or return None if it is in none of this game's formats."""
        return None

    @cached_property
    def house_rules(self) -> dict[str, house_rules.HouseRule]:
        return house_rules.declared_by(self.house_rules_type)

    def candidates(self, fight: S, fighter: str) -> Iterator[Move]:
        """What each kind of move offers this fighter, legal or not."""
        for kind in self.moves.values():
            if kind.by_fighter:
                yield from kind.offers(fight, fighter)

    def check_custom_rules(self, rules: Mapping[str, CustomRule], fight: S) -> None:
        """Raises `BadInput` with all that cannot be right. Each rule is keyed by its field."""
        kind = custom_move_among(self.moves.values())
        found = [
            replace(problem, field=f"{field}.{problem.field}" if problem.field else field)
            for field, rule in rules.items()
            for problem in (kind.problems(rule, fight) if kind else [_NO_CUSTOM_MOVES])
        ]
        if found:
            raise BadInput(*found)

    def setup_of(self, fight: S) -> U:
        """An opening that starts in this state, less any name that no longer means anything."""
        kind = custom_move_among(self.moves.values())
        custom = kind.still_rollable(fight) if kind else {}
        table = replace(fight.house_rules, custom_moves=custom)
        setup = replace(self.fields_of(fight), house_rules=table.flat())
        fighters = {
            name: replace(each, modifiers=within_moves(each.modifiers, self.moves | custom))
            for name, each in setup.fighters.items()
        }
        left = {
            each.holder: self.fighter_spec_type(side=fight.fighters[each.held].side or each.held)
            for each in fight.grapples
            if each.holder not in fight.fighters
        }
        order = (*fight.order, *left)
        return replace(setup, fighters=fighters | left, order=order, left=tuple(left))

    def view(self, fight: S) -> dict[str, Any]:
        """The state as users see it."""
        state: dict[str, Any] = as_json_values(fight)
        state |= {
            self.clock: fight.time,
            "house_rules": fight.house_rules.flat(),
            "winner": fight.winner,
        }
        for name, fighter in state["fighters"].items():
            fighter.update(self.fighter_view(fight, name))
        return state


AnyRules = RuleSet[Any, Any]


def tag_of(struct: Any) -> str:
    return str((get_origin(struct) or struct).__struct_config__.tag)


def _arguments(struct: Any) -> tuple[Any, ...]:
    """The types that a game put in the brackets of its base class."""
    return get_args(struct.__orig_bases__[0])
