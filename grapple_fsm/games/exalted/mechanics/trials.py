"""The two questions that pools settle: enough successes, or more than the other side."""

from grapple_fsm.engine import Decision, Role, Trial
from grapple_fsm.games.exalted.mechanics.pools import Needs, Pool, Resisted, note_if_empty
from grapple_fsm.games.exalted.model.state import Scene


def against(scene: Scene, rule: str, pool: Pool, level: int, by: int, role: Role) -> Decision:
    """The margin is the successes beyond a DV or a difficulty, and must be `by` or more."""
    note_if_empty(scene, pool)
    judge = Needs(pool.external.total, level, by)
    return scene.decide(Trial(rule, (pool.roll(judge),), judge, role))


def resisted(scene: Scene, rule: str, mover: Pool, foe: Pool, tie: str = "no_option") -> Decision:
    """A resisted roll, from the mover's side. `tie` is a value of `control_tie`."""
    note_if_empty(scene, mover, foe)
    judge = Resisted(mover.external.total, foe.external.total, tie == "holder_wins")
    rolls = (mover.roll(), foe.roll())
    exchanges = 2 if tie == "reroll" else 1
    return scene.decide(Trial(rule, rolls, judge, exchanges=exchanges))
