"""Success rolls and contests on 3d6."""

from collections.abc import Callable

from msgspec import Struct

from grapple_fsm.engine import Decision, Dice, Faces, Grade, Role, Roll, Score, Trial, Verdict
from grapple_fsm.games.gurps.model.state import Fighter, Scene

_3D6 = Dice.of(3, 6)
_MOST_EXCHANGES = 100

Contestant = tuple[Fighter, Score]


def margin(target: int, result: int) -> int:
    """At least 0 on a success, and at most −1 on a failure."""
    by = target - result
    if result <= 4:
        return max(0, by)
    return by if result <= 16 else min(-1, by)


def critical(target: int, result: int, unearned: int = 0) -> bool:
    """The `unearned` part of the target does not make a success critical."""
    if margin(target, result) >= 0:
        return result <= 4 or (result <= 6 and target - unearned >= result + 10)
    return result == 18 or (result == 17 and target <= 15) or result >= target + 10


def is_fumble(target: int, result: int) -> bool:
    return margin(target, result) < 0 and critical(target, result)


class Against(Struct, frozen=True):
    """Reads one roll against its target."""

    target: int
    unearned: int = 0

    def __call__(self, result: int, faces: Faces | None) -> Grade:
        by = margin(self.target, result)
        remark = "critical" if critical(self.target, result, self.unearned) else None
        return Grade(by >= 0, by, remark)


class SuccessRoll(Struct, frozen=True):
    target: int
    # The one kind of critical result that changes what happens, if any does.
    special: Verdict | None = None
    unearned: int = 0

    def __call__(self, result: int) -> Decision:
        by = margin(self.target, result)
        kind: Verdict = "critical_success" if by >= 0 else "critical_failure"
        if kind == self.special and critical(self.target, result, self.unearned):
            return Decision(kind, by)
        return Decision("success" if by >= 0 else "failure", by)


class QuickContest(Struct, frozen=True):
    ours: int
    theirs: int

    def __call__(self, our_roll: int, their_roll: int) -> Decision:
        by = margin(self.ours, our_roll) - margin(self.theirs, their_roll)
        return Decision("success" if by > 0 else "failure" if by < 0 else "tie", by)


class RegularContest(Struct, frozen=True):
    ours: int
    theirs: int

    def __call__(self, our_roll: int, their_roll: int) -> Decision:
        made_it = margin(self.ours, our_roll) >= 0
        if made_it == (margin(self.theirs, their_roll) >= 0):
            return Decision("tie", 0)
        return Decision("success" if made_it else "failure", 0)


def success_roll(
    scene: Scene,
    name: str,
    purpose: str,
    score: Score,
    rule: str,
    role: Role = "main",
    special: Verdict | None = None,
) -> Decision:
    score = score.plus_all(scene.modifiers(name, purpose))
    criticals = (special,) if special else ()
    judge = SuccessRoll(score.total, special)
    return scene.decide(Trial(rule, (_roll(name, purpose, score),), judge, role, criticals))


def attack_roll(scene: Scene, name: str, score: Score, rule: str, unearned: int = 0) -> Decision:
    """The score has the table's own modifiers already, since a cap may have followed them."""
    roll = Roll(name, "attack", _3D6, score, Against(score.total, unearned))
    judge = SuccessRoll(score.total, "critical_success", unearned)
    return scene.decide(Trial(rule, (roll,), judge, "main", ("critical_success",)))


def quick_contest(
    scene: Scene, mover: Contestant, foe: Contestant, rule: str | None = None
) -> Decision:
    return contest_by(QuickContest, scene, (mover[0], _modified(scene, mover)), foe, rule)


def contest_by(
    judge: Callable[[int, int], Callable[..., Decision]],
    scene: Scene,
    mover: Contestant,
    foe: Contestant,
    rule: str | None = None,
) -> Decision:
    """One exchange. The mover's score has the table's own modifiers already."""
    ours, rule = _roll(mover[0].name, "contest", mover[1]), rule or scene.move.rule
    if foe[0].dead:  # The dead do not roll, so the mover's own margin stands.
        return scene.decide(Trial(rule, (ours,), SuccessRoll(mover[1].total)))
    theirs = _modified(scene, foe)
    rolls = (ours, _roll(foe[0].name, "contest", theirs))
    return scene.decide(Trial(rule, rolls, judge(mover[1].total, theirs.total)))


def regular_contest(scene: Scene, mover: Contestant, foe: Contestant) -> Decision:
    ours, theirs = _rescaled(_modified(scene, mover), _modified(scene, foe))
    rolls = (_roll(mover[0].name, "contest", ours), _roll(foe[0].name, "contest", theirs))
    judge = RegularContest(ours.total, theirs.total)
    exchanges = _MOST_EXCHANGES if scene.fight.house_rules.pin_contest == "until_decided" else 1
    return scene.decide(Trial(scene.move.rule, rolls, judge, exchanges=exchanges))


def _rescaled(ours: Score, theirs: Score) -> tuple[Score, Score]:
    """Extreme targets would tie almost every time, so the lower is brought to 10."""
    lower, higher = sorted((ours.total, theirs.total))

    def rescaled(score: Score) -> Score:
        if lower > 20:
            return score.becomes(score.total * 10 // lower, "scaled: both above 20", "dice")
        if lower >= 14 or higher <= 6:
            return score.plus(10 - lower, "shifted until the lower is 10", "dice")
        return score

    return rescaled(ours), rescaled(theirs)


def _modified(scene: Scene, side: Contestant) -> Score:
    return side[1].plus_all(scene.modifiers(side[0].name, "contest"))


def _roll(name: str, purpose: str, score: Score) -> Roll:
    return Roll(name, purpose, _3D6, score, Against(score.total))
