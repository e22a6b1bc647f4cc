"""The state that every rule set has, and the opening that it starts from."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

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
    Text,
    hint,
)
from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.machine import GrappleState
from grapple_fsm.errors import Refused, suggestion

Turns = Literal["ordered", "free"]
GrappleKey = tuple[str, str, str]


class Fighter(Data, frozen=True, kw_only=True):
    name: str
    hex: Hex
    posture: str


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
    def larger_side(self) -> tuple[str, ...]:
        """Those who share one side of it, where the rules allow that. Nobody, one against one."""
        return ()


F = TypeVar("F", bound=Fighter)
G = TypeVar("G", bound=Grapple)
H = TypeVar("H", bound=Data)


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

    def named(self, name: str, rule: str) -> F:
        """A fighter whom a move names. Refuses, under `rule`, one who is not here."""
        if name not in self.fighters:
            raise Refused(rule, f"{name} is not in this fight. {suggestion(name, self.fighters)}")
        return self.fighters[name]

    def grapple(self, key: GrappleKey) -> G | None:
        for grapple in self.grapples:
            if grapple.key == key:
                return grapple
        return None

    def within(self, yards: int, a: Hex, b: Hex) -> bool:
        return not self.positions or distance(a, b) <= yards

    def with_fighter(self, name: str, /, **changes: object) -> Self:
        fighters = self.fighters.copy()
        fighters[name] = replace(fighters[name], **changes)
        return replace(self, fighters=fighters)

    def with_grapple(self, key: GrappleKey, /, **changes: object) -> Self:
        grapples = [replace(each, **changes) if each.key == key else each for each in self.grapples]
        return replace(self, grapples=tuple(grapples))


AnyFight = Fight[Any, Any, Any]
FighterSpec = TypeVar("FighterSpec", bound=Data)
GrappleSpec = TypeVar("GrappleSpec", bound=Data)


class Setup(Data, Generic[FighterSpec, GrappleSpec], frozen=True, kw_only=True):
    """A fight file without its moves."""

    rules: str
    house_rules: HouseRuleValues = {}
    dice: Annotated[
        Literal["given", "fair"], hint("`given` by the table or a seed, or provably `fair`.")
    ] = "given"
    seed: Annotated[Text | None, hint("Supplies every roll that is not given.")] = None
    turns: Annotated[Turns, hint("`free` lets the caller say who acts.")] = "ordered"
    positions: Annotated[bool, hint("`false` drops every check of distance.")] = True
    fighters: Annotated[dict[FighterName, FighterSpec], Meta(max_length=MAX_FIGHTERS)]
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
    rolls: Annotated[GivenRolls, hint("Dice that the opening itself needs.")] = {}
    labels: Annotated[Labels, hint("Your own names and values, to list encounters by.")] = {}


AnySetup = Setup[Any, Any]
