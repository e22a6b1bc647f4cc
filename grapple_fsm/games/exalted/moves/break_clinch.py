from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.mechanics.options import Option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Break(Option, frozen=True, kw_only=True, tag="break"):
    """Option: end the clinch."""

    outcome = "The clinch ends, and its members next act when it would have come up."
    also_called = ("escape", "break_free", "let_go", "disengage")
    breaks = True

    def describe(self, fight: Fight) -> str:
        return f"{self.by} breaks the clinch with {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        end(scene, self.clinch(scene.fight), "break")
