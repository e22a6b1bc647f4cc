from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Text, hint
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Other(Action, frozen=True, kw_only=True, tag="other"):
    """Spend a turn on something that these rules do not cover."""

    outcome = "The note is recorded, and the fighter next acts five ticks later."
    also_called = ("aim", "ready", "speak", "miscellaneous")
    rule = "turn"
    rank = 85

    note: Annotated[Text, hint("What the fighter does.")]

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, note="an improvised action")]

    def describe(self, fight: Fight) -> str:
        return f"{self.by} does something else: {self.note}"

    def resolve(self, scene: Scene) -> None:
        act(scene, scene.fight.number("other.speed"))
