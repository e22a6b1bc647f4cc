"""Several fighters against one."""

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.pools import clinch_pool
from grapple_fsm.games.exalted.model.events import DogpileChanged, LeaderChanged
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


def side_pool(fight: Fight, clinch: Grapple, name: str) -> Score:
    """A leader's clinch pool, with a die for each trained helper."""
    leader = fight.fighters[name]
    pool = clinch_pool(leader)
    if name not in clinch.dogpile:
        return pool
    least = fight.number("join.least_martial_arts")
    helpers = [fight.fighters[each] for each in clinch.dogpile if each != name]
    trained = sum(helper.martial_arts >= least for helper in helpers)
    helped = pool.modified(fight, "join.teamwork", "teamwork", trained, (*clinch.key, "dogpile"))
    most = min(helped.total, pool.total + leader.martial_arts)
    return helped.becomes(most, "helpers beyond the leader's Martial Arts", "join")


def regroup(scene: Scene, clinch: Grapple, side: tuple[str, ...]) -> None:
    """Make these fighters the crowded side of the clinch, under the best of them."""
    crowded = (*clinch.dogpile, *side)
    dogpile = side if len(side) > 1 else ()
    if dogpile != clinch.dogpile:
        kept = [
            each for each in clinch.charm_dvs if each.fighter in side or each.fighter not in crowded
        ]
        scene.emit(DogpileChanged(clinch.key, dogpile, tuple(kept)))
    leader = max(side, key=lambda name: clinch_pool(scene.fight.fighters[name]).total)
    if leader not in (clinch.holder, clinch.held):
        leaders = (leader, clinch.held) if clinch.holder in crowded else (clinch.holder, leader)
        scene.emit(LeaderChanged(clinch.key, *leaders))
