"""One move from start to finish: the order of its checks, and its place in the turn."""

from grapple_fsm.engine import GM, Move, Objections, Refused
from grapple_fsm.games.gurps.mechanics import restraints, turns
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.attack import review_attack
from grapple_fsm.games.gurps.mechanics.conditions import suffer
from grapple_fsm.games.gurps.mechanics.suffocation import catch_up
from grapple_fsm.games.gurps.model.events import TurnProgressed
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.state import Fight, OpenTurn, Scene


def check(fight: Fight, move: Action) -> Objections:
    """The rules refuse in this order: `turn`, `held`, `holding`, then the move's own."""
    if move.by != GM:
        turns.check_able(fight, move)
    if move.by == GM or move.defends:
        yield from move.completed(fight).check(fight)
        return
    if turns.starts_free_turn(fight, move):
        ahead = Scene.rehearsal(fight, move, MACHINE)
        turns.start_free_turn(ahead, move)
        fight = ahead.fight
        if fight.fighters[move.by].out:
            return  # Refusing would undo the collapse, and the fighter could never fall.
    yield from turns.check_turn(fight, move)
    if fight.grapples:
        yield from restraints.check_helpless(fight, move)
    yield from _check_completed(move.completed(fight, _check_completed), fight)


def resolve(scene: Scene, move: Action) -> None:
    if move.by == GM or move.defends:
        _resolve_between_turns(scene, move)
    elif turns.starts_free_turn(scene.fight, move) and not _start_free_turn(scene, move):
        scene.declare(move, f"{move.by} loses the turn before it begins", "suffocation")
        turns.close_turn(scene, move.by)
        turns.hand_on(scene, move.by, over=True)
    elif move.by == scene.fight.turn:
        _resolve_in_turn(scene, move)
    else:
        interrupted = scene.fight.turn
        _declared(scene, move).resolve(scene)
        turns.hand_on(scene, interrupted, over=False)


def _check_completed(move: Action, fight: Fight) -> Objections:
    if fight.grapples:
        yield from restraints.check_held(fight, move)
        yield from restraints.check_holding(fight, move)
    yield from move.check(fight)


def _declared(scene: Scene, move: Action) -> Action:
    move = move.completed(scene.fight, _check_completed)
    scene.declare(move, rule=move.cites)
    return move


def _start_free_turn(scene: Scene, move: Action) -> bool:
    """Whether the move can still be made. Suffocation may fell the mover, or kill the foe."""
    grapples = scene.fight.grapples
    turns.start_free_turn(scene, move)
    fight = scene.fight
    if fight.fighters[move.by].out:
        return False
    if any(grapple.state == "choked" for grapple in grapples):
        try:
            list(_check_completed(move.completed(fight, _check_completed), fight))
        except Refused:
            return False
    return True


def _resolve_in_turn(scene: Scene, move: Action) -> None:
    fight, name, before = scene.fight, move.by, scene.fight.open_turn
    if before is None:
        turns.end_guard(scene, name)  # Only an opening can have left any of it on so late.
    move = _declared(scene, move)
    if before is None and not turns.roll_to_stay_conscious(scene, move):
        suffer(scene, name, "unconscious")
    else:
        move.resolve(scene)
    now = scene.fight.open_turn
    if scene.fight.fighters[name].out or _newly_stunned(fight, scene.fight, name):
        over = True
    elif move.free_action:
        over = False
        if (kept := move.turn_after(now or OpenTurn())) != now:
            scene.emit(TurnProgressed(kept))
    else:
        # Only the first of two attacks changes the open turn, and that leaves it open.
        over = now == before
    if over:
        turns.close_turn(scene, name)
    turns.hand_on(scene, name, over=over)


def _resolve_between_turns(scene: Scene, move: Move) -> None:
    """A defence, or a move of the game master's, and then whatever it leaves to be done."""
    before, move = scene.fight, move.completed(scene.fight)
    if move.time is not None and move.time != before.time:
        scene.set_clock(move.time)
    scene.declare(move)
    move.resolve(scene)
    if scene.fight.time != before.time:
        catch_up(scene, before.time)
    review_attack(scene)
    actor, attack = before.whose_turn, before.attack
    if actor is not None and actor not in scene.fight.fighters:
        turns.next_turn(scene, before.order.index(actor))
    else:
        over = attack is not None and not (attack.interrupts or before.open_turn)
        if attack and move.defends and not (over or attack.interrupts):
            over = _newly_stunned(before, scene.fight, attack.by)
            if over:
                turns.close_turn(scene, attack.by)
        turns.hand_on(scene, actor, over=over)


def _newly_stunned(before: Fight, after: Fight, name: str) -> bool:
    """An attacker whom their own attack stuns loses any second one."""
    return after.fighters[name].stunned and not before.fighters[name].stunned
