"""What a rule set provides. The log, the referee and every interface know a game only by this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_origin

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine import house_rules
from grapple_fsm.engine.events import S
from grapple_fsm.engine.fields import Data
from grapple_fsm.engine.machine import GrappleMachine
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnySetup

U = TypeVar("U", bound=AnySetup)


class Objection(NamedTuple):
    """A refusal that the game master may waive. One that cannot be waived is raised instead."""

    rule: str
    message: str


class Meter(NamedTuple):
    """A fighter's reserve, by its keys in the state that users see."""

    label: str
    left: str
    full: str


class Sheet(NamedTuple):
    """A character sheet, read into the fields of a fight file."""

    name: str
    fighter: dict[str, Any]
    assumed: list[str]
    left_out: list[str]


class RuleSet(ABC, Generic[S, U]):
    name: ClassVar[str]
    title: ClassVar[str]
    # Raise this whenever a move could be judged or worded differently than before.
    revision: ClassVar[int]
    # The unit of game time.
    clock: ClassVar[str]
    machine: ClassVar[GrappleMachine]
    meters: ClassVar[tuple[Meter, ...]]
    roll_purposes: ClassVar[tuple[str, ...]]
    # The purposes of the rolls whose success stops a blow.
    defence_purposes: ClassVar[tuple[str, ...]] = ()
    # Other words that people type for a move, a field or a value, tried when a word is unknown.
    synonyms: ClassVar[Mapping[str, str]]

    fight_type: type[S]
    setup_type: type[U]
    fighter_spec_type: ClassVar[type[Data]]
    house_rules_type: ClassVar[type[Data]]
    move_types: ClassVar[tuple[Any, ...]]
    event_types: ClassVar[tuple[Any, ...]]

    @abstractmethod
    def starting_state(self, setup: U) -> S:
        """The state before any dice. Raises `BadInput`, naming each field that cannot be right.

        The names in `setup` are known to be sound, and its house rules are written out in full.
        """

    @abstractmethod
    def begin(self, scene: Scene[S], setup: U) -> None:
        """Make the opening's own rolls, if it has any, and say who moves first."""

    @abstractmethod
    def fields_of(self, fight: S) -> U:
        """This state in the fields of an opening, for `setup_of`."""

    @abstractmethod
    def check(self, fight: S, move: Move) -> Iterator[Objection]:
        """Yield what the game master could waive, and raise `Refused` for the rest, in order.

        The mover is known to be in the fight and entitled to this kind of move.
        """

    @abstractmethod
    def resolve(self, scene: Scene[S], move: Move) -> None:
        """Emit the events of a checked move. Only the scene's dice may refuse it now."""

    @abstractmethod
    def candidates(self, fight: S, fighter: str) -> Iterable[Move]:
        """Moves worth offering, legal or not: at least one of each kind that a fighter has."""

    @abstractmethod
    def fighter_view(self, fight: S, name: str) -> dict[str, Any]:
        """What users see of a fighter besides, or in place of, the stored fields."""

    @abstractmethod
    def item_names(self, fight: S) -> Iterable[str]:
        """Every item or weapon that a move could name."""

    @abstractmethod
    def read_sheet(self, text: str) -> Sheet | None:
        """Read a character sheet, or return None if it is in none of this game's formats."""

    @cached_property
    def house_rules(self) -> dict[str, house_rules.HouseRule]:
        return house_rules.declared_by(self.house_rules_type)

    @cached_property
    def moves(self) -> dict[str, Any]:
        """The move types, by the word that follows `do`."""
        return {tag_of(move): move for move in self.move_types}

    def setup_of(self, fight: S) -> U:
        """An opening that starts in exactly this state."""
        setup = self.fields_of(fight)
        binders = [each.holder for each in fight.grapples if each.holder not in fight.fighters]
        left = dict.fromkeys(binders, self.fighter_spec_type())
        order = (*fight.order, *left)
        return replace(setup, fighters=setup.fighters | left, order=order, left=tuple(left))

    def view(self, fight: S) -> dict[str, Any]:
        """The state as users see it."""
        state: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fight))
        state[self.clock] = fight.time
        for name, fighter in state["fighters"].items():
            fighter.update(self.fighter_view(fight, name))
        return state


AnyRules = RuleSet[Any, Any]


def tag_of(struct: Any) -> str:
    return str((get_origin(struct) or struct).__struct_config__.tag)
