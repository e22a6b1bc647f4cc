from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import AtAnyFoe
from grapple_fsm.games.gurps.mechanics.movement import check_step, check_within, go
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import hampered, level, restrained
from grapple_fsm.games.gurps.mechanics.turns import without
from grapple_fsm.games.gurps.model.passing_events import BehindChanged
from grapple_fsm.games.gurps.model.state import Fight, Scene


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
        id = f"maneuver.evade_{foe.posture if foe.posture in ('standing', 'lying') else 'other'}"
        ours = hampered(fight, mover, level(mover, "dx"))
        ours = ours.modified(fight, id, f"{foe.posture} foe", cause=(foe.name, "posture"))
        if not quick_contest(
            scene, (mover, ours), (foe, restrained(fight, foe, level(foe, "dx")))
        ).won:
            scene.note(f"{self.by} does not get past.", self.rule)
            return
        go(scene, self.by, foe.hex)
        behind, evaded = (
            (*without(foe.name, each), foe.name) for each in (mover.behind, mover.evaded)
        )
        scene.emit(BehindChanged(self.by, behind, evaded))
        scene.note(f"{self.by} is behind {foe.name}.", self.rule)
