from grapple_fsm.engine import Objections, best_of
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import (
    GRAPPLING_SKILLS,
    dx_or,
    hampered,
    in_posture,
    trained_strength,
    while_held,
)
from grapple_fsm.games.gurps.model.body import LEGS_AND_FEET
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Takedown(FollowUp, frozen=True, kw_only=True, tag="takedown"):
    """Bring a standing foe in your grip to the ground."""

    page = "B370"
    blanks = ("target",)

    def check(self, fight: Fight) -> Objections:
        yield from self.need_earlier(self.grip(fight))
        if (foe := fight.fighters[self.foe]).posture != "standing":
            yield f"{foe.name} is already {foe.posture}. Try a pin."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to take {self.foe} down"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        ours = best_of(
            hampered(fight, mover, dx_or(mover, GRAPPLING_SKILLS), LEGS_AND_FEET),
            trained_strength(fight, mover, sumo=True),
        )
        theirs = best_of(
            while_held(fight, foe, dx_or(foe, GRAPPLING_SKILLS), LEGS_AND_FEET),
            trained_strength(fight, foe, sumo=True),
        )
        contest = quick_contest(scene, (mover, in_posture(mover, ours)), (foe, theirs))
        if contest.verdict == "tie":
            scene.note(f"{foe.name} stays up, and {mover.name} keeps hold.", "takedown")
            return
        winner, loser = (mover, foe) if contest.won else (foe, mover)
        loser_falls = fight.house_rules.takedown_loser == "falls"
        if contest.won or loser_falls:
            lay_down(scene, loser.name)
        if contest.lost or loser_falls:
            end(scene, grips_by(fight, loser.name, winner.name), "lose_takedown")
