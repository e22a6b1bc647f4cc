from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.injury import damage
from grapple_fsm.games.exalted.mechanics.options import Option, take_option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Crush(Option, frozen=True, kw_only=True, tag="crush"):
    """Option: squeeze for Strength plus net successes, bashing and piercing."""

    outcome = (
        "The foe takes raw damage of Strength plus the net successes, which pierces armour and is "
        "bashing unless a `clinch_weapon` says otherwise."
    )
    also_called = ("squeeze", "constrict", "choke", "strangle", "bear_hug")
    purposes = ("damage",)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} crushes {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        clinch = self.clinch(fight)
        holder, held = fight.fighters[clinch.holder], fight.fighters[clinch.held]
        weapon, won_by = holder.clinch_weapon, (*clinch.key, "net_successes")
        take_option(scene, clinch)
        raw = Score.of(holder.strength, "Strength", "crush")
        raw = raw.modified(
            fight, "crush.net_successes", "net successes", clinch.net_successes, won_by
        )
        raw = raw.plus(weapon.damage, "clinch weapon", "magic", (holder.name, "clinch_weapon"))
        damage(scene, holder, held, raw, weapon.type, piercing=True)
