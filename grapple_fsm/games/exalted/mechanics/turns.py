"""Ticks: whose move it is, what an action costs, and when a clinch comes up."""

from grapple_fsm.engine import GM, Objection, Objections, Refused
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.model.events import Acted, ClinchCameUp
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene

_OWED_MOVES = {"defend": "`defend`", "struggle": "`struggle`", "option": "an option"}


def check_turn(fight: Fight, move: Action) -> Objections:
    name = move.by
    if move.any_moment:
        return
    if move.defends:
        if not fight.is_owed(name, "defend"):
            raise Refused("turn", f"No attack is waiting for {name}'s defence. {_instead(fight)}")
    elif fight.pending_attack:
        raise Refused("turn", f"An attack is waiting for its defence. {_instead(fight)}")
    elif move.rolls_for_control:
        yield from _check_struggle_is_due(fight, name)
    elif move.is_option(fight):
        if not fight.is_owed(name, "option"):
            refusal = f"{name} has not won an option in a clinch. {_instead(fight)}"
            if not fight.clinch_held_by(name):
                raise Refused("turn", refusal)
            yield Objection("turn", refusal)
    else:
        yield from _check_may_act(fight, move)


def _check_struggle_is_due(fight: Fight, name: str) -> Objections:
    clinch = fight.clinch_of(name)
    if clinch is None or clinch.held != name:
        refusal = f"`struggle` is for the fighter held in a clinch, which {name} is not."
        raise Refused("turn", f"{refusal} {_instead(fight)}")
    if not roll_is_due(fight, clinch):
        yield Objection("turn", f"{name} does not owe a control roll now. {_instead(fight)}")


def roll_is_due(fight: Fight, clinch: Grapple) -> bool:
    """With free turns the caller may bring a clinch up early, unless a move is owed."""
    return fight.is_owed(clinch.held, "struggle") or (fight.turns == "free" and not fight.owed)


def _check_may_act(fight: Fight, move: Action) -> Objections:
    name = move.by
    fighter = fight.fighters[name]
    if fighter.incapacitated:
        condition = "dead" if fighter.dead else "incapacitated"
        raise Refused("turn", f"{name} is {condition} and takes no actions. {_instead(fight)}")
    if not fight.is_free(name):
        condition = "bound" if fight.bonds_of(name) else "in a clinch"
        refusal = f"{name} is {condition} and takes no actions. {_instead(fight)}"
        if move.enters_clinch:
            raise Refused("turn", refusal)
        yield Objection("turn", refusal)
    elif fight.owed or (fight.turns == "ordered" and fight.turn != name):
        yield Objection("turn", f"{name} cannot act yet. {_instead(fight)}")


def _instead(fight: Fight) -> str:
    if fight.turn is None:
        return "Nobody can act until the game master steps in."
    if fight.owed:
        return f"{fight.turn} owes {_OWED_MOVES[fight.owed]}."
    if fight.turns == "ordered":
        return f"{fight.turn} is next, on tick {fight.time}."
    return "Send an action by a free fighter, or a held fighter's `struggle`."


def keep_free_time(scene: Scene, move: Action) -> None:
    """Set the clock under free turns. A second turn comes on the tick that the first one set."""
    fight, name = scene.fight, move.by
    if name == GM or move.defends or move.any_moment or move.is_option(fight):
        if move.time is not None and move.time != fight.time:
            scene.set_clock(move.time)
        return
    # A move and the action after it are one turn.
    if move.time is None and fight.fighters[name].moved and fight.acted[-1:] == (name,):
        return
    # A clinch takes its turns as one, whichever of its members had the last.
    clinch = fight.clinch_of(name)
    due, side = (clinch.tick, clinch.members) if clinch else (fight.fighters[name].tick, (name,))
    # An owed struggle is made on the tick that it came up on.
    later = any(each in fight.acted for each in side) and not fight.is_owed(name, "struggle")
    scene.start_free_turn(max(1, due - fight.time) if later else 0)


def act(scene: Scene, speed: int, dv_penalty: int = 0) -> None:
    scene.emit(Acted(scene.move.by, scene.fight.time + speed, dv_penalty))


def come_up(scene: Scene, clinch: Grapple) -> None:
    scene.emit(ClinchCameUp(clinch.key, clinch.members))


def pass_turn(scene: Scene) -> None:
    """Name whoever owes a move, or else run the clock on to whoever is next."""
    fight = scene.fight
    if owing := _owing(fight):
        scene.pass_turn(*owing)
        return
    tick, upcoming = _upcoming(fight)
    if fight.turns == "free" and tick > fight.time:
        # Only the caller runs the clock, so this is a suggestion.
        scene.pass_turn(upcoming.held if isinstance(upcoming, Grapple) else upcoming)
    elif isinstance(upcoming, Grapple):
        come_up(scene, upcoming)
        scene.pass_turn(upcoming.held, "struggle", tick)
    else:
        scene.pass_turn(upcoming, None, tick)


def _owing(fight: Fight) -> tuple[str, str] | None:
    if fight.pending_attack:
        return fight.pending_attack.target, "defend"
    for clinch in fight.grapples:
        if clinch.owed == "option":
            return clinch.holder, "option"
    for clinch in fight.grapples:
        if clinch.owed == "struggle":
            return clinch.held, "struggle"
    return None


def _upcoming(fight: Fight) -> tuple[int, Grapple | str | None]:
    """The clinch or free fighter with the lowest next tick, and the first in order on a tie."""
    busy: set[str] = set()
    ahead_of: dict[str, list[Grapple]] = {}
    for grapple in fight.grapples:
        if grapple.state == "bound":
            busy.add(grapple.held)
        else:
            busy.update(grapple.members)
            ahead_of.setdefault(grapple.attacker, []).append(grapple)
    now = fight.time
    queue: list[tuple[int, Grapple | str]] = []
    for name in fight.order:
        for clinch in ahead_of.get(name, ()):
            queue.append((clinch.tick, clinch))
        if name not in busy and not (fighter := fight.fighters[name]).incapacitated:
            queue.append((max(now, fighter.tick), name))
    # With free turns the clock can pass a clinch, which then goes ahead of everyone.
    tick, first = min(queue, key=lambda entry: entry[0]) if queue else (now, None)
    return max(now, tick), first
