"""The contest that a choke, a lock and a twist share."""

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import toughness
from grapple_fsm.games.gurps.model.state import Scene


def overpower(scene: Scene, move: OnGrip, score: Score) -> Score | None:
    """A Quick Contest against the foe's ST or HT. Returns the margin of a win."""
    mover, foe = move.sides(scene.fight)
    contest = quick_contest(scene, (mover, score), (foe, toughness(scene.fight, foe)))
    if contest.won:
        return Score.of(contest.margin, "margin", move.rule)
    scene.note(f"{foe.name} takes no harm.", move.rule)
    return None
