"""Several fighters against one."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import grapples, targets
from grapple_fsm.games.exalted.events import DogpileChanged, LeaderChanged
from grapple_fsm.games.exalted.fighter import Fighter
from grapple_fsm.games.exalted.moves import Join, Withdraw
from grapple_fsm.games.exalted.pools import clinch_pool
from grapple_fsm.games.exalted.state import CLINCH_SPEED, Fight, Grapple
from grapple_fsm.games.exalted.turns import act, roll_is_due


def side_pool(fight: Fight, clinch: Grapple, name: str) -> Score:
    """A leader's clinch pool, with a die for each trained helper."""
    leader = fight.fighters[name]
    pool = clinch_pool(leader)
    if name not in clinch.dogpile:
        return pool
    trained = sum(fight.fighters[each].martial_arts > 0 for each in clinch.dogpile if each != name)
    pool = pool.plus(trained, "teamwork", "join", (*clinch.key, "dogpile"))
    excess = max(0, trained - leader.martial_arts)
    return pool.plus(-excess, "helpers beyond the leader's Martial Arts", "join")


def check_join(fight: Fight, move: Join) -> Iterator[Objection]:
    target = _join_target(fight, move)
    clinch = fight.clinch_of(target.name)
    if clinch is None:
        raise Refused("join", f"{target.name} is not in a clinch. Try `clinch` or `attack`.")
    if target.name in clinch.dogpile:
        refusal = f"{target.name} is not alone on that side. Join against {clinch.outnumbered}."
        raise Refused("join", refusal)
    if not _can_reach(fight, move, clinch):
        yield Objection("join", f"The clinch is over a yard from {move.by}. `move` closer.")


def join(scene: Scene[Fight], move: Join) -> None:
    target = _join_target(scene.fight, move).name
    clinch = scene.fight.the_clinch(target)
    ally = clinch.held if target == clinch.holder else clinch.holder
    scene.declare(f"{move.by} joins {ally} against {target}")
    act(scene, CLINCH_SPEED)
    grapples.place(scene, [move.by], grapples.hex_of(scene.fight, clinch))
    regroup(scene, clinch, (*clinch.side_of(ally), move.by))


def _join_target(fight: Fight, move: Join) -> Fighter:
    def fits(fighter: Fighter) -> bool:
        clinch = fight.clinch_of(fighter.name)
        if clinch is None or fighter.name in clinch.dogpile:
            return False
        return _can_reach(fight, move, clinch)

    nobody = f"No clinch is within a yard of {move.by}. `move` closer, or try `clinch`."
    return targets.chosen(fight, move, move.target, fits, nobody)


def _can_reach(fight: Fight, move: Join, clinch: Grapple) -> bool:
    return fight.within(1, fight.fighters[move.by].hex, grapples.hex_of(fight, clinch))


def check_withdraw(fight: Fight, move: Withdraw) -> Iterator[Objection]:
    clinch = fight.clinch_of(move.by)
    if clinch is None:
        raise Refused("join", f"{move.by} is in no dogpile. Take an action instead.")
    refusal = "Only a helper may withdraw. Win control and `break`."
    if move.by not in clinch.dogpile:
        raise Refused("join", f"{move.by} is alone on that side. {refusal}")
    if move.by in (clinch.holder, clinch.held):
        yield Objection("join", f"{move.by} leads that side. {refusal}")
    if not roll_is_due(fight, clinch):
        yield Objection("join", f"{move.by} can withdraw only while {clinch.held} owes `struggle`.")


def withdraw(scene: Scene[Fight], move: Withdraw) -> None:
    scene.declare(f"{move.by} withdraws from the dogpile")
    clinch = scene.fight.the_clinch(move.by)
    regroup(scene, clinch, tuple(name for name in clinch.dogpile if name != move.by))
    act(scene, CLINCH_SPEED)
    scene.note(f"{move.by} next acts {CLINCH_SPEED} ticks from now.", "join")


def regroup(scene: Scene[Fight], clinch: Grapple, side: tuple[str, ...]) -> None:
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
