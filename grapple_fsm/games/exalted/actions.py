"""The actions that roll nothing: rise, pass, other and untie."""

from collections.abc import Iterator

from grapple_fsm.engine.events import PostureChanged
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Other
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import grapples, targets
from grapple_fsm.games.exalted.fighter import Fighter
from grapple_fsm.games.exalted.moves import Pass, Rise, Untie
from grapple_fsm.games.exalted.state import Fight, Grapple
from grapple_fsm.games.exalted.turns import act

SPEED = 5
PASS_SPEED = 3


def check_rise(fight: Fight, move: Rise) -> Iterator[Objection]:
    if fight.fighters[move.by].posture != "prone":
        yield Objection("turn", f"{move.by} is already standing. Take another action.")


def rise(scene: Scene[Fight], move: Rise) -> None:
    scene.declare(f"{move.by} gets up")
    scene.emit(PostureChanged(move.by, "standing"))
    act(scene, SPEED)


def wait(scene: Scene[Fight], move: Pass) -> None:
    scene.declare(f"{move.by} passes")
    act(scene, PASS_SPEED)


def other(scene: Scene[Fight], move: Other) -> None:
    scene.declare(f"{move.by} does something else: {move.note}")
    act(scene, SPEED)


def check_untie(fight: Fight, move: Untie) -> Iterator[Objection]:
    captive = fight.fighters[_bonds(fight, move).held]
    if not _can_reach(fight, move, captive):
        yield Objection("bound", f"{captive.name} is over a yard from {move.by}. `move` closer.")
    targets.require_living_other(move, captive)


def untie(scene: Scene[Fight], move: Untie) -> None:
    bonds = _bonds(scene.fight, move)
    scene.declare(f"{'The game master' if move.by == GM else move.by} unties {bonds.held}")
    grapples.end(scene, bonds, "untie")
    if move.by != GM:
        act(scene, SPEED)


def _bonds(fight: Fight, move: Untie) -> Grapple:
    def fits(fighter: Fighter) -> bool:
        return fight.bonds_of(fighter.name) is not None and _can_reach(fight, move, fighter)

    nobody = "Nobody within a yard is bound. Name a bound fighter, and `move` to them first."
    target = targets.chosen(fight, move, move.target, fits, nobody)
    if bonds := fight.bonds_of(target.name):
        return bonds
    raise Refused("bound", f"{target.name} is not bound. Name a fighter who is.")


def _can_reach(fight: Fight, move: Untie, captive: Fighter) -> bool:
    return move.by == GM or fight.within(1, fight.fighters[move.by].hex, captive.hex)
