from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Objections, PostureChanged, hint
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.conditions import can_rise
from grapple_fsm.games.gurps.mechanics.grips import described, grip_with
from grapple_fsm.games.gurps.model.body import POSTURES, Posture
from grapple_fsm.games.gurps.model.state import Fight, Scene

_DOING = {
    "lying": "lies down",
    "crawling": "goes on all fours",
    "sitting": "sits",
    "kneeling": "kneels",
    "standing": "stands up",
}


class ChangePosture(Action, frozen=True, kw_only=True, tag="posture"):
    """Go down, or rise one step: from lying to crawling, sitting or kneeling, and from those on."""

    rule = "move"
    page = "B551"
    outcome = "You are in that posture."
    also_called = ("stand", "stand_up", "get_up", "rise", "kneel", "sit", "crawl", "lie_down")
    rank = 60

    to: Annotated[Posture, hint("The new posture.")]

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, to=to) for to in reversed(POSTURES) if to != fight.fighters[by].posture]

    def rises(self, fight: Fight) -> bool:
        now = fight.fighters[self.by].posture
        return now not in ("standing", self.to) and self.to != "lying"

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        if self.to == mover.posture:
            yield f"{self.by} is already {self.to}. To stay so, `pass`."
        if not self.rises(fight):
            return
        if not can_rise(mover):
            raise self.refusal(f"{self.by} cannot rise on a crippled leg or foot, but can `move`.")
        if grip := grip_with(fight, self.by, "legs"):
            yield f"{self.by} has {described(grip)} by the legs. To rise, `release` it first."
        if (mover.posture, self.to) == ("lying", "standing"):
            yield f"{self.by} cannot stand straight up. Go to kneeling first."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} {_DOING[self.to]}"

    def resolve(self, scene: Scene) -> None:
        scene.emit(PostureChanged(self.by, self.to))
