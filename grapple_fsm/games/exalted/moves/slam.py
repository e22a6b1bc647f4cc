from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.exalted.mechanics.attack import Attack
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.mechanics.targets import require_living_other
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Careless, Fight, Scene


class Slam(Attack, frozen=True, kw_only=True, tag="slam"):
    """Option: swing the foe at someone outside the clinch."""

    outcome = (
        "A hit does Strength plus the successes beyond the DV as bashing damage. The foe is "
        "unhurt, and serves as poorer cover until the next control roll."
    )
    also_called = ("swing", "bludgeon", "wield")
    rank = 21

    careless: Careless = False

    def is_option(self, fight: Fight) -> bool:
        return True

    def fits(self, fight: Fight, foe: Fighter) -> bool:
        return foe.name not in fight.the_clinch(self.by).members

    def nobody_fits(self, fight: Fight) -> str:
        return "There is nobody outside the clinch to slam. Take another option."

    def check(self, fight: Fight) -> Objections:
        if not self.fits(fight, foe := self.foe(fight)):
            advice = "Slam an outsider, or try `crush` or `throw`."
            raise self.refusal(f"{foe.name} is in this clinch. {advice}")
        require_living_other(self, foe)
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.by} swings {fight.the_clinch(self.by).held} at {self.foe(fight).name}"

    def resolve(self, scene: Scene) -> None:
        take_option(scene, scene.fight.the_clinch(self.by), "slam")
        self.launch(scene)

    def dice(self, fight: Fight) -> Score:
        holder = fight.fighters[self.by]
        dice = Score.of(holder.dexterity, "Dexterity", "slam")
        dice = dice.plus(holder.martial_arts, "Martial Arts", "slam")
        return dice.plus(fight.house_rules.slam_accuracy, "slam accuracy", "slam")

    def hit(self, scene: Scene, victim: str, beyond_dv: int) -> None:
        raw = Score.of(scene.fight.fighters[self.by].strength, "Strength", "slam")
        raw = raw.plus(scene.fight.house_rules.slam_damage, "slam damage", "slam")
        self.blow(scene, victim, raw, beyond_dv, "bashing")

    def obstacle(self, fight: Fight) -> str | None:
        if fight.clinch_held_by(self.by) and self.fits(fight, self.foe(fight)):
            return None
        return f"{self.by} holds nobody to swing at {self.target}"
