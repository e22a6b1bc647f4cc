"""A move that a table made up, as data. Nothing in it is ever evaluated as code."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm.engine.fields import Data, Name, hint
from grapple_fsm.errors import suggestion

MAX_CUSTOM_MOVES = 50

CustomName = Annotated[Name, hint(words=[])]
Formula = Annotated[Name, hint(formula=True)]
Formulas = Annotated[tuple[Formula, ...], Meta(max_length=10)]


class Effects(Data, frozen=True, kw_only=True, omit_defaults=True):
    """What happens to one fighter, in this order."""

    damage: Annotated[Name | None, hint("As the game writes damage.", notation=True)] = None
    at: Annotated[Name | None, hint("Where the damage goes.", names="place")] = None
    posture: Annotated[Name | None, hint("The posture that it leaves.", names="posture")] = None
    stun: Annotated[bool, hint("Whether it stuns.")] = False
    trigger: Annotated[Name | None, hint("What it does to the grip.", names="trigger")] = None


class Consequences(Effects, frozen=True, kw_only=True):
    """What happens to the target, and under `self` to the mover."""

    self_: Annotated[Effects | None, hint("For the mover.")] = field(name="self", default=None)


class CustomRule(Data, frozen=True, kw_only=True, omit_defaults=True):
    """A maneuver of the table's own."""

    needs: Annotated[
        Literal["nothing", "grip", "grappled", "pinned", "choked", "locked", "bound"],
        hint("What the mover must have on the target: any `grip`, or one in this state."),
    ] = "nothing"
    roll: Annotated[
        Formulas, Meta(min_length=1), hint("Traits with offsets. The mover rolls the best.")
    ]
    against: Annotated[Formulas, hint("The same for the target, which makes it a contest.")] = ()
    difficulty: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None, hint("What an unopposed roll must reach.")
    ] = None
    on_success: Consequences | None = None
    on_failure: Consequences | None = None

    @property
    def triggers(self) -> list[str]:
        """Those of either result, for the target and for the mover."""
        results = [each for each in (self.on_success, self.on_failure) if each]
        effects = [*results, *(each.self_ for each in results if each.self_)]
        return [each.trigger for each in effects if each.trigger]


def no_such_move(name: str, named: Collection[str]) -> str:
    offer = suggestion(name, named) if named else "It has no `custom_moves`."
    return f"This table has no move {name}. {offer}"
