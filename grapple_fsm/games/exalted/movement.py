"""Moving, alone or with a whole clinch."""

from collections.abc import Iterator

from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import grapples, options
from grapple_fsm.games.exalted.events import MoveSpent
from grapple_fsm.games.exalted.fighter import Fighter
from grapple_fsm.games.exalted.moves import Go
from grapple_fsm.games.exalted.state import Fight


def reach(fighter: Fighter, how: str, in_clinch: bool) -> int:
    """How many yards one move covers."""
    if how == "jump":
        return 2 * max(0, fighter.strength + fighter.athletics + fighter.wound_penalty)
    full = max(1, fighter.dexterity + fighter.wound_penalty)
    return max(1, full // 2) if in_clinch and not fighter.can_carry else full


def in_yards(yards: int) -> str:
    return "1 yard" if yards == 1 else f"{yards} yards"


def check_go(fight: Fight, move: Go) -> Iterator[Objection]:
    mover = fight.fighters[move.by]
    in_clinch = fight.clinch_of(move.by) is not None
    if move.how == "dash":
        yield Objection("move", "These rules have no dash. Leave `how` out to move normally.")
    elif move.how == "jump" and not (in_clinch and mover.can_carry):
        yield Objection("move", "Only a holder who `can_carry` the foe may jump. Leave `how` out.")
    if mover.moved and not in_clinch:
        yield Objection("move", f"{move.by} has already moved. Take an action first.")
    if not fight.positions:
        return
    if move.to is None:
        raise Refused("move", "Say where with `to`, such as [1, 0].")
    yards, wanted = reach(mover, move.how, in_clinch), distance(mover.hex, move.to)
    if wanted > yards:
        too_far = f"{move.by} can cover {in_yards(yards)}, not {wanted}"
        yield Objection("move", f"{too_far}. Choose a nearer hex.")


def go(scene: Scene[Fight], move: Go) -> None:
    clinch = scene.fight.clinch_of(move.by)
    to = move.to or scene.fight.fighters[move.by].hex
    verb = "jumps" if move.how == "jump" else "moves"
    if clinch:
        scene.declare(f"{move.by} {verb} with {clinch.held}")
        options.take(scene, clinch, "jump" if move.how == "jump" else "none")
        grapples.place(scene, clinch.members, to)
    else:
        scene.declare(f"{move.by} {verb}")
        scene.emit(MoveSpent(move.by))
        grapples.place(scene, [move.by], to)
