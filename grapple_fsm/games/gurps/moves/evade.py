"""A Quick Contest of DX, at −5 against a standing foe, +5 against a lying one, and −2 against any
other.
"""

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import AtAnyFoe
from grapple_fsm.games.gurps.mechanics.movement import check_step, check_within, go
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import hampered, level, restrained
from grapple_fsm.games.gurps.mechanics.turns import without
from grapple_fsm.games.gurps.model.passing_events import BehindChanged
from grapple_fsm.games.gurps.model.state import Fight, Scene

_BY_POSTURE = {"standing": "maneuver.evade_standing", "lying": "maneuver.evade_lying"}


class Evade(AtAnyFoe, frozen=True, kw_only=True, tag="evade"):
    """Slip behind a foe within one yard."""

    rule = "maneuver"
    page = "B368"
    outcome = "On a win you are in their hex, and `behind` them."
    also_called = ("flank", "get_behind", "slip_past")
    purposes = ("contest",)
    rank = 55
    needs_room = True

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        yield from check_within(fight, mover, foe, 1)
        yield from check_step(fight, mover, self.rule)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to slip behind {self.foe}"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        id = _BY_POSTURE.get(foe.posture, "maneuver.evade_other")
        ours = hampered(fight, mover, level(mover, "dx"))
        ours = ours.modified(fight, id, f"{foe.posture} foe", cause=(foe.name, "posture"))
        theirs = restrained(fight, foe, level(foe, "dx"))
        if not quick_contest(scene, (mover, ours), (foe, theirs)).won:
            scene.note(f"{self.by} does not get past.", self.rule)
            return
        go(scene, self.by, foe.hex)
        behind = (*without(foe.name, mover.behind), foe.name)
        evaded = (*without(foe.name, mover.evaded), foe.name)
        scene.emit(BehindChanged(self.by, behind, evaded))
        scene.note(f"{self.by} is behind {foe.name}.", self.rule)
