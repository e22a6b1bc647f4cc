"""An attack at the better of Judo and Wrestling, or the technique, with no penalty for the arm."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from grapple_fsm.engine import Objections, hint
from grapple_fsm.games.gurps.mechanics.actions import nearest_foes
from grapple_fsm.games.gurps.mechanics.grips import (
    end,
    grips_by,
    hand_grips,
    require_hands,
    require_transition,
)
from grapple_fsm.games.gurps.mechanics.hands import free_hands, hands_gripping, need_hands
from grapple_fsm.games.gurps.mechanics.holds import Hold
from grapple_fsm.games.gurps.model.body import ARMS, Location, spoken
from grapple_fsm.games.gurps.model.state import Fight, PendingAttack, Scene


class ArmLock(Hold, frozen=True, kw_only=True, tag="arm_lock"):
    """Trap the arm of a foe whom you have just parried, or already grip."""

    page = "B403"
    outcome = "A hit that is not defended locks the arm, with two hands."
    also_called = ("lock", "armbar", "arm_bar", "wrist_lock", "joint_lock")
    places = ARMS
    blanks = ("target", "at")
    hands: ClassVar[int] = 2

    at: Annotated[Location | None, hint("By default the arm you grip, else the right.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, target=foe, at=arm) for foe in nearest_foes(fight, by) for arm in ARMS]

    def forms(self, fight: Fight) -> Sequence[Self]:
        def arms(foe: str) -> Sequence[str]:
            gripped = [grip.at for grip in hand_grips(fight, self.by, foe) if grip.at in ARMS]
            return [self.at] if self.at else gripped or ["right_arm"]

        return [replace(form, at=arm) for form in super().forms(fight) for arm in arms(form.foe)]

    def check(self, fight: Fight) -> Objections:
        mover, foe = fight.fighters[self.by], self.foe
        if self.at not in ARMS:
            advice = "Use `at: left_arm` or `right_arm`."
            raise self.refusal(f"Only an arm can be locked. {advice}")
        yield from self.need_training(fight)
        advice = "Only a plain grip can become a lock."
        require_transition(self.grip(fight), "arm_lock", "arm_lock", advice)
        require_hands(self.grip(fight), "arm_lock", "lock it")
        yield from need_hands(fight, mover, 2 - self.hands_in_place(fight), "arm_lock")
        if foe not in mover.parried and all(each.new for each in grips_by(fight, self.by, foe)):
            advice = (
                f"Grapple {foe} a turn earlier, or parry with Judo or Wrestling and two free hands"
            )
            yield f"{self.by} has no opening for an arm lock. {advice}."
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to lock {self.foe}'s {spoken(str(self.at))}"

    def hands_in_place(self, fight: Fight) -> int:
        return hands_gripping(fight, self.by, self.foe)

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight, grip = scene.fight, self.grip(scene.fight)
        if grip.hands + free_hands(fight, fight.fighters[self.by]) < 2:
            end(scene, [g for g in hand_grips(fight, self.by, self.foe) if g != grip], "release")
        super().land(scene, attack)
