from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Break(Option, frozen=True, kw_only=True, tag="break"):
    """Option: end the clinch."""

    breaks = True

    def describe(self, fight: Fight) -> str:
        return f"{self.by} breaks the clinch with {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        end(scene, self.clinch(scene.fight), "break")
