"""One move from start to finish: the order of its checks, and its place in the turn."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps import game_master, restraints, targets, turn
from grapple_fsm.games.gurps.conditions import expire
from grapple_fsm.games.gurps.events import TurnProgressed
from grapple_fsm.games.gurps.machine import MACHINE
from grapple_fsm.games.gurps.moves import FREE_ACTIONS, Defend, LockDamage, Untie
from grapple_fsm.games.gurps.rulebook import FIGHTER_MOVES, GM_MOVES
from grapple_fsm.games.gurps.state import Fight, OpenTurn, Scene
from grapple_fsm.games.gurps.suffocation import catch_up


class _BestLuck:
    """Stands in for the dice while a check looks ahead to the start of a turn."""

    def throw(self, name: RollName, dice: Dice) -> Thrown:
        return Thrown(dice.results[0], None, "given")


def check(fight: Fight, move: Move) -> Iterator[Objection]:
    """The rules refuse in this order: `turn`, `held`, `holding`, then the move's own."""
    if move.by == GM:
        yield from GM_MOVES[type(move)].check(fight, _completed_for_gm(fight, move))
        return
    turn.check_able(fight, move)
    if isinstance(move, Defend):
        yield from FIGHTER_MOVES[Defend].check(fight, move)
        return
    if turn.starts_free_turn(fight, move):
        ahead = Scene(fight, Move(by=move.by), _BestLuck(), MACHINE)
        turn.start_free_turn(ahead, move)
        fight = ahead.fight
        if fight.fighters[move.by].out:
            return  # Refusing would undo the collapse, and the fighter could never fall.
    yield from turn.check_turn(fight, move)
    yield from restraints.check_helpless(fight, move)
    yield from _check_completed(fight, targets.completed(fight, move, _check_completed))


def resolve(scene: Scene, move: Move) -> None:
    if move.by == GM or isinstance(move, Defend):
        _resolve_between_turns(scene, move)
    elif turn.starts_free_turn(scene.fight, move) and not _start_free_turn(scene, move):
        scene.declare(f"{move.by} loses the turn before it begins", "suffocation")
        turn.close_turn(scene, move.by)
        turn.hand_on(scene, move.by, over=True)
    elif move.by == scene.fight.turn:
        _resolve_in_turn(scene, move)
    else:
        interrupted = scene.fight.turn
        _make(scene, move)
        turn.hand_on(scene, interrupted, over=False)


def _check_completed(fight: Fight, move: Move) -> Iterator[Objection]:
    if fight.grapples:
        yield from restraints.check_held(fight, move)
        yield from restraints.check_holding(fight, move)
    yield from FIGHTER_MOVES[type(move)].check(fight, move)


def _completed_for_gm(fight: Fight, move: Move) -> Move:
    return (
        targets.completed(fight, move, GM_MOVES[Untie].check) if isinstance(move, Untie) else move
    )


def _make(scene: Scene, move: Move) -> None:
    FIGHTER_MOVES[type(move)].resolve(scene, targets.completed(scene.fight, move, _check_completed))


def _start_free_turn(scene: Scene, move: Move) -> bool:
    """Whether the move can still be made. Suffocation may fell the mover, or kill the foe."""
    grapples = scene.fight.grapples
    turn.start_free_turn(scene, move)
    fight = scene.fight
    if fight.fighters[move.by].out:
        return False
    if any(grapple.state == "choked" for grapple in grapples):
        try:
            list(_check_completed(fight, targets.completed(fight, move, _check_completed)))
        except Refused:
            return False
    return True


def _resolve_in_turn(scene: Scene, move: Move) -> None:
    name, before = move.by, scene.fight.open_turn
    if before is None:
        expire(scene, name, "all_out")  # Only an opening can have left it on so late.
    with suppress(turn.TurnSpent):
        _make(scene, move)
    now = scene.fight.open_turn
    if scene.fight.fighters[name].out:
        over = True
    elif isinstance(move, FREE_ACTIONS):
        over, kept = False, now or OpenTurn()
        kept = replace(kept, lock_damaged=True) if isinstance(move, LockDamage) else kept
        if kept != now:
            scene.emit(TurnProgressed(kept))
    else:
        # Only the first of two attacks changes the open turn, and that leaves it open.
        over = now == before
    if over:
        turn.close_turn(scene, name)
    turn.hand_on(scene, name, over=over)


def _resolve_between_turns(scene: Scene, move: Move) -> None:
    """A defence, or a move of the game master's, and then whatever it leaves to be done."""
    before = scene.fight
    if move.time not in (None, before.time):
        turn.set_clock(scene, move.time)
    if isinstance(move, Defend):
        FIGHTER_MOVES[Defend].resolve(scene, move)
    else:
        GM_MOVES[type(move)].resolve(scene, _completed_for_gm(before, move))
    if scene.fight.time != before.time:
        catch_up(scene, before.time)
    game_master.review_attack(scene)
    actor, attack = before.whose_turn, before.attack
    if actor is not None and actor not in scene.fight.fighters:
        turn.next_turn(scene, before.order.index(actor))
    else:
        over = attack is not None and not (attack.interrupts or before.open_turn)
        turn.hand_on(scene, actor, over=over)
