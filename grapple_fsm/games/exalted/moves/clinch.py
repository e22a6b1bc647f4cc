from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.exalted.mechanics.attack import AttackMove, launch
from grapple_fsm.games.exalted.mechanics.grapples import form
from grapple_fsm.games.exalted.mechanics.pools import clinch_pool
from grapple_fsm.games.exalted.mechanics.targets import chosen, require_living_other
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import CLINCH_SPEED, Attack, Fight, Scene, Stunt


class Clinch(AttackMove, frozen=True, kw_only=True, tag="clinch"):
    """Try to seize a fighter within a yard."""

    purposes = ("attack",)
    rank = 9
    enters_clinch = True
    answers = ("dodge", "parry", "grapple")

    stunt: Stunt = 0

    def check(self, fight: Fight) -> Objections:
        target = self._target(fight)
        if fight.bonds_of(target.name):
            raise self.refusal(f"{target.name} is already bound. Try `attack` or `untie`.")
        if fight.clinch_of(target.name):
            raise self.refusal(f"{target.name} is already in a clinch. Try `join` or `attack`.")
        if not fight.within(1, fight.fighters[self.by].hex, target.hex):
            yield f"{target.name} is over a yard from {self.by}. `move` closer."
        require_living_other(self, target)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to clinch {self._target(fight).name}"

    def resolve(self, scene: Scene) -> None:
        target = self._target(scene.fight).name
        act(scene, CLINCH_SPEED, dv_penalty=1)
        launch(scene, Attack(kind="clinch", attacker=self.by, target=target, stunt=self.stunt))

    @classmethod
    def pool(cls, fight: Fight, attack: Attack) -> Score:
        return clinch_pool(fight.fighters[attack.attacker])

    @classmethod
    def hit(cls, scene: Scene, attack: Attack, victim: str, beyond_dv: int) -> None:
        earns_option = scene.fight.house_rules.option_on_hit
        form(scene, attack, attack.attacker, beyond_dv if earns_option else None)

    @classmethod
    def obstacle(cls, fight: Fight, attack: Attack) -> str | None:
        if fight.is_free(attack.attacker) and fight.is_free(attack.target):
            return None
        return f"{attack.attacker} and {attack.target} are not both free"

    def _target(self, fight: Fight) -> Fighter:
        def fits(fighter: Fighter) -> bool:
            near = fight.within(1, fight.fighters[self.by].hex, fighter.hex)
            return near and fight.is_free(fighter.name)

        nobody = (
            f"No free fighter is within a yard of {self.by}. `move` closer, or `join` a clinch."
        )
        return chosen(fight, self, self.target, fits, nobody)
