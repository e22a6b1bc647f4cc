"""A Quick Contest of the best of Judo, Wrestling, the technique and ST against the higher of ST and
HT, which is at +4 for a leg. With one hand, skills take −4 and ST is halved. Flexible DR does not
protect.
"""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from grapple_fsm.engine import Objections, Score, best_of, hint
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.contests import overpower
from grapple_fsm.games.gurps.mechanics.grips import adjust_grip, described
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.scores import (
    bare_strength,
    hampered,
    known,
    toughness,
    trained_strength,
)
from grapple_fsm.games.gurps.mechanics.wounds import past_armour
from grapple_fsm.games.gurps.model.body import LEGS, kind_of
from grapple_fsm.games.gurps.model.state import Fight, Grapple, OpenTurn, Scene


class LockDamage(OnGrip, frozen=True, kw_only=True, tag="lock_damage"):
    """Hurt the arm or leg that you have locked. A free action, once a turn."""

    page = "B403"
    outcome = "A win does its margin as damage, or with `pain` gives a penalty to DX and skills."
    also_called = ("crank", "pain", "submit")
    purposes = ("contest",)
    rank = 19
    free_action = True

    pain: Annotated[bool, hint("Cause pain in place of injury (MA119).")] = False

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        for move in super().offers(fight, by):
            yield move
            if move.target and move.grip(fight).state == "locked":
                yield replace(move, pain=True)

    def check(self, fight: Fight) -> Objections:
        grip, turn = self.grip(fight), fight.open_turn_of(self.by)
        if grip.state != "locked":
            lock = "leg_lock" if grip.at in LEGS else "arm_lock"
            raise self.refusal(f"{described(grip)} is not in a lock. Try `{lock}` first.")
        yield from self.need_earlier(grip)
        if turn and turn.lock_damaged:
            yield f"{self.by} has done that this turn. Choose a maneuver."

    def describe(self, fight: Fight) -> str:
        aim = ", for pain" if self.pain else ""
        return f"{self.by} bears down on {described(self.grip(fight))}{aim}"

    def resolve(self, scene: Scene) -> None:
        fight, grip = scene.fight, self.grip(scene.fight)
        foe = fight.fighters[self.foe]
        theirs = toughness(fight, foe).modified(fight, "lock_damage.leg", "leg", grip.at in LEGS)
        margin = overpower(scene, self, self._score(fight, grip), theirs)
        if margin and self.pain:
            _cause_pain(scene, grip, past_armour(fight, foe, grip.at, margin, lock=True))
        elif margin:
            hurt(scene, self.foe, grip.at, margin, lock=True)

    def turn_after(self, turn: OpenTurn) -> OpenTurn:
        return replace(turn, lock_damaged=True)

    def _score(self, fight: Fight, grip: Grapple) -> Score:
        mover, one_handed, cause = fight.fighters[self.by], grip.hands == 1, (*grip.key, "hands")
        skills = [
            hampered(fight, mover, each).modified(
                fight, "lock_damage.one_hand", "one hand", one_handed, cause
            )
            for each in known(mover, (f"{kind_of(grip.at)}_lock", "judo", "wrestling"))
        ]
        st = bare_strength(fight, mover)
        if one_handed:
            id = "lock_damage.one_hand_st"
            st = st.made(st.total // fight.number(id), fight, id, "one hand", cause)
        return best_of(*skills, trained_strength(fight, mover, bare=st))


def _cause_pain(scene: Scene, grip: Grapple, through: Score) -> None:
    """The margin past DR, rounded down to an even number."""
    if len(through.terms) > 1:
        scene.reckon(grip.held, "margin past DR", through)
    pain = min(scene.fight.number("pain.most"), through.total // 2 * 2)
    if "high_pain_threshold" in scene.fight.fighters[grip.held].traits:
        pain //= 2
    if pain > grip.pain:
        adjust_grip(scene, grip, "pain", pain)
    else:
        scene.note(f"{grip.held} bears it.", "pain")
