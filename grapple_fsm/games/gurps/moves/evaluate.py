from grapple_fsm.games.gurps.mechanics.actions import AtAnyFoe
from grapple_fsm.games.gurps.model.effects import Edge
from grapple_fsm.games.gurps.model.passing_events import Evaluated
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Evaluate(AtAnyFoe, frozen=True, kw_only=True, tag="evaluate"):
    """Study a foe."""

    rule = "maneuver"
    page = "B364"
    outcome = "+1 to hit or feint them on your next turn. Turns in a row add up, to +3."
    also_called = ("study", "watch", "observe")
    rank = 65
    needs_room = True

    def describe(self, fight: Fight) -> str:
        return f"{self.by} evaluates {self.foe}"

    def resolve(self, scene: Scene) -> None:
        earlier = scene.fight.fighters[self.by].evaluate
        turns = 1 + (earlier.value if earlier and earlier.target == self.foe else 0)
        most = scene.fight.number("maneuver.evaluate_turns")
        scene.emit(Evaluated(self.by, Edge(self.foe, min(turns, most))))
