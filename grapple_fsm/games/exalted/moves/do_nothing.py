from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Pass(Action, frozen=True, kw_only=True, tag="pass"):
    """Do nothing for a moment."""

    outcome = "The fighter next acts three ticks later."
    also_called = ("wait", "guard", "delay", "skip", "do_nothing")
    rule = "turn"
    rank = 80
    passes = True

    def describe(self, fight: Fight) -> str:
        return f"{self.by} passes"

    def resolve(self, scene: Scene) -> None:
        act(scene, scene.fight.number("pass.speed"))
