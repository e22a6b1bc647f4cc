"""An attack at the better of Judo and Wrestling, with no location penalty. Unlike an arm lock, it
never follows a parry, adds nothing against `break_free`, and is resisted at +4 in `lock_damage`.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self, cast

from msgspec.structs import replace

from grapple_fsm.engine import Objections, hint
from grapple_fsm.games.gurps.mechanics.grips import (
    described,
    grips_by,
    require_hands,
    require_transition,
)
from grapple_fsm.games.gurps.mechanics.holds import Hold
from grapple_fsm.games.gurps.model.body import LEGS, Location, spoken
from grapple_fsm.games.gurps.model.state import Fight


class LegLock(Hold, frozen=True, kw_only=True, tag="leg_lock"):
    """Trap the leg that you grip with two hands."""

    page = "MA76"
    outcome = "A hit that is not defended makes the grip a lock."
    also_called = ("ankle_lock", "knee_bar", "heel_hook")
    places = LEGS
    blanks = ("target", "at")
    hands: ClassVar[int] = 2

    at: Annotated[Location | None, hint("By default the leg that you grip.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        grips = [grip for grip in grips_by(fight, by) if grip.at in LEGS]
        locks = [cls(by=by, target=grip.held, at=cast(Location, grip.at)) for grip in grips]
        return locks or [cls(by=by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        def legs(foe: str) -> Sequence[str]:
            gripped = [grip.at for grip in grips_by(fight, self.by, foe) if grip.at in LEGS]
            return [self.at] if self.at else gripped or ["right_leg"]

        return [replace(form, at=leg) for form in super().forms(fight) for leg in legs(form.foe)]

    def check(self, fight: Fight) -> Objections:
        if self.at not in LEGS:
            raise self.refusal("A leg lock is `at` the `left_leg` or the `right_leg`.")
        yield from self.need_training(fight)
        grip = self.grip(fight)
        require_hands(grip, self.rule, "lock it")
        if grip.hands < 2 and grip.state != "bound":
            advice = "`regrip` with two" if grip.hands else "`grapple` it"
            raise self.refusal(f"{self.by} needs two hands on {described(grip)}. {advice} first.")
        require_transition(grip, "leg_lock", self.rule, "Only a plain grip can become a lock.")
        yield from self.need_earlier(grip)
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to lock {self.foe}'s {spoken(str(self.at))}"
