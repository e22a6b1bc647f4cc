from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.injury import damage
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Crush(Option, frozen=True, kw_only=True, tag="crush"):
    """Option: squeeze for Strength plus net successes, bashing and piercing."""

    purposes = ("damage",)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} crushes {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        clinch = scene.fight.the_clinch(self.by)
        holder, held = scene.fight.fighters[clinch.holder], scene.fight.fighters[clinch.held]
        take_option(scene, clinch)
        raw = Score.of(holder.strength, "Strength", "crush")
        cause = (*clinch.key, "net_successes")
        raw = raw.plus(clinch.net_successes, "net successes", "crush", cause)
        damage(scene, holder, held, raw, "bashing", piercing=True)
