from typing import ClassVar

from msgspec import field

from grapple_fsm.engine import Objections, Score, best_of
from grapple_fsm.games.gurps.mechanics.attack import From
from grapple_fsm.games.gurps.mechanics.grips import require_transition
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.holds import Hold
from grapple_fsm.games.gurps.mechanics.scores import level
from grapple_fsm.games.gurps.model.state import Fight


class ChokeHold(Hold, frozen=True, kw_only=True, tag="choke_hold"):
    """Cut off a foe's air from behind, with two hands and no injury."""

    page = "B404"
    places = ("neck",)
    at: ClassVar[str] = "neck"
    hands: ClassVar[int] = 2

    from_: From = field(name="from", default="behind")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        yield from self.need_training(fight)
        require_transition(grip, "choke_hold", "choke_hold", "To change it, `ease` it first.")
        yield from need_hands(fight, fight.fighters[self.by], 2 - grip.hands, "choke_hold")
        if self.from_ not in ("behind", "unseen"):
            instead = f"From the {self.from_}, grapple the neck instead."
            yield f"A choke hold goes on from behind. {instead}"
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries a choke hold on {self.foe}"

    def skill(self, fight: Fight) -> Score:
        mover = fight.fighters[self.by]
        if "choke_hold" in mover.skills:
            return level(mover, "choke_hold")
        # DX stands in for a skill that the game master has waived.
        defaults = [each for each in (("judo", -2), ("wrestling", -3)) if each[0] in mover.skills]
        return best_of(
            *(
                level(mover, skill).plus(penalty, "choke hold", "choke_hold")
                for skill, penalty in defaults or [("dx", -3)]
            )
        )
