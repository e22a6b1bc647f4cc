"""A Quick Contest of ST. The holder gets +5 for two hands, or for a pin +10 (+5 with one hand); +4
more for an arm lock; and −4 if stunned. Each side gets +2 for each arm beyond two. Each attempt
lost against a lock costs −1. The pinned may try once in 10 seconds.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from grapple_fsm.engine import GrappleState, Hex, Moved, Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.actions import Aimed
from grapple_fsm.games.gurps.mechanics.contests import GoingAllOut, all_out_strong, check_all_out
from grapple_fsm.games.gurps.mechanics.grips import (
    adjust_grip,
    cuffs_on,
    end,
    grips_by,
    grips_on,
    is_held_in,
)
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.body import ARMS, kind_of
from grapple_fsm.games.gurps.model.passing_events import EscapeSpent, WentAllOut
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene

_HOLDS = {"pinned": "pin", "locked": "lock", "choked": "choke", "grappled": "grip"}


class BreakFree(Aimed, frozen=True, kw_only=True, tag="break_free"):
    """Tear loose from one holder."""

    page = "B371"
    outcome = "A win ends all that holder's grips on you."
    also_called = ("struggle", "break", "wriggle_free")
    purposes = ("contest",)
    rank = 25

    to: Annotated[Hex | None, hint("The hex to step into once free.")] = None
    all_out: GoingAllOut = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        holders = dict.fromkeys(grip.holder for grip in grips_on(fight, by))
        return [cls(by=by, target=holder) for holder in holders] or [cls(by=by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        nobody = f"{self.target} is not" if self.target else "Nobody is"
        holders = [grip.holder for grip in grips_on(fight, self.by)]
        cuffed = cuffs_on(fight, self.by)
        advice = "Against cuffs, try `slip_bonds`" if cuffed else "Choose another move"
        return self.aimed_at(fight, holders, f"{nobody} holding {self.by}. {advice}.")

    def works_while(self, state: GrappleState) -> bool:
        return state == "pinned"

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        if fight.time < (mover.next_escape or 0) and is_held_in(fight, self.by, "pinned"):
            again = f"{self.by} is pinned, and cannot try again before second {mover.next_escape}"
            yield f"{again}. Until then, `pass`."
        if self.to is not None and not fight.within(1, mover.hex, self.to):
            step = "Breaking free allows a step of one yard"
            yield f"{step}. Pick a hex beside {list(mover.hex)}."
        if self.to is not None and mover.posture == "sitting":
            yield f"{self.by} is sitting, and cannot step. Leave out `to`."
        check_all_out(fight, self, self.all_out)

    def describe(self, fight: Fight) -> str:
        worst = self._worst(fight)
        hold = f"{kind_of(worst.at)} lock" if worst.state == "locked" else _HOLDS[worst.state]
        return f"{self.by} tries to break free of {self.foe}'s {hold}"

    def resolve(self, scene: Scene) -> None:
        fight, name = scene.fight, self.by
        mover, holder = fight.fighters[name], fight.fighters[self.foe]
        grips = grips_by(fight, holder.name, name)
        if self.all_out:
            scene.emit(WentAllOut(name))
        ours = all_out_strong(fight, _escape_score(fight, mover, grips), self.all_out)
        theirs = _hold_score(fight, holder, grips)
        contest = quick_contest(scene, (mover, ours), (holder, theirs))
        again = ""
        if is_held_in(fight, name, "pinned"):
            next_escape = fight.time + fight.number("break_free.pinned_wait")
            scene.emit(EscapeSpent(name, next_escape))
            again = f", and may try again in second {next_escape}"
        if contest.won:
            end(scene, grips, "break_free")
            if self.to and (grips_on(scene.fight, name) or grips_by(scene.fight, name)):
                scene.note(f"{name} is still in another grip, and cannot step away.", "break_free")
            elif self.to:
                scene.emit(Moved(name, self.to))
            return
        scene.note(f"{name} stays {self._worst(fight).state}{again}.", "break_free")
        for grip in grips:
            if contest.lost and grip.state == "locked":
                adjust_grip(scene, grip, "lost_attempts", grip.lost_attempts + 1)

    def _worst(self, fight: Fight) -> Grapple:
        return min(grips_by(fight, self.foe, self.by), key=lambda grip: [*_HOLDS].index(grip.state))


def _strength_of_arms(fight: Fight, fighter: Fighter) -> Score:
    score = trained_strength(fight, fighter, sumo=True)
    return score.modified(fight, "break_free.extra_arm", "extra arms", max(0, fighter.arms - 2))


def _escape_score(fight: Fight, mover: Fighter, grips: list[Grapple]) -> Score:
    score = _strength_of_arms(fight, mover)
    if not (locks := [grip for grip in grips if grip.lost_attempts and grip.hands >= 2]):
        return score
    lock = max(locks, key=lambda grip: grip.lost_attempts)
    label = "lost attempts" if lock.lost_attempts > 1 else "lost attempt"
    cause = (*lock.key, "lost_attempts")
    return score.modified(fight, "break_free.lost_attempt", label, lock.lost_attempts, cause)


def _hold_score(fight: Fight, holder: Fighter, grips: list[Grapple]) -> Score:
    house, score = fight.house_rules, _strength_of_arms(fight, holder)
    hands = sum(grip.hands for grip in grips)
    with_hands = counted(hands, "hand")
    if others := [grip.with_ for grip in grips if grip.with_ != "hands"]:
        means = ["hands", *others] if len(others) < len(grips) else others
        with_hands = f"the {' and '.join(means)}, as {with_hands}"
    pin = lock = choke_hold = None
    for grip in grips:
        if grip.with_ == "legs":
            score = score.modified(fight, "grapple.legs_st", "grip by legs")
        if grip.state == "pinned":
            pin = grip
        elif grip.choke_hold:
            choke_hold = grip
        elif grip.state == "locked" and grip.at in ARMS and grip.hands >= 2:
            lock = grip
    if pin:
        id = "break_free.pin" if hands >= 2 else "break_free.pin_one_hand"
        score = score.modified(fight, id, f"pin with {with_hands}", cause=(*pin.key, "state"))
    elif hands >= 2 and not (lock and house.lock_bonus == "replaces"):
        cause = (*grips[-1].key, "hands")
        score = score.modified(fight, "break_free.two_hands", with_hands, cause=cause)
    if lock:
        score = score.modified(fight, "break_free.lock", "arm lock", cause=(*lock.key, "state"))
    if choke_hold and house.choke_hold_bonus == "stacks":
        cause = (*choke_hold.key, "choke_hold")
        score = score.modified(fight, "break_free.choke_hold", "choke hold", cause=cause)
    return score.modified(
        fight, "break_free.stunned", "stunned", holder.stunned, (holder.name, "conditions")
    )
