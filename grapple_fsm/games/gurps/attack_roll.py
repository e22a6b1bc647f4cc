"""What the four attacks share: reach, the attack options and the roll to hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.events import AttackHit, TurnProgressed, WentAllOut
from grapple_fsm.games.gurps.hands import counted
from grapple_fsm.games.gurps.landing import land, why_defenceless
from grapple_fsm.games.gurps.movement import check_drag, go
from grapple_fsm.games.gurps.moves import Attack
from grapple_fsm.games.gurps.restraints import steps_in
from grapple_fsm.games.gurps.rolls import final_roll
from grapple_fsm.games.gurps.scores import hampered, in_posture, worked
from grapple_fsm.games.gurps.state import Fight, OpenTurn, PendingAttack, Scene


def check_attack(
    fight: Fight, move: Attack, base: Score, yards: int | None = 1
) -> Iterator[Objection]:
    """`yards` is how far away the target may be, or None for any distance."""
    mover, foe = fight.fighters[move.by], fight.fighters[move.foe]
    if yards is not None and not fight.within(yards, mover.hex, foe.hex):
        away = f"{foe.name} is {distance(mover.hex, foe.hex)} yards from {mover.name}"
        yield Objection(move.rule, f"{away}. Move to within {counted(yards, 'yard')} first.")
    if steps_in(fight, move):
        yield from check_drag(fight, mover, move.rule)
    yield from _check_options(fight, move)
    score = _to_hit(fight, move, base)
    if move.deceptive and score.total < 10:
        low = f"A deceptive attack needs a target of 10 or more, and this one is {worked(score)}"
        yield Objection(move.rule, f"{low}. Lower `deceptive`, or leave it out.")
    elif score.total < 3:
        low = f"{move.by} would roll against {worked(score)}, and an attack needs 3 or more"
        yield Objection(move.rule, f"{low}. Try an easier one, or `all_out: determined`.")


def make_attack(scene: Scene, move: Attack, base: Score, attack: PendingAttack) -> None:
    """Step in and roll to hit. A hit either lands at once or waits for the defence."""
    fight = scene.fight
    score, options = _to_hit(fight, move, base), _options(fight, move)
    if steps_in(fight, move):
        go(scene, move.by, fight.fighters[move.foe].hex)
    if options is move:
        _take_options(scene, move)
    roll = final_roll(scene, move.by, "attack", score, move.rule, special="critical_success")
    if roll.lost:
        scene.note(f"{move.by} misses.", move.rule)
        return
    attack = replace(
        attack,
        from_=move.from_,
        deceptive=move.deceptive,
        strong=attack.do == "attack" and options.all_out == "strong",
        interrupts=None if fight.turn == move.by else fight.turn,
    )
    critical = roll.verdict == "critical_success"
    if why := "It is a critical hit" if critical else why_defenceless(scene.fight, attack):
        scene.note(f"{why}, so there is no defence.", "defend")
        land(scene, attack)
    else:
        scene.emit(AttackHit(attack))


def _options(fight: Fight, move: Attack) -> Attack | OpenTurn:
    """Whichever has the `all_out` and `rapid_strike` in force: a first attack's cover both."""
    turn = fight.open_turn_of(move.by)
    return turn if turn and turn.second_attack else move


def _attacks_twice(move: Attack) -> bool:
    return move.rapid_strike or move.all_out == "double"


def _check_options(fight: Fight, move: Attack) -> Iterator[Objection]:
    if _options(fight, move) is not move:
        if move.all_out or move.rapid_strike:
            first = "`all_out` and `rapid_strike` belong on the first attack, and cover this one"
            raise Refused(move.rule, f"{first}. Leave them out.")
    elif move.rapid_strike and move.all_out == "double":
        yield Objection(move.rule, "Choose `all_out: double` or `rapid_strike`, not both.")
    if _attacks_twice(move) and fight.turn != move.by:
        raise Refused("turn", f"Out of turn, {move.by} can make only one attack.")


def _take_options(scene: Scene, move: Attack) -> None:
    if move.all_out:
        scene.emit(WentAllOut(move.by))
    if _attacks_twice(move):
        turn = OpenTurn(second_attack=True, all_out=move.all_out, rapid_strike=move.rapid_strike)
        scene.emit(TurnProgressed(turn))


def _to_hit(fight: Fight, move: Attack, base: Score) -> Score:
    mover, options = fight.fighters[move.by], _options(fight, move)
    score = in_posture(mover, hampered(fight, mover, base))
    if options.all_out == "determined":
        score = score.plus(4, "all-out determined", "grapple")
    if options.rapid_strike:
        score = score.plus(-6, "rapid strike", "grapple")
    score = score.plus(-2 * move.deceptive, "deceptive", "grapple")
    if move.modifiers:
        score = score.plus_all(move.modifiers_for(f"{move.by}.attack"))
    if move.wild_swing:
        score = score.plus(-5, "wild swing", "grapple")
        score = score.becomes(min(9, score.total), "a wild swing is 9 at best", "grapple")
    return score
