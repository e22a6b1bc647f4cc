from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.grips import described, shift
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Ease(OnGrip, frozen=True, kw_only=True, tag="ease"):
    """Relax a choke, lock or pin into a plain grip. A free action."""

    rule = "holding"
    outcome = "The grip is a plain one again."
    also_called = ("loosen", "relax")
    free_action = True

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if not MACHINE.allows(grip.state, "ease"):
            plain = f"The grip on {described(grip)} is no choke, lock or pin"
            raise self.refusal(f"{plain}. To let go, `release` it.")
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.by} eases off {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        shift(scene, self.grip(scene.fight), "ease")
