from grapple_fsm.engine import Objections, PostureChanged
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Rise(Action, frozen=True, kw_only=True, tag="rise"):
    """Get up from prone."""

    outcome = "The fighter is standing, and next acts five ticks later."
    also_called = ("stand_up", "get_up", "posture")
    rule = "turn"

    def check(self, fight: Fight) -> Objections:
        if fight.fighters[self.by].posture != "prone":
            yield f"{self.by} is already standing. Take another action."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} gets up"

    def resolve(self, scene: Scene) -> None:
        scene.emit(PostureChanged(self.by, "standing"))
        act(scene, scene.fight.number("rise.speed"))
