from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.injury import roll_damage
from grapple_fsm.games.exalted.mechanics.options import Option, take_option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Wrench(Option, frozen=True, kw_only=True, tag="wrench"):
    """Option: roll one die of lethal damage that nothing soaks."""

    outcome = "The foe loses a lethal level if the die succeeds, whatever their soak and hardness."
    also_called = ("twist", "arm_lock", "dislocate", "snap")
    purposes = ("damage",)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} wrenches {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        clinch = self.clinch(scene.fight)
        take_option(scene, clinch)
        dice = Score().modified(scene.fight, "wrench.dice", "wrench")
        roll_damage(scene, self.by, clinch.held, dice, "lethal")
