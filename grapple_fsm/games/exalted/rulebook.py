"""Each move's check and resolution, and what goes before and after them all."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from grapple_fsm.engine.moves import Adjust, Enter, Leave, Move, Other
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.games.exalted import (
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
from grapple_fsm.games.exalted.state import Fight


class Entry(NamedTuple):
    # A check with nothing to waive only raises.
    check: Callable[[Fight, Any], Iterable[Objection] | None] | None
    resolve: Callable[[Scene[Fight], Any], None]


MOVES: dict[type[Move], Entry] = {
    moves.Clinch: Entry(attacks.check_clinch, attacks.clinch),
    moves.Defend: Entry(defences.check_defend, exchange.defend),
    moves.Struggle: Entry(struggle.check_struggle, struggle.struggle),
    moves.Hold: Entry(None, options.hold),
    moves.Bind: Entry(options.check_bind, options.bind),
    moves.Break: Entry(None, options.break_off),
    moves.Crush: Entry(None, options.crush),
    moves.Wrench: Entry(None, options.wrench),
    moves.Throw: Entry(throw.check_throw, throw.throw),
    moves.Go: Entry(movement.check_go, movement.go),
    moves.Cover: Entry(None, options.cover),
    moves.Slam: Entry(attacks.check_slam, attacks.slam),
    moves.Charm: Entry(charms.check_charm, charms.charm),
    moves.FlowLikeBlood: Entry(charms.check_flow, charms.flow),
    moves.Join: Entry(dogpile.check_join, dogpile.join),
    moves.Withdraw: Entry(dogpile.check_withdraw, dogpile.withdraw),
    moves.Strike: Entry(attacks.check_strike, attacks.strike),
    moves.Untie: Entry(actions.check_untie, actions.untie),
    moves.Rise: Entry(actions.check_rise, actions.rise),
    moves.Pass: Entry(None, actions.wait),
    Other: Entry(None, actions.other),
    moves.Injure: Entry(game_master.check_injure, game_master.injure),
    Adjust: Entry(game_master.check_adjust, game_master.adjust),
    moves.Release: Entry(game_master.check_release, game_master.release),
    Leave: Entry(game_master.check_leave, game_master.leave),
    Enter: Entry(None, game_master.enter),
}


def check(fight: Fight, move: Move) -> Iterator[Objection]:
    yield from turns.check_turn(fight, move)
    if turns.is_option(fight, move):
        yield from options.check_option(fight, move)
    if own_check := MOVES[type(move)].check:
        yield from own_check(fight, move) or ()


def resolve(scene: Scene[Fight], move: Move) -> None:
    if scene.fight.turns == "free":
        turns.keep_free_time(scene, move)
    MOVES[type(move)].resolve(scene, move)
    fallout.settle(scene)
    turns.pass_turn(scene)
