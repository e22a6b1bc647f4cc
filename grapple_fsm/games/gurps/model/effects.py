"""What a maneuver or a defence leaves on a fighter until their next turn."""

from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm.engine import Data, FighterName, ItemName, Name, hint
from grapple_fsm.games.gurps.model.body import Location

AllOut = Literal["determined", "strong", "double"]
Defence = Literal["dodge", "parry", "block"]
Hands = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=0, le=10**12)]


class Edge(Data, frozen=True):
    """What Evaluate or a feint has earned against one foe."""

    target: FighterName
    value: Annotated[int, Meta(ge=1, le=10**6)]


class Commitment(Data, frozen=True, kw_only=True):
    """What a committed attack was made with, which cannot defend."""

    by_leg: Annotated[bool, hint("It leaves no dodge.")] = False
    items: Annotated[tuple[ItemName, ...], Meta(max_length=10), hint("These cannot parry.")] = ()
    hands: Annotated[Hands, hint("So many hands cannot parry.")] = 0
    held: Annotated[Name | None, hint("Whom those hands went to grip.")] = None
    at: Annotated[Location | None, hint("Where they went to grip.")] = None

    def joined(self, other: "Commitment") -> "Commitment":
        """After two committed attacks in a turn."""
        return Commitment(
            by_leg=self.by_leg or other.by_leg,
            items=tuple(dict.fromkeys((*other.items, *self.items)))[-10:],
            hands=min(1000, self.hands + other.hands),
            held=self.held or other.held,
            at=self.at or other.at,
        )


class Defences(Data, frozen=True, kw_only=True):
    """Those tried since the fighter's last turn."""

    retreated_from: Annotated[Name | None, hint("The foe against whom a retreat counts.")] = None
    parries: Annotated[dict[ItemName, Count], Meta(max_length=1000), hint("By item.")] = {}
    bare_parries: Count = 0
    blocked: bool = False
