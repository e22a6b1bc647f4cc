"""What a holder can do with a grip at no cost: release it, ease it, or change hands."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.grips import adjust_grip, described, grip_of, shift
from grapple_fsm.games.gurps.hands import counted, need_hands
from grapple_fsm.games.gurps.machine import MACHINE
from grapple_fsm.games.gurps.moves import Ease, Regrip, Release
from grapple_fsm.games.gurps.state import Fight, Scene
from grapple_fsm.games.gurps.turn import declare


def check_release(fight: Fight, move: Release) -> Iterator[Objection]:
    if move.holder not in (None, move.by):
        raise Refused("holding", f"Only {move.holder} or the game master can end that grip.")
    yield from ()


def release(scene: Scene, move: Release) -> None:
    grip = grip_of(scene.fight, move)
    declare(scene, f"{move.by} lets go of {described(grip)}")
    shift(scene, grip, "release")


def check_ease(fight: Fight, move: Ease) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    if not MACHINE.allows(grip.state, "ease"):
        plain = f"The grip on {described(grip)} is no choke, lock or pin"
        raise Refused("holding", f"{plain}. To let go, `release` it.")
    yield from ()


def ease(scene: Scene, move: Ease) -> None:
    grip = grip_of(scene.fight, move)
    declare(scene, f"{move.by} eases off {described(grip)}")
    shift(scene, grip, "ease")


def check_regrip(fight: Fight, move: Regrip) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    if move.hands < 1:
        raise Refused("holding", "A grip takes at least one hand. To let go, `release` it.")
    if move.hands < 2 and (grip.choke_hold or grip.state == "locked"):
        raise Refused("holding", "A choke hold or an arm lock takes two hands. `ease` it first.")
    yield from need_hands(fight, fight.fighters[move.by], move.hands - grip.hands, "holding")


def regrip(scene: Scene, move: Regrip) -> None:
    grip = grip_of(scene.fight, move)
    declare(scene, f"{move.by} changes to {counted(move.hands, 'hand')} on {described(grip)}")
    adjust_grip(scene, grip, "hands", move.hands)
