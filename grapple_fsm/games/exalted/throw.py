"""Throwing the foe away, or to the ground."""

from collections.abc import Iterator

from grapple_fsm.engine.hexes import along_q, distance
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score, best_of
from grapple_fsm.games.exalted import grapples, options, trials
from grapple_fsm.games.exalted.fighter import Fighter
from grapple_fsm.games.exalted.movement import in_yards
from grapple_fsm.games.exalted.moves import Throw
from grapple_fsm.games.exalted.pools import trait_pool
from grapple_fsm.games.exalted.state import Fight

KNOCKDOWN_DIFFICULTY = 2
_EDGE_OF_THE_MAP = 10**9


def check_throw(fight: Fight, move: Throw) -> Iterator[Objection]:
    start = grapples.hex_of(fight, fight.the_clinch(move.by))
    yards = fight.fighters[move.by].strength if move.how == "away" else 0
    if move.to is None or fight.within(yards, start, move.to):
        return
    if move.how == "down":
        yield Objection("throw", "A foe thrown down stays in the same hex. Leave `to` out.")
    else:
        too_far = f"{move.by} can throw {in_yards(yards)}, not {distance(start, move.to)}"
        yield Objection("throw", f"{too_far}. Choose a nearer hex.")


def throw(scene: Scene[Fight], move: Throw) -> None:
    fight = scene.fight
    clinch = fight.the_clinch(move.by)
    foe = fight.fighters[clinch.held]
    scene.declare(f"{move.by} throws {foe.name} {move.how}")
    if move.how == "down" and fight.house_rules.throw_down == "keeps_clinch":
        options.take(scene, clinch)
    else:
        grapples.end(scene, clinch, "throw")
    if move.how == "down":
        grapples.knock_down(scene, foe.name)
        return
    yards = min(fight.fighters[move.by].strength, _EDGE_OF_THE_MAP - foe.hex[0])
    grapples.place(scene, [foe.name], move.to or along_q(foe.hex, yards))
    if not foe.incapacitated:
        _roll_knockdown(scene, foe)


def _roll_knockdown(scene: Scene[Fight], foe: Fighter) -> None:
    attribute = best_of(
        Score.of(foe.dexterity, "Dexterity", "throw"), Score.of(foe.stamina, "Stamina", "throw")
    )
    dice = best_of(
        attribute.plus(foe.athletics, "Athletics", "throw"),
        attribute.plus(foe.resistance, "Resistance", "throw"),
    )
    pool = trait_pool(scene, foe, "knockdown", dice)
    if trials.meet_difficulty(scene, "throw", pool, KNOCKDOWN_DIFFICULTY).lost:
        grapples.knock_down(scene, foe.name)
    elif foe.posture == "standing":
        scene.note(f"{foe.name} lands standing.", "throw")
