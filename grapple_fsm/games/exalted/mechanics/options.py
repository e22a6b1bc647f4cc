"""What the winner of a control roll may do, and spending the option on it."""

from typing import Annotated

from grapple_fsm.engine import FighterName, Objections, hint
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.model.events import OptionTaken
from grapple_fsm.games.exalted.model.state import Fight, Grapple, LastOption, Scene


class InClinch(Action, frozen=True, kw_only=True):
    target: Annotated[FighterName | None, hint("The foe in the clinch. Never needed.")] = None

    def clinch(self, fight: Fight) -> Grapple:
        return fight.the_clinch(self.by)


class Option(InClinch, frozen=True, kw_only=True):
    rank = 20

    def is_option(self, fight: Fight) -> bool:
        return True

    def check(self, fight: Fight) -> Objections:
        clinch = fight.clinch_held_by(self.by)
        if clinch and self.target not in (None, clinch.held):
            raise self.refusal(f"The option falls on {clinch.held}. Leave `target` out.")
        return ()


def take_option(scene: Scene, clinch: Grapple, option: LastOption = "none") -> None:
    """Spend the option on anything but a Hold. The clinch goes on, and any run of Holds ends."""
    if clinch.state == "pinned":
        scene.trigger(clinch, "other_option")
    scene.emit(OptionTaken(clinch.key, option, holds=0))
