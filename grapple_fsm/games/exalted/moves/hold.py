from grapple_fsm.engine import signed
from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.options import HOLDS_TO_PIN, hold_penalty
from grapple_fsm.games.exalted.model.events import OptionTaken
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Hold(Option, frozen=True, kw_only=True, tag="hold"):
    """Option: hamper the foe's next control roll. Two in a row pin."""

    rank = 19

    def describe(self, fight: Fight) -> str:
        return f"{self.by} holds {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        clinch = scene.fight.the_clinch(self.by)
        holds = clinch.holds + 1
        if holds == HOLDS_TO_PIN:
            scene.trigger(clinch, "second_hold")
        scene.emit(OptionTaken(clinch.key, "hold", holds))
        penalty, _ = hold_penalty(scene.fight, scene.fight.the_clinch(self.by))
        cost = f"{signed(-penalty)} to the successes of {clinch.held}'s next control roll"
        scene.note(f"Hold {holds} in a row: {cost}.", "hold")
