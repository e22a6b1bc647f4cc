from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.injury import roll_damage
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Wrench(Option, frozen=True, kw_only=True, tag="wrench"):
    """Option: roll one die of lethal damage that nothing soaks."""

    purposes = ("damage",)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} wrenches {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        clinch = scene.fight.the_clinch(self.by)
        take_option(scene, clinch)
        roll_damage(scene, self.by, clinch.held, Score.of(1, "wrench", "wrench"), "lethal")
