"""An attack at the best of DX, Brawling and Sumo, +4 for a tackle. Each side does HP × velocity /
100 dice to the other. Whoever takes twice what they deal falls, and a foe who takes at least as
much rolls DX or falls.
"""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from grapple_fsm.engine import (
    MAX_DICE,
    Decision,
    Objection,
    Objections,
    Score,
    Trial,
    Verdict,
    distance,
    hint,
)
from grapple_fsm.games.gurps.mechanics.attack import Attack, turn_goes_on
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.contests import roll_balance
from grapple_fsm.games.gurps.mechanics.damage import Damage, damage_roll, rolled, sumo_bonus
from grapple_fsm.games.gurps.mechanics.grips import grips_by
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.movement import move_score
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.mechanics.scores import level
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.mechanics.wording import worked
from grapple_fsm.games.gurps.model.body import Part
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.state import Fight, Grapple, PendingAttack, Scene

_SLAM = Training(any_of("sumo", "brawling", "dx"))
_FELLING: tuple[Verdict, ...] = ("critical_success", "critical_failure")


class Slam(Attack, frozen=True, kw_only=True, tag="slam"):
    """Run into a foe within your Move."""

    page = "B371"
    outcome = "Both take damage by HP and speed. Whoever is much outdone falls, or may."
    also_called = ("tackle", "flying_tackle", "charge", "ram", "body_slam", "bull_rush")
    purposes = (*Attack.purposes, "damage", "balance")
    rank = 15

    velocity: Annotated[
        Annotated[int, Meta(ge=1, le=10**6)] | None, hint("The yards run. By default the distance.")
    ] = None
    tackle: Annotated[bool, hint("Take +4 to hit, and end up lying. It needs a free hand.")] = False

    @property
    def called(self) -> str:
        return "tackle" if self.tackle else "slam"

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [
            form
            for move in super().offers(fight, by)
            for form in (move, replace(move, tackle=True))
        ]

    def part(self, fight: Fight) -> Part:
        return "body"

    def training(self, fight: Fight) -> Training:
        return _SLAM

    def reach(self, fight: Fight) -> int:
        return move_score(fight, fight.fighters[self.by]).total

    def closes_in(self, fight: Fight) -> bool:
        return True

    def commitment(self, fight: Fight) -> Commitment:
        return Commitment(hands=int(self.tackle))

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        yield held_so(grip, "cannot take a run-up")

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        if grips := grips_by(fight, self.by):
            holds = f"{self.by} cannot take a run-up while holding {grips[0].held}"
            yield Objection("holding", f"{holds}. `release` them first.")
        if mover.posture != "standing":
            yield f"{self.by} is {mover.posture}, and must stand to slam. Change `posture` first."
        if self.tackle:
            yield from need_hands(fight, mover, 1, self.rule)
        yield from super().check(fight)
        least, most = self._distance(fight), move_score(fight, mover)
        if self.velocity and not least <= self.velocity <= most.total:
            yield f"This run can be of {least} to {worked(most)} yards. Change `velocity`."
        if _impact(max(mover.hp, foe.hp), self.velocity or least).dice > MAX_DICE:
            raise self.refusal(f"That slam would roll more than {MAX_DICE:,} dice. Use `injure`.")

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to {self.called} {self.foe}"

    def skill(self, fight: Fight) -> Score:
        score = _SLAM.score(fight, fight.fighters[self.by])
        return score.modified(fight, "slam.tackle", "tackle", self.tackle)

    def follow_through(self, scene: Scene) -> None:
        if self.tackle:
            lay_down(scene, self.by)

    def pending(self, fight: Fight) -> PendingAttack:
        """The run is over by the defence, so it keeps how long that was."""
        attack = super().pending(fight)
        return replace(attack, details={"velocity": self._distance(fight), **attack.details})

    def can_land(self, fight: Fight) -> bool:
        return all(
            _impact(each.hp, self.velocity or 1).dice <= MAX_DICE for each in self.sides(fight)
        )

    def goal(self, fight: Fight) -> str:
        if fight.fighters[self.foe].posture == "standing":
            return f"{self.foe} falls"
        return f"{self.foe} takes at least as much damage as {self.by}"

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight, velocity = scene.fight, self.velocity or 1
        mover, foe = self.sides(fight)
        our_dice, their_dice = _impact(mover.hp, velocity), _impact(foe.hp, velocity)
        working = f"At velocity {velocity}, {mover.name}'s {mover.hp} HP do {our_dice}"
        scene.note(f"{working}, and {foe.name}'s {foe.hp} HP do {their_dice}.", self.rule)
        ours = damage_roll(scene, mover.name, our_dice, sumo_bonus(fight, mover, our_dice.dice))
        theirs = damage_roll(scene, foe.name, their_dice)
        felling = fight.number("slam.knockdown")
        judge = _Collision(ours.external.total, theirs.external.total, felling)
        collision = scene.decide(Trial(self.rule, (ours, theirs), judge, criticals=_FELLING))
        dealt, taken = map(rolled, (ours, theirs), collision.results)
        compared = f"It is {dealt.total} damage against {taken.total}"
        if collision.verdict == "critical_success":
            scene.note(f"{compared}, which bowls {foe.name} over.", self.rule)
            lay_down(scene, foe.name)
        elif collision.verdict == "success":
            scene.note(f"{compared}, which is enough to stagger {foe.name}.", self.rule)
            roll_balance(scene, foe.name, level(foe, "dx"), self.rule)
        elif collision.verdict == "critical_failure":
            scene.note(f"{compared}, and {mover.name} bounces off.", self.rule)
            lay_down(scene, mover.name)
        else:
            scene.note(f"{compared}, which knocks nobody over.", self.rule)
        hurt(scene, foe.name, "torso", dealt)
        hurt(scene, mover.name, "torso", taken, in_own_turn=turn_goes_on(scene, attack))

    def _distance(self, fight: Fight) -> int:
        mover, foe = self.sides(fight)
        return max(1, distance(mover.hex, foe.hex)) if fight.positions else 1


class _Collision(Struct, frozen=True):
    """Compares the two damage rolls. A critical result fells the side that it goes against."""

    our_adds: int
    their_adds: int
    felling_percent: int

    def __call__(self, our_roll: int, their_roll: int) -> Decision:
        ours, theirs = max(0, our_roll + self.our_adds), max(0, their_roll + self.their_adds)
        if ours >= theirs:
            fells = ours > 0 and 100 * ours >= self.felling_percent * theirs
            return Decision("critical_success" if fells else "success", ours - theirs)
        fells = 100 * theirs >= self.felling_percent * ours
        return Decision("critical_failure" if fells else "failure", ours - theirs)


def _impact(hp: int, velocity: int) -> Damage:
    hundredths = hp * velocity
    if hundredths >= 100:
        return Damage((hundredths + 50) // 100, 0)
    return Damage(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
