"""A Quick Contest of each side's best of ST, DX and the grappling skills. Wrestling and Sumo add to
ST. DX and skills take −4 for a grip on the torso, a leg or a foot, or a choke hold. The attacker
takes −2 kneeling and −4 lying.
"""

from grapple_fsm.engine import Decision, Objections, best_of
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.contests import (
    Contested,
    footing_or_strength,
    loses_outright,
    resisting,
)
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import (
    GRAPPLING_SKILLS,
    dx_or,
    in_posture,
    trained_strength,
)
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Takedown(Contested, frozen=True, kw_only=True, tag="takedown"):
    """Bring a standing foe in your grip to the ground."""

    page = "B370"
    outcome = "On a win the foe is lying. On a loss your grips on them end."
    also_called = ("throw", "take_down", "trip")
    blanks = ("target",)

    def check(self, fight: Fight) -> Objections:
        yield from self.check_ready(fight)
        if (foe := fight.fighters[self.foe]).posture != "standing":
            yield f"{foe.name} is already {foe.posture}. Try a pin."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to take {self.foe} down"

    def contest(self, scene: Scene) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        ours = best_of(
            self.by_skill(fight, dx_or(mover, GRAPPLING_SKILLS)),
            self.by_strength(fight, trained_strength(fight, mover, sumo=True)),
        )
        theirs = resisting(fight, foe, footing_or_strength(fight, foe))
        if loses_outright(scene, foe):
            contest = Decision("success", 0)
        else:
            contest = quick_contest(scene, (mover, in_posture(fight, mover, ours)), (foe, theirs))
        if contest.verdict == "tie":
            scene.note(f"{foe.name} stays up, and {mover.name} keeps hold.", "takedown")
            return
        winner, loser = (mover, foe) if contest.won else (foe, mover)
        loser_falls = fight.house_rules.takedown_loser == "falls"
        if contest.won or loser_falls:
            lay_down(scene, loser.name)
        if contest.lost or loser_falls:
            end(scene, grips_by(fight, loser.name, winner.name), "lose_takedown")
