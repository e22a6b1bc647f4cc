"""Each move's check and resolution, and what goes before and after them all."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from grapple_fsm.rules.exalted import (
    actions,
    attacks,
    charms,
    defences,
    dogpile,
    exchange,
    fallout,
    game_master,
    movement,
    moves,
    options,
    struggle,
    throw,
    turns,
)
from grapple_fsm.rules.exalted.state import Fight
from grapple_fsm.rules.moves import Adjust, Enter, Leave, Move, Other
from grapple_fsm.rules.protocol import Objection
from grapple_fsm.rules.scene import Scene


class Play(NamedTuple):
    resolve: Callable[[Scene[Fight], Any], None]
    # A check with nothing to waive only raises.
    check: Callable[[Fight, Any], Iterable[Objection] | None] | None = None


PLAYS: dict[type[Move], Play] = {
    moves.Clinch: Play(attacks.clinch, attacks.check_clinch),
    moves.Defend: Play(exchange.defend, defences.check_defend),
    moves.Struggle: Play(struggle.struggle, struggle.check_struggle),
    moves.Hold: Play(options.hold),
    moves.Bind: Play(options.bind, options.check_bind),
    moves.Break: Play(options.break_off),
    moves.Crush: Play(options.crush),
    moves.Wrench: Play(options.wrench),
    moves.Throw: Play(throw.throw, throw.check_throw),
    moves.Go: Play(movement.go, movement.check_go),
    moves.Cover: Play(options.cover),
    moves.Slam: Play(attacks.slam, attacks.check_slam),
    moves.Charm: Play(charms.charm, charms.check_charm),
    moves.FlowLikeBlood: Play(charms.flow, charms.check_flow),
    moves.Join: Play(dogpile.join, dogpile.check_join),
    moves.Withdraw: Play(dogpile.withdraw, dogpile.check_withdraw),
    moves.Strike: Play(attacks.strike, attacks.check_strike),
    moves.Untie: Play(actions.untie, actions.check_untie),
    moves.Rise: Play(actions.rise, actions.check_rise),
    moves.Pass: Play(actions.wait),
    Other: Play(actions.other),
    moves.Injure: Play(game_master.injure, game_master.check_injure),
    Adjust: Play(game_master.adjust, game_master.check_adjust),
    moves.Release: Play(game_master.release, game_master.check_release),
    Leave: Play(game_master.leave, game_master.check_leave),
    Enter: Play(game_master.enter),
}


def check(fight: Fight, move: Move) -> Iterator[Objection]:
    yield from turns.check_turn(fight, move)
    if turns.is_option(fight, move):
        yield from options.check_option(fight, move)
    if own_check := PLAYS[type(move)].check:
        yield from own_check(fight, move) or ()


def resolve(scene: Scene[Fight], move: Move) -> None:
    if scene.fight.turns == "free":
        turns.keep_free_time(scene, move)
    PLAYS[type(move)].resolve(scene, move)
    fallout.settle(scene)
    turns.pass_turn(scene)
