"""Whose turn it is, and what happens as a turn starts and ends."""

from grapple_fsm.engine import Move, Objection, Objections, Refused, Score
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.conditions import expire
from grapple_fsm.games.gurps.mechanics.grips import adjust_grip, grips_by, suffocating
from grapple_fsm.games.gurps.mechanics.injury import shock
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import health, tires
from grapple_fsm.games.gurps.mechanics.suffocation import catch_up, choked_on_turn_of, suffocate
from grapple_fsm.games.gurps.model.events import TurnProgressed
from grapple_fsm.games.gurps.model.passing_events import BehindChanged, Evaluated, Feinted
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene

_UNTIL_TURN_ENDS = (
    "shock",
    "shock_carry",
    "parried",
    "throwable",
    "groin_shock",
    "groin_carry",
    "shock_due",
)
_FOR_NEXT_TURN = {"evaluate": Evaluated, "feint": Feinted}


def check_able(fight: Fight, move: Move) -> None:
    """What no waiver gets round: an owed defence, and a fighter who is out."""
    if attack := fight.attack:
        if not (move.defends and move.by == attack.target):
            first = f"{attack.target} must first `defend` against {attack.by}"
            raise Refused("turn", f"{first}, if only `with: none`.")
    elif move.defends:
        raise Refused("turn", f"{move.by} has nothing to defend against. {_whose(fight)}")
    elif (mover := fight.fighters[move.by]).out:
        state = "dead" if mover.dead else "unconscious"
        raise Refused("turn", f"{move.by} is {state} and cannot act. {_whose(fight)}")


def check_turn(fight: Fight, move: Action) -> Objections:
    if move.by != fight.turn:
        yield Objection("turn", f"{move.by} must wait. {_whose(fight)}")
    if move.idle:
        return
    if fight.fighters[move.by].stunned:
        yield Objection("turn", f"{move.by} is stunned, and can only `pass` to try to recover.")
    turn = fight.open_turn_of(move.by)
    if turn and turn.second_attack and not move.is_attack:
        if turn.rapid_strike:
            yield Objection("turn", f"{move.by} must make the second attack now, or `pass`.")
        elif not move.is_follow_up:
            choice = "a second attack or a follow-up now, or `pass`"
            yield Objection("turn", f"{move.by} must make {choice}.")


def starts_free_turn(fight: Fight, move: Move) -> bool:
    if fight.turns != "free" or fight.attack:
        return False
    return fight.open_turn_of(move.by) is None or move.time not in (None, fight.time)


def start_free_turn(scene: Scene, move: Move) -> None:
    before = scene.fight
    if before.open_turn and before.turn:
        close_turn(scene, before.turn)
    scene.start_free_turn(int(move.by in before.acted))
    if scene.fight.time != before.time:
        catch_up(scene, before.time)
    if before.first_turn:
        scene.emit(TurnProgressed(None))
    _start_turn(scene, move.by, choking=not before.first_turn)


def close_turn(scene: Scene, name: str) -> None:
    """End what lasts until the end of a fighter's turn."""
    fighter = scene.fight.fighters[name]
    expire(scene, name, *_UNTIL_TURN_ENDS)
    if fighter.evaluate or fighter.feint:
        # What this very move earned is for the next turn.
        earned = {type(each) for each in scene.events}
        expire(scene, name, *(key for key, kind in _FOR_NEXT_TURN.items() if kind not in earned))
    if fighter.shock_due and not fighter.out:
        shock(scene, name, fighter.shock_due)
    for other in scene.fight.fighters.values():
        if name in other.evaded:
            scene.emit(BehindChanged(other.name, other.behind, without(name, other.evaded)))
        elif name in other.behind and not grips_by(scene.fight, other.name, name):
            scene.emit(BehindChanged(other.name, without(name, other.behind), other.evaded))
            scene.note(f"{name} has turned to face {other.name}.", "maneuver")
    for grip in scene.fight.grapples:
        if grip.new:
            adjust_grip(scene, grip, "new", False)
    if scene.fight.open_turn:
        scene.emit(TurnProgressed(None))


def end_guard(scene: Scene, name: str) -> None:
    """End what lasts until a fighter's next turn starts."""
    fighter = scene.fight.fighters[name]
    if fighter.all_out or fighter.defences or fighter.committed or fighter.all_out_defense:
        expire(scene, name, "all_out", "committed", "all_out_defense", "defences")
    for grip in scene.fight.grapples:
        if grip.pain and grip.holder == name:
            adjust_grip(scene, grip, "pain", 0)


def without(name: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)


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
    end_guard(scene, name)
    if fighter.next_escape and fighter.next_escape <= now:
        expire(scene, name, "next_escape")
    if fighter.last_choked and fighter.last_choked < now and not fighter.airless:
        expire(scene, name, "last_choked")
    for victim in choked_on_turn_of(scene.fight, name) if choking else ():
        suffocate(scene, victim)


def roll_to_stay_conscious(scene: Scene, move: Action) -> bool:
    """What a turn's first move must pass at 0 HP or FP."""
    name, fighter = move.by, scene.fight.fighters[move.by]
    if fighter.hp_left <= 0 and not move.idle:
        multiples = -fighter.hp_left // fighter.hp
        label, cause = f"at −{multiples}×HP", (name, "hp_lost")
        score = health(fighter).modified(
            scene.fight, "injury.consciousness", label, multiples, cause
        )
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
