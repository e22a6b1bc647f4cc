"""Spending an option, and the run of Holds."""

from grapple_fsm.games.exalted.model.events import OptionTaken
from grapple_fsm.games.exalted.model.state import Fight, Grapple, LastOption, Scene

HOLDS_TO_PIN = 2


def take_option(scene: Scene, clinch: Grapple, option: LastOption = "none") -> None:
    """Spend the option on anything but a Hold, with the clinch going on."""
    if clinch.state == "pinned":
        scene.trigger(clinch, "other_option")
    scene.emit(OptionTaken(clinch.key, option, holds=0))


def hold_penalty(fight: Fight, clinch: Grapple) -> tuple[int, str]:
    """The successes that the latest Hold costs the foe, and why that many."""
    if clinch.holds <= HOLDS_TO_PIN:
        return 1, "Hold"
    why = f"{clinch.holder}'s Strength after {clinch.holds} Holds"
    return fight.fighters[clinch.holder].strength, why
