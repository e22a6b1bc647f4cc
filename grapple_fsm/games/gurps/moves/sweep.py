"""An attack at the best of Judo, Karate and Sumo, −3. The contest is the higher of that and ST
against the best of ST, DX, Acrobatics and the grappling skills, with a takedown's training and
penalties.
"""

from msgspec.structs import replace

from grapple_fsm.engine import Objections, Score, best_of
from grapple_fsm.games.gurps.mechanics.attack import Attack
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.contests import footing_or_strength
from grapple_fsm.games.gurps.mechanics.limbs import check_not_gripped, check_part
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import in_posture, restrained, trained_strength
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.model.body import LEGS_AND_FEET, Part
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.state import Fight, Grapple, PendingAttack, Scene

_SWEEP = Training(
    any_of("judo", "karate", "sumo", at="sweep.skill"), ("sweep", "sweeping_kick"), "sweep"
)


class Sweep(Attack, frozen=True, kw_only=True, tag="sweep"):
    """Kick the legs from under a standing foe within one yard."""

    page = "B232"
    outcome = "A hit that is not defended starts a Quick Contest. On a win the foe is lying."
    also_called = ("trip", "leg_sweep", "foot_sweep")
    purposes = (*Attack.purposes, "contest")
    rank = 15

    def part(self, fight: Fight) -> Part:
        return "leg"

    def training(self, fight: Fight) -> Training:
        return _SWEEP

    def reach(self, fight: Fight) -> int:
        return 1

    def commitment(self, fight: Fight) -> Commitment:
        return Commitment(by_leg=True)

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        return check_not_gripped(fight, fight.fighters[self.by], "leg")

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        if not _SWEEP.is_met_by(mover):
            yield f"{self.by} lacks Judo, Karate, Sumo and the Sweep technique. Try a `shove`."
        if foe.posture != "standing":
            yield f"{foe.name} is already {foe.posture}, and cannot be swept."
        yield from check_part(fight, mover, "leg", self.rule)
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to sweep {self.foe}"

    def skill(self, fight: Fight) -> Score:
        return _SWEEP.score(fight, fight.fighters[self.by])

    def pending(self, fight: Fight) -> PendingAttack:
        """The turn may be over by the contest, and its shock with it."""
        mover = fight.fighters[self.by]
        return replace(super().pending(fight), shock=mover.shock + mover.groin_shock)

    def goal(self, fight: Fight) -> str:
        return f"{self.foe} falls"

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        skill = restrained(fight, mover, self.skill(fight), LEGS_AND_FEET)
        ours = best_of(
            skill.modified(fight, "injury.shock", "shock", attack.shock),
            trained_strength(fight, mover, sumo=True),
        )
        ours = in_posture(fight, mover, ours)
        theirs = footing_or_strength(fight, foe, "acrobatics")
        if quick_contest(scene, (mover, ours), (foe, theirs), self.rule).won:
            lay_down(scene, foe.name)
        else:
            scene.note(f"{foe.name} stays up.", self.rule)
