"""Which functions check and resolve each move. A new move gets a line here."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from grapple_fsm.engine.moves import Adjust, Enter, Leave, Move, Other
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.games.gurps import (
    defence,
    escapes,
    follow_ups,
    free_actions,
    game_master,
    grabs,
    movement,
    moves,
    squeezes,
    strikes,
    turn,
)
from grapple_fsm.games.gurps.state import Fight, Scene
from grapple_fsm.games.gurps.targets import Check


class Entry(NamedTuple):
    check: Check
    resolve: Callable[[Scene, Any], None]


def _always(fight: Fight, move: Move) -> Iterator[Objection]:
    yield from ()


FIGHTER_MOVES: dict[type[Move], Entry] = {
    moves.Grab: Entry(grabs.check_grapple, grabs.grapple),
    moves.ChokeHold: Entry(grabs.check_choke_hold, grabs.choke_hold),
    moves.ArmLock: Entry(grabs.check_arm_lock, grabs.arm_lock),
    moves.Strike: Entry(strikes.check_strike, strikes.strike),
    moves.Defend: Entry(defence.check_defend, defence.defend),
    moves.Takedown: Entry(follow_ups.check_takedown, follow_ups.takedown),
    moves.Pin: Entry(follow_ups.check_pin, follow_ups.pin),
    moves.Choke: Entry(squeezes.check_choke, squeezes.choke),
    moves.LockDamage: Entry(squeezes.check_lock_damage, squeezes.lock_damage),
    moves.Twist: Entry(squeezes.check_twist, squeezes.twist),
    moves.Disarm: Entry(follow_ups.check_disarm, follow_ups.disarm),
    moves.Bind: Entry(follow_ups.check_bind, follow_ups.bind),
    moves.BreakFree: Entry(escapes.check_break_free, escapes.break_free),
    moves.Untie: Entry(escapes.check_untie, escapes.untie),
    moves.Release: Entry(free_actions.check_release, free_actions.release),
    moves.Ease: Entry(free_actions.check_ease, free_actions.ease),
    moves.Regrip: Entry(free_actions.check_regrip, free_actions.regrip),
    moves.Walk: Entry(movement.check_walk, movement.walk),
    moves.ChangePosture: Entry(movement.check_posture, movement.change_posture),
    moves.Ready: Entry(movement.check_ready, movement.ready),
    moves.Aim: Entry(movement.check_unhurried, movement.take_time),
    moves.Feint: Entry(movement.check_unhurried, movement.take_time),
    moves.Concentrate: Entry(movement.check_unhurried, movement.take_time),
    moves.Wait: Entry(movement.check_unhurried, movement.take_time),
    moves.Pass: Entry(_always, turn.pass_turn),
    Other: Entry(_always, turn.other),
}

GM_MOVES: dict[type[Move], Entry] = {
    moves.Injure: Entry(game_master.check_present, game_master.injure),
    moves.Release: Entry(game_master.check_release, game_master.release),
    moves.Untie: FIGHTER_MOVES[moves.Untie],
    Adjust: Entry(game_master.check_adjust, game_master.adjust),
    Enter: Entry(game_master.check_enter, game_master.enter),
    Leave: Entry(game_master.check_present, game_master.leave),
}
