from grapple_fsm.engine import Objections
from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.mechanics.options import Option
from grapple_fsm.games.exalted.mechanics.wording import so_many_holds
from grapple_fsm.games.exalted.model.machine import MACHINE
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Bind(Option, frozen=True, kw_only=True, tag="bound"):
    """Option: tie up a pinned foe and leave the clinch."""

    outcome = "The clinch ends, and the foe takes no turns until someone unties them."
    also_called = ("tie", "tie_up", "hogtie", "handcuff", "shackle", "manacle", "rope")

    def check(self, fight: Fight) -> Objections:
        yield from super().check(fight)
        if not MACHINE.allows((clinch := self.clinch(fight)).state, "bound"):
            holds = so_many_holds(fight.number("hold.to_pin"))
            raise self.refusal(f"{clinch.held} is not pinned. Take {holds} in a row first.")

    def describe(self, fight: Fight) -> str:
        return f"{self.by} ties {self.clinch(fight).held} up"

    def resolve(self, scene: Scene) -> None:
        end(scene, self.clinch(scene.fight), "bound")
