from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import field

from grapple_fsm.engine import hint
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.model.effects import Defence
from grapple_fsm.games.gurps.model.passing_events import WentOnGuard
from grapple_fsm.games.gurps.model.state import Fight, Scene


class AllOutDefense(Action, frozen=True, kw_only=True, tag="all_out_defense"):
    """Spend the turn on one defence."""

    rule = "maneuver"
    page = "B366"
    outcome = "+2 to that defence until your next turn."
    also_called = ("guard", "defense", "total_defense")
    rank = 65

    with_: Annotated[Defence, hint("Which defence.")] = field(name="with", default="dodge")

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        yield from (cls(by=by), cls(by=by, with_="parry"))
        if any(item.block is not None for item in fight.fighters[by].in_hand.values()):
            yield cls(by=by, with_="block")

    def describe(self, fight: Fight) -> str:
        return f"{self.by} takes All-Out Defense, ready to {self.with_}"

    def resolve(self, scene: Scene) -> None:
        scene.emit(WentOnGuard(self.by, self.with_))
