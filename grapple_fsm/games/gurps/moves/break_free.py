from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from grapple_fsm.engine import GrappleState, Hex, Moved, Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.actions import Aimed
from grapple_fsm.games.gurps.mechanics.grips import adjust_grip, end, grips_by, grips_on, is_held_in
from grapple_fsm.games.gurps.mechanics.hands import counted
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.model.events import EscapeSpent
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene

_SECONDS_BETWEEN_ATTEMPTS = 10

_HOLDS = {"pinned": "pin", "locked": "arm lock", "choked": "choke", "grappled": "grip"}


class BreakFree(Aimed, frozen=True, kw_only=True, tag="break_free"):
    """Tear loose from one holder."""

    page = "B371"
    purposes = ("contest",)
    rank = 25

    to: Annotated[Hex | None, hint("The hex to step into once free.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        holders = dict.fromkeys(grip.holder for grip in grips_on(fight, by))
        return [cls(by=by, target=holder) for holder in holders] or [cls(by=by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        nobody = f"{self.target} is not" if self.target else "Nobody is"
        holders = [grip.holder for grip in grips_on(fight, self.by)]
        return self.aimed_at(fight, holders, f"{nobody} holding {self.by}. Choose another move.")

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

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to break free of {self.foe}'s {_HOLDS[self._worst(fight)]}"

    def resolve(self, scene: Scene) -> None:
        fight, name = scene.fight, self.by
        mover, holder = fight.fighters[name], fight.fighters[self.foe]
        grips = grips_by(fight, holder.name, name)
        worst = self._worst(fight)
        ours, theirs = _escape_score(fight, mover, grips), _hold_score(fight, holder, grips)
        contest = quick_contest(scene, (mover, ours), (holder, theirs))
        again = ""
        if is_held_in(fight, name, "pinned"):
            next_escape = fight.time + _SECONDS_BETWEEN_ATTEMPTS
            scene.emit(EscapeSpent(name, next_escape))
            again = f", and may try again in second {next_escape}"
        if contest.won:
            end(scene, grips, "break_free")
            if self.to and (grips_on(scene.fight, name) or grips_by(scene.fight, name)):
                scene.note(f"{name} is still in another grip, and cannot step away.", "break_free")
            elif self.to:
                scene.emit(Moved(name, self.to))
            return
        scene.note(f"{name} stays {worst}{again}.", "break_free")
        for grip in grips:
            if contest.lost and grip.state == "locked":
                adjust_grip(scene, grip, "lost_attempts", grip.lost_attempts + 1)

    def _worst(self, fight: Fight) -> str:
        states = [grip.state for grip in grips_by(fight, self.foe, self.by)]
        return next(state for state in _HOLDS if state in states)


def _strength_of_arms(fight: Fight, fighter: Fighter) -> Score:
    score = trained_strength(fight, fighter, sumo=True)
    return score.plus(2 * max(0, fighter.arms - 2), "extra arms", "break_free")


def _escape_score(fight: Fight, mover: Fighter, grips: list[Grapple]) -> Score:
    lock = max(grips, key=lambda grip: grip.lost_attempts)
    score, lost = _strength_of_arms(fight, mover), lock.lost_attempts
    return score.plus(
        -lost,
        "lost attempts" if lost > 1 else "lost attempt",
        "break_free",
        (*lock.key, "lost_attempts"),
    )


def _hold_score(fight: Fight, holder: Fighter, grips: list[Grapple]) -> Score:
    house, score = fight.house_rules, _strength_of_arms(fight, holder)
    hands = sum(grip.hands for grip in grips)
    with_hands = counted(hands, "hand")
    by_state = {"choke_hold" if grip.choke_hold else grip.state: grip for grip in grips}
    pin, lock, choke_hold = (by_state.get(each) for each in ("pinned", "locked", "choke_hold"))
    if pin:
        bonus = 10 if hands >= 2 else 5
        score = score.plus(bonus, f"pin with {with_hands}", "break_free", (*pin.key, "state"))
    elif hands >= 2 and not (lock and house.lock_bonus == "replaces"):
        score = score.plus(5, with_hands, "break_free", (*grips[-1].key, "hands"))
    if lock:
        score = score.plus(4, "arm lock", "break_free", (*lock.key, "state"))
    if choke_hold and house.choke_hold_bonus == "stacks":
        score = score.plus(5, "choke hold", "break_free", (*choke_hold.key, "choke_hold"))
    return score.plus(-4 * holder.stunned, "stunned", "break_free", (holder.name, "conditions"))
