from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Objections, PostureChanged, hint
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.conditions import can_rise
from grapple_fsm.games.gurps.model.body import POSTURES_UPWARDS, Posture
from grapple_fsm.games.gurps.model.state import Fight, Scene

_DOING = {"lying": "lies down", "kneeling": "kneels", "standing": "stands up"}


class ChangePosture(Action, frozen=True, kw_only=True, tag="posture"):
    """Go down, or rise one step: from lying to kneeling, or from kneeling to standing."""

    rule = "move"
    page = "B364"
    rank = 60

    to: Annotated[Posture, hint("The new posture.")]

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, to=to) for to in POSTURES_UPWARDS if to != fight.fighters[by].posture]

    def rises(self, fight: Fight) -> bool:
        height = POSTURES_UPWARDS.index
        return height(self.to) > height(fight.fighters[self.by].posture)

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        steps_up = POSTURES_UPWARDS.index(self.to) - POSTURES_UPWARDS.index(mover.posture)
        if steps_up == 0:
            yield f"{self.by} is already {self.to}. To stay so, `pass`."
        elif steps_up > 0 and not can_rise(mover):
            raise self.refusal(f"{self.by} cannot rise on a crippled leg or foot, but can crawl.")
        elif steps_up > 1:
            yield f"{self.by} cannot stand straight up. Go to kneeling first."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} {_DOING[self.to]}"

    def resolve(self, scene: Scene) -> None:
        scene.emit(PostureChanged(self.by, self.to))
