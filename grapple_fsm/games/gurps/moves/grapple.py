from collections.abc import Iterable
from typing import Annotated, Self

from msgspec.structs import replace

from grapple_fsm.engine import Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.attack import nearest_foes
from grapple_fsm.games.gurps.mechanics.grips import grapple_at, require_transition
from grapple_fsm.games.gurps.mechanics.hands import free_hands, need_hands
from grapple_fsm.games.gurps.mechanics.holds import Hold
from grapple_fsm.games.gurps.mechanics.scores import GRAPPLING_SKILLS, dx_or
from grapple_fsm.games.gurps.model.body import Location, penalty_to_strike, spoken
from grapple_fsm.games.gurps.model.state import Fight, Hands, PendingAttack

_USUAL_PLACES: tuple[Location, ...] = ("torso", "neck", "right_arm", "left_arm", "right_leg")


class Grab(Hold, frozen=True, kw_only=True, tag="grapple"):
    """Take hold of a foe within one yard."""

    page = "B370"
    rank = 9

    at: Annotated[Location, hint("The part to grip.")] = "torso"
    hands: Annotated[Hands | None, hint("By default 2, or all that are free if fewer.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        foes = nearest_foes(fight, by)
        return [cls(by=by, target=foe, at=at) for foe in foes for at in _USUAL_PLACES]

    def check(self, fight: Fight) -> Objections:
        if not (hands := self._hands(fight)):
            raise self.refusal("A grapple takes at least one hand. Raise `hands`.")
        grip = grapple_at(fight, self.by, self.foe, self.at)
        advice = "Follow it up, or grip another part with `at`."
        require_transition(grip, "grapple", "grapple", advice)
        yield from need_hands(fight, fight.fighters[self.by], hands, "grapple")
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to grapple {self.foe}'s {spoken(self.at)}"

    def skill(self, fight: Fight) -> Score:
        mover, foe = self.sides(fight)
        full = penalty_to_strike(self.at)
        kindly = fight.house_rules.location_rounding == "for_attacker"
        return (
            dx_or(mover, GRAPPLING_SKILLS)
            .plus(-(-full // 2) if kindly else full // 2, spoken(self.at), "grapple")
            .plus(max(0, mover.sm - foe.sm), "larger", "grapple")
            .plus(2 * max(0, self._hands(fight) - 2), "extra hands", "grapple")
        )

    def pending(self, fight: Fight) -> PendingAttack:
        return replace(super().pending(fight), hands=self._hands(fight))

    def _hands(self, fight: Fight) -> int:
        if self.hands is not None:
            return self.hands
        return min(2, free_hands(fight, fight.fighters[self.by])) or 1
