from collections.abc import Iterable
from typing import Annotated, Self, cast

from grapple_fsm.engine import Objections, hint
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.grips import (
    adjust_grip,
    described,
    hand_grips,
    require_hands,
)
from grapple_fsm.games.gurps.mechanics.hands import need_hands, takes_two_hands
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.body import Location
from grapple_fsm.games.gurps.model.effects import Hands
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Regrip(OnGrip, frozen=True, kw_only=True, tag="regrip"):
    """Change how many hands a grip uses. A free action."""

    rule = "holding"
    page = "B370"
    outcome = "The grip has that many hands."
    also_called = ("shift_grip",)
    free_action = True

    hands: Annotated[Hands, hint("The new total.")]

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [
            cls(by=by, target=grip.held, at=cast(Location, grip.at), hands=1 + (grip.hands == 1))
            for grip in hand_grips(fight, by)
        ] or [cls(by=by, hands=1)]

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        require_hands(grip, self.rule, "regrip")
        if self.hands < 1:
            raise self.refusal("A grip takes at least one hand. To let go, `release` it.")
        if self.hands < 2 and takes_two_hands(fight, grip):
            hold = "choke hold" if grip.choke_hold else "lock"
            raise self.refusal(f"A {hold} takes two hands. `ease` it first.")
        yield from need_hands(fight, fight.fighters[self.by], self.hands - grip.hands, "holding")

    def describe(self, fight: Fight) -> str:
        hands = counted(self.hands, "hand")
        return f"{self.by} changes to {hands} on {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        adjust_grip(scene, self.grip(scene.fight), "hands", self.hands)
