from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.grips import described
from grapple_fsm.games.gurps.mechanics.subduing import make_bond
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Bind(FollowUp, frozen=True, kw_only=True, tag="bind"):
    """Tie up a foe whom you have pinned. The book has no such move."""

    outcome = "The pin becomes a bond of ropes, and your hands are free."
    also_called = ("tie", "tie_up", "rope", "hogtie")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if not MACHINE.allows(grip.state, "bind"):
            raise self.refusal(f"{self.by}'s grip on {described(grip)} is no pin. Try a pin first.")
        yield from self.need_earlier(grip)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} binds {self.foe}"

    def resolve(self, scene: Scene) -> None:
        make_bond(scene, self.grip(scene.fight), "bind")
