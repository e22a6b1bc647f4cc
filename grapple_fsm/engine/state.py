"""The state that every rule set has, and the opening that it starts from."""

from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from grapple_fsm.engine.fields import (
    MAX_FIGHTERS,
    Data,
    FighterName,
    GivenRolls,
    Hex,
    HouseRuleValues,
    Labels,
    Name,
    Text,
    hint,
)
from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.house_rules import H
from grapple_fsm.engine.machine import GrappleState
from grapple_fsm.engine.modifiers import Modifier, Modifiers, StandingModifier, StandingModifiers
from grapple_fsm.errors import Refused, suggestion

Turns = Literal["ordered", "free"]
GrappleKey = tuple[str, str, str]


class Fighter(Data, frozen=True, kw_only=True):
    # The fields that only remember things for later rulings. Two histories do not part over
    # these, and an older format may lack them.
    bookkeeping: ClassVar[tuple[str, ...]] = ()

    name: str
    hex: Hex
    posture: str
    side: str | None = None
    modifiers: tuple[StandingModifier, ...] = ()

    @property
    def side_key(self) -> str:
        """A fighter with no `side` is their own, and a side may be spelt in any case."""
        return (self.side or self.name).casefold()

    @property
    def out(self) -> bool:
        """Unconscious or dead."""
        return False


class Grapple(Data, frozen=True, kw_only=True):
    """One holder's grip on one part of one fighter."""

    holder: str
    held: str
    at: str
    hands: int
    state: GrappleState = "free"

    @property
    def key(self) -> GrappleKey:
        return (self.holder, self.held, self.at)

    @property
    def in_words(self) -> str:
        return f"{self.holder}'s grip on {self.held}'s {self.at.replace('_', ' ')}"

    @property
    def means(self) -> str:
        """What holds, if not hands: such as `the mouth`, `the legs` or `cuffs`."""
        return ""

    @property
    def remarks(self) -> tuple[str, ...]:
        """What else an onlooker would see of it, each in a few words."""
        return ()

    @property
    def larger_side(self) -> tuple[str, ...]:
        """Those who share one side of it, where the rules allow that. Nobody, one against one."""
        return ()


F = TypeVar("F", bound=Fighter)
G = TypeVar("G", bound=Grapple)


class Fight(Data, Generic[F, G, H], frozen=True, kw_only=True):
    """All that a later ruling depends on. It holds no move numbers, so any fight can start here."""

    house_rules: H
    turns: Turns
    positions: bool
    time: int
    turn: str | None
    owed: str | None
    # With free turns: who has had a turn since the clock last advanced.
    acted: tuple[str, ...]
    order: tuple[str, ...]
    fighters: dict[str, F]
    grapples: tuple[G, ...]
    # The game master's modifiers that wait, with an attack, for its defence.
    carried: tuple[Modifier, ...] = ()
    # Whether one side is alone only because the others have left, or gone over to it.
    had_rivals: bool = False

    @property
    def awaited(self) -> str | None:
        """The name of the attack that awaits its defence."""
        return None

    @property
    def sides(self) -> dict[str, list[F]]:
        sides: dict[str, list[F]] = {}
        for fighter in self.fighters.values():
            sides.setdefault(fighter.side_key, []).append(fighter)
        return sides

    @property
    def winner(self) -> str | None:
        """The only side that still has someone who is conscious and in no bond."""
        sides = self.sides
        bound = {each.held for each in self.grapples if each.state == "bound"}
        able = [
            side for side in sides.values() if any(not (f.out or f.name in bound) for f in side)
        ]
        if len(able) != 1 or not (len(sides) > 1 or self.had_rivals):
            return None
        return able[0][0].side or able[0][0].name

    def number(self, id: str) -> int:
        """One of the game's numbers, as this table plays it."""
        return self.house_rules.number(id)

    def named(self, name: str, rule: str) -> F:
        """A fighter whom a move names. Refuses, under `rule`, one who is not here."""
        if name not in self.fighters:
            raise Refused(rule, f"{name} is not in this fight. {suggestion(name, self.fighters)}")
        return self.fighters[name]

    def grapple(self, key: GrappleKey) -> G | None:
        for grapple in self.grapples:
            if (grapple.holder, grapple.held, grapple.at) == key:
                return grapple
        return None

    def grips(self, holder: str | None = None, held: str | None = None) -> list[G]:
        """The grapples, bonds included, of this holder, on this fighter, or both."""
        return [g for g in self.grapples if holder in (None, g.holder) and held in (None, g.held)]

    def within(self, yards: int, a: Hex, b: Hex) -> bool:
        return not self.positions or distance(a, b) <= yards

    def with_fighters(self, fighters: dict[str, F], /, **changes: object) -> Self:
        """For a change that may take the last rival away."""
        after = replace(self, fighters=fighters, **changes)
        return replace(after, had_rivals=True) if len(after.sides) < 2 <= len(self.sides) else after

    def with_fighter(self, name: str, /, **changes: object) -> Self:
        fighters = self.fighters.copy()
        fighters[name] = replace(fighters[name], **changes)
        return replace(self, fighters=fighters)

    def with_grapple(self, key: GrappleKey, /, **changes: object) -> Self:
        grapples = [replace(each, **changes) if each.key == key else each for each in self.grapples]
        return replace(self, grapples=tuple(grapples))


AnyFight = Fight[Any, Any, Any]


class FighterSpec(Data, frozen=True, kw_only=True):
    """A fighter as a fight file gives one."""

    side: Annotated[Name | None, hint("Whom they fight for. By default, only themselves.")] = None
    modifiers: Annotated[StandingModifiers, hint("Changes to all rolls of a purpose.")] = ()


Spec = TypeVar("Spec", bound=FighterSpec)
GrappleSpec = TypeVar("GrappleSpec", bound=Data)


class Setup(Data, Generic[Spec, GrappleSpec], frozen=True, kw_only=True):
    """A fight file without its moves."""

    rules: str
    house_rules: HouseRuleValues = {}
    dice: Annotated[
        Literal["given", "fair"], hint("`given` by the table or a seed, or provably `fair`.")
    ] = "given"
    seed: Annotated[Text | None, hint("Supplies every roll that is not given.")] = None
    turns: Annotated[Turns, hint("`free` lets the caller say who acts.")] = "ordered"
    positions: Annotated[bool, hint("`false` drops every check of distance.")] = True
    fighters: Annotated[dict[FighterName, Spec], Meta(max_length=MAX_FIGHTERS)]
    order: Annotated[tuple[FighterName, ...] | None, hint("Who acts before whom.")] = None
    acted: Annotated[
        tuple[FighterName, ...], hint("With free turns, who has had a turn at the present time.")
    ] = ()
    grapples: Annotated[
        tuple[GrappleSpec, ...],
        Meta(max_length=10 * MAX_FIGHTERS, description="Grapples made on an earlier turn."),
    ] = ()
    left: Annotated[
        tuple[FighterName, ...],
        Meta(max_length=MAX_FIGHTERS),
        hint("Fighters who have left the fight, but whose captives are still bound."),
    ] = ()
    carried: Annotated[Modifiers, hint("Modifiers that wait for the defence that is owed.")] = ()
    had_rivals: Annotated[bool, hint("Whether there was another side, which has left.")] = False
    rolls: Annotated[GivenRolls, hint("Dice that the opening itself needs.")] = {}
    labels: Annotated[Labels, hint("Your own names and values, to list encounters by.")] = {}


AnySetup = Setup[Any, Any]
