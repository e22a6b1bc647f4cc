from grapple_fsm.engine import Objections, Score, recast
from grapple_fsm.games.exalted.mechanics.attack import AttackMove, deal_blow, launch
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.mechanics.targets import chosen, require_living_other
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Attack, Careless, Fight, Scene, Stunt


class Slam(AttackMove, frozen=True, kw_only=True, tag="slam"):
    """Option: swing the foe at someone outside the clinch."""

    rank = 21

    careless: Careless = False
    stunt: Stunt = 0

    def is_option(self, fight: Fight) -> bool:
        return True

    def check(self, fight: Fight) -> Objections:
        target = self._target(fight)
        if target.name in fight.the_clinch(self.by).members:
            advice = "Slam an outsider, or try `crush` or `throw`."
            raise self.refusal(f"{target.name} is in this clinch. {advice}")
        require_living_other(self, target)
        return ()

    def describe(self, fight: Fight) -> str:
        held = fight.the_clinch(self.by).held
        return f"{self.by} swings {held} at {self._target(fight).name}"

    def resolve(self, scene: Scene) -> None:
        target = self._target(scene.fight).name
        take_option(scene, scene.fight.the_clinch(self.by), "slam")
        launch(scene, recast(self, Attack, kind="slam", attacker=self.by, target=target))

    @classmethod
    def pool(cls, fight: Fight, attack: Attack) -> Score:
        attacker = fight.fighters[attack.attacker]
        dice = Score.of(attacker.dexterity, "Dexterity", "slam")
        dice = dice.plus(attacker.martial_arts, "Martial Arts", "slam")
        return dice.plus(fight.house_rules.slam_accuracy, "slam accuracy", "slam")

    @classmethod
    def hit(cls, scene: Scene, attack: Attack, victim: str, beyond_dv: int) -> None:
        raw = Score.of(scene.fight.fighters[attack.attacker].strength, "Strength", "slam")
        raw = raw.plus(scene.fight.house_rules.slam_damage, "slam damage", "slam")
        deal_blow(scene, attack, victim, raw, beyond_dv, "bashing")

    @classmethod
    def obstacle(cls, fight: Fight, attack: Attack) -> str | None:
        clinch = fight.clinch_held_by(attack.attacker)
        if clinch is None or attack.target in clinch.members:
            return f"{attack.attacker} holds nobody to swing at {attack.target}"
        return None

    def _target(self, fight: Fight) -> Fighter:
        members = fight.the_clinch(self.by).members
        nobody = "There is nobody outside the clinch to slam. Take another option."
        return chosen(fight, self, self.target, lambda each: each.name not in members, nobody)
