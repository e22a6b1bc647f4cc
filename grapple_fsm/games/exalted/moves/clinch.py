from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.exalted.mechanics.attack import Attack
from grapple_fsm.games.exalted.mechanics.grapples import clinch_speed, form
from grapple_fsm.games.exalted.mechanics.pools import clinch_pool, combat_pool
from grapple_fsm.games.exalted.mechanics.targets import require_living_other
from grapple_fsm.games.exalted.mechanics.trials import resisted
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.mechanics.wording import a_reach
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Clinch(Attack, frozen=True, kw_only=True, tag="clinch"):
    """Try to seize a fighter within a yard."""

    outcome = (
        "A hit starts a clinch in the target's hex. If the target grapples back, whoever rolls "
        "more is the holder and owes an option."
    )
    also_called = ("grab", "seize", "tackle", "wrestle", "catch")
    purposes = ("attack",)
    rank = 9
    enters_clinch = True
    answers = ("dodge", "parry", "grapple")

    def fits(self, fight: Fight, foe: Fighter) -> bool:
        return self._reaches(fight, foe) and fight.is_free(foe.name)

    def nobody_fits(self, fight: Fight) -> str:
        near = f"within {a_reach(fight.number('clinch.reach'))} of {self.by}"
        return f"No free fighter is {near}. `move` closer, or `join` a clinch."

    def check(self, fight: Fight) -> Objections:
        foe = self.foe(fight)
        if fight.bonds_of(foe.name):
            raise self.refusal(f"{foe.name} is already bound. Try `attack` or `untie`.")
        if fight.clinch_of(foe.name):
            raise self.refusal(f"{foe.name} is already in a clinch. Try `join` or `attack`.")
        if not self._reaches(fight, foe):
            reach = a_reach(fight.number("clinch.reach"))
            yield f"{foe.name} is over {reach} from {self.by}. `move` closer."
        require_living_other(self, foe)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to clinch {self.foe(fight).name}"

    def resolve(self, scene: Scene) -> None:
        act(scene, clinch_speed(scene.fight, self.by), dv_penalty=1)
        self.launch(scene)

    def dice(self, fight: Fight) -> Score:
        return _grappling(fight, self.by)

    def hit(self, scene: Scene, victim: str, beyond_dv: int) -> None:
        earned = beyond_dv if scene.fight.house_rules.option_on_hit else None
        form(scene, self.by, victim, holder=self.by, net_successes=earned)

    def countered(self, scene: Scene, stunt: int) -> None:
        foe = self.foe(scene.fight).name
        counter = combat_pool(scene, foe, "attack", _grappling(scene.fight, foe), stunt)
        outcome = resisted(scene, "clinch", counter, self.pool(scene))
        if outcome.verdict == "tie":
            scene.note("No clinch forms.", "clinch")
        else:
            winner = foe if outcome.won else self.by
            form(scene, self.by, foe, holder=winner, net_successes=abs(outcome.margin))

    def obstacle(self, fight: Fight) -> str | None:
        foe = self.foe(fight).name
        if fight.is_free(self.by) and fight.is_free(foe):
            return None
        return f"{self.by} and {foe} are not both free"

    def _reaches(self, fight: Fight, foe: Fighter) -> bool:
        return fight.within(fight.number("clinch.reach"), fight.fighters[self.by].hex, foe.hex)


def _grappling(fight: Fight, name: str) -> Score:
    return clinch_pool(fight.fighters[name]).modified(fight, "clinch.accuracy", "accuracy")
