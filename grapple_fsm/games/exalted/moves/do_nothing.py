from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.state import Fight, Scene

PASS_SPEED = 3


class Pass(Action, frozen=True, kw_only=True, tag="pass"):
    """Wait for three ticks."""

    rule = "turn"
    rank = 80

    def describe(self, fight: Fight) -> str:
        return f"{self.by} passes"

    def resolve(self, scene: Scene) -> None:
        act(scene, PASS_SPEED)
