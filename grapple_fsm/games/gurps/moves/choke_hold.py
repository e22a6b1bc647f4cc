"""An attack at the better of Judo−2 and Wrestling−3, or at the technique, with no penalty for the
neck.
"""

from typing import ClassVar

from msgspec import field

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.grips import require_hands, require_transition
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.holds import Hold
from grapple_fsm.games.gurps.mechanics.options import From
from grapple_fsm.games.gurps.mechanics.training import Training
from grapple_fsm.games.gurps.model.state import Fight


class ChokeHold(Hold, frozen=True, kw_only=True, tag="choke_hold"):
    """Cut off a foe's air from behind, with two hands and no injury."""

    page = "B404"
    outcome = "A hit that is not defended chokes the neck: 1 FP a second."
    also_called = ("sleeper", "sleeper_hold", "headlock", "rear_naked_choke")
    places = ("neck",)
    at: ClassVar[str] = "neck"
    hands: ClassVar[int] = 2

    from_: From = field(name="from", default="behind")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        yield from self.need_training(fight)
        require_transition(grip, "choke_hold", "choke_hold", "To change it, `ease` it first.")
        require_hands(grip, "choke_hold", "make a choke hold")
        yield from need_hands(fight, fight.fighters[self.by], 2 - grip.hands, "choke_hold")
        if self.from_ not in ("behind", "unseen"):
            instead = f"From the {self.from_}, grapple the neck instead."
            yield f"A choke hold goes on from behind. {instead}"
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries a choke hold on {self.foe}"

    def training(self, fight: Fight) -> Training:
        defaults = {"judo": "choke_hold.judo", "wrestling": "choke_hold.wrestling"}
        return Training(defaults, ("choke_hold",), "choke hold")
