"""Whose turn it is, and what happens as a turn starts and ends."""

from collections.abc import Iterator

from grapple_fsm.engine.events import TurnPassed
from grapple_fsm.engine.moves import Move, Other
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.engine.table import free_turn
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.conditions import expire, suffer
from grapple_fsm.games.gurps.events import ConditionsChanged, TurnProgressed
from grapple_fsm.games.gurps.grips import adjust_grip, suffocating
from grapple_fsm.games.gurps.moves import FOLLOW_UP_MANEUVERS, Attack, Defend, Pass
from grapple_fsm.games.gurps.rolls import success_roll
from grapple_fsm.games.gurps.scores import health, tires
from grapple_fsm.games.gurps.state import Fight, Fighter, Scene
from grapple_fsm.games.gurps.suffocation import catch_up, choked_on_turn_of, suffocate


class TurnSpent(Exception):
    """The mover passed out as the turn began, so the declared move is not made."""


def check_able(fight: Fight, move: Move) -> None:
    """What no waiver gets round: an owed defence, and a fighter who is out."""
    if attack := fight.attack:
        if not (isinstance(move, Defend) and move.by == attack.target):
            first = f"{attack.target} must first `defend` against {attack.by}"
            raise Refused("turn", f"{first}, if only `with: none`.")
    elif isinstance(move, Defend):
        raise Refused("turn", f"{move.by} has nothing to defend against. {_whose(fight)}")
    elif (mover := fight.fighters[move.by]).out:
        state = "dead" if mover.dead else "unconscious"
        raise Refused("turn", f"{move.by} is {state} and cannot act. {_whose(fight)}")


def check_turn(fight: Fight, move: Move) -> Iterator[Objection]:
    if move.by != fight.turn:
        yield Objection("turn", f"{move.by} must wait. {_whose(fight)}")
    if isinstance(move, Pass):
        return
    if fight.fighters[move.by].stunned:
        yield Objection("turn", f"{move.by} is stunned, and can only `pass` to try to recover.")
    turn = fight.open_turn_of(move.by)
    if turn and turn.second_attack and not isinstance(move, Attack):
        if turn.rapid_strike:
            yield Objection("turn", f"{move.by} must make the second attack now, or `pass`.")
        elif not isinstance(move, FOLLOW_UP_MANEUVERS):
            choice = "a second attack or a follow-up now, or `pass`"
            yield Objection("turn", f"{move.by} must make {choice}.")


def declare(scene: Scene, text: str) -> None:
    """Say what the mover tries. On a turn's first move, they must then stay conscious to do it."""
    scene.declare(text)
    fight, name = scene.fight, scene.move.by
    if fight.open_turn is None and fight.turn == name and not _stays_conscious(scene, name):
        suffer(scene, name, "unconscious")
        raise TurnSpent


def pass_turn(scene: Scene, move: Pass) -> None:
    fighter, turn = scene.fight.fighters[move.by], scene.fight.open_turn_of(move.by)
    doing = "forgoes the second attack" if turn and turn.second_attack else "does nothing"
    declare(scene, f"{move.by} {'tries to recover from stun' if fighter.stunned else doing}")
    if not fighter.stunned:
        return
    if success_roll(scene, move.by, "recover", health(fighter), "turn").won:
        rest = tuple(each for each in fighter.conditions if each != "stunned")
        scene.emit(ConditionsChanged(move.by, None, "stunned", rest))
    else:
        scene.note(f"{move.by} stays stunned.", "turn")


def other(scene: Scene, move: Other) -> None:
    declare(scene, f"{move.by} does something else: {move.note}")


def starts_free_turn(fight: Fight, move: Move) -> bool:
    if fight.turns != "free" or fight.attack:
        return False
    return fight.open_turn_of(move.by) is None or move.time not in (None, fight.time)


def start_free_turn(scene: Scene, move: Move) -> None:
    before = scene.fight
    if before.open_turn and before.turn:
        close_turn(scene, before.turn)
    scene.emit(free_turn(before, move))
    if scene.fight.time != before.time:
        catch_up(scene, before.time)
    if before.first_turn:
        scene.emit(TurnProgressed(None))
    _start_turn(scene, move.by, choking=not before.first_turn)


def set_clock(scene: Scene, time: int) -> None:
    """With free turns, set the time from a move that starts nobody's turn."""
    scene.emit(TurnPassed(scene.fight.turn, scene.fight.owed, time, ()))


def close_turn(scene: Scene, name: str) -> None:
    """End what lasts until the end of a fighter's turn."""
    expire(scene, name, "shock", "shock_carry", "parried")
    for grip in scene.fight.grapples:
        if grip.new:
            adjust_grip(scene, grip, "new", False)
    if scene.fight.open_turn:
        scene.emit(TurnProgressed(None))


def hand_on(scene: Scene, actor: str | None, *, over: bool) -> None:
    """Say who moves next. It was `actor`'s turn, which may be `over`."""
    fight = scene.fight
    if fight.attack:
        _announce(scene, fight.attack.target, "defend")
    elif actor is None:
        next_turn(scene, len(fight.order))
    elif over or fight.fighters[actor].out:
        if not over:
            close_turn(scene, actor)
        next_turn(scene, fight.order.index(actor) + 1)
    else:
        _announce(scene, actor)


def next_turn(scene: Scene, place: int) -> None:
    """Start turns from this place in the order, until one is of a fighter who can act."""
    order, time = scene.fight.order, scene.fight.time
    if scene.fight.turns == "free":
        _announce(scene, first_able(scene.fight.fighters, (*order[place:], *order[:place])))
        return
    while first_able(scene.fight.fighters, order):
        if place == len(order):
            place, time = 0, time + 1
        name = order[place]
        if time != scene.fight.time or not scene.fight.fighters[name].out:
            scene.pass_turn(name, None, time)
        _start_turn(scene, name)
        if not scene.fight.fighters[name].out:
            return
        close_turn(scene, name)
        place += 1
    _announce(scene, None)


def first_able(fighters: dict[str, Fighter], order: tuple[str, ...]) -> str | None:
    for name in order:
        if not fighters[name].out:
            return name
    return None


def _start_turn(scene: Scene, name: str, *, choking: bool = True) -> None:
    fighter, now = scene.fight.fighters[name], scene.fight.time
    if fighter.all_out:
        expire(scene, name, "all_out")
    if fighter.next_escape and fighter.next_escape <= now:
        expire(scene, name, "next_escape")
    if fighter.last_choked and fighter.last_choked < now and not fighter.airless:
        expire(scene, name, "last_choked")
    for victim in choked_on_turn_of(scene.fight, name) if choking else ():
        suffocate(scene, victim)


def _stays_conscious(scene: Scene, name: str) -> bool:
    fighter = scene.fight.fighters[name]
    if fighter.hp_left <= 0 and not isinstance(scene.move, Pass):
        multiples = -fighter.hp_left // fighter.hp
        score = health(fighter).plus(-multiples, f"at −{multiples}×HP", "injury", (name, "hp_lost"))
        if success_roll(scene, name, "consciousness", score, "injury", "gate").lost:
            return False
    if fighter.fp_left <= 0 and tires(fighter) and suffocating(scene.fight, fighter):
        will = Score.of(fighter.will, "Will", "fighter")
        return success_roll(scene, name, "will", will, "suffocation", "gate").won
    return True


def _announce(scene: Scene, name: str | None, owed: str | None = None) -> None:
    if (scene.fight.turn, scene.fight.owed) != (name, owed):
        scene.pass_turn(name, owed)


def _whose(fight: Fight) -> str:
    if fight.turn is None:
        return "Nobody can act until the game master revives someone or brings someone in."
    return f"It is {fight.turn}'s turn."
