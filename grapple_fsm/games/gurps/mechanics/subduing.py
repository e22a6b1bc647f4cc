"""Making a pin, and a bond of ropes or cuffs."""

from grapple_fsm.games.gurps.mechanics.conditions import lay_down, loosen_grips
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by, shift
from grapple_fsm.games.gurps.model.passing_events import EscapeDelayed
from grapple_fsm.games.gurps.model.state import Grapple, Scene


def make_bond(scene: Scene, grip: Grapple, trigger: str) -> None:
    """Turn a grip into a bond. The holder's other grips on that foe end."""
    bond = "cuffs" if trigger == "cuff" else "ropes"
    shift(scene, grip, trigger, hands=0, bond=bond, with_="hands", item=None, wrists=0)
    end(scene, grips_by(scene.fight, grip.holder, grip.held), "release")
    if bond == "cuffs":
        loosen_grips(scene, grip.held)
    scene.emit(EscapeDelayed(grip.held, scene.fight.time + scene.fight.number("escape.wait")))


def make_pin(scene: Scene, grip: Grapple) -> None:
    lay_down(scene, grip.held)
    shift(scene, grip, "pin")
    end(scene, grips_by(scene.fight, grip.held), "lose_grip")
