"""Getting loose: breaking free of a holder, and being untied."""

from collections.abc import Iterator

from grapple_fsm.engine.events import Moved
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.games.gurps.events import EscapeSpent
from grapple_fsm.games.gurps.grips import adjust_grip, bonds_on, end, grips_by, grips_on, is_held_in
from grapple_fsm.games.gurps.hands import counted, free_hands
from grapple_fsm.games.gurps.moves import BreakFree, Untie
from grapple_fsm.games.gurps.rolls import quick_contest
from grapple_fsm.games.gurps.scores import trained_strength
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple, Scene
from grapple_fsm.games.gurps.turn import declare

_SECONDS_BETWEEN_ATTEMPTS = 10
_HOLDS = {"pinned": "pin", "locked": "arm lock", "choked": "choke", "grappled": "grip"}


def check_break_free(fight: Fight, move: BreakFree) -> Iterator[Objection]:
    mover = fight.fighters[move.by]
    if fight.time < (mover.next_escape or 0) and is_held_in(fight, move.by, "pinned"):
        again = f"{move.by} is pinned, and cannot try again before second {mover.next_escape}"
        yield Objection("break_free", f"{again}. Until then, `pass`.")
    if move.to is not None and not fight.within(1, mover.hex, move.to):
        step = "Breaking free allows a step of one yard"
        yield Objection("break_free", f"{step}. Pick a hex beside {list(mover.hex)}.")


def break_free(scene: Scene, move: BreakFree) -> None:
    fight, name = scene.fight, move.by
    mover, holder = fight.fighters[name], fight.fighters[move.foe]
    grips = grips_by(fight, holder.name, name)
    worst = next(state for state in _HOLDS if any(grip.state == state for grip in grips))
    declare(scene, f"{name} tries to break free of {holder.name}'s {_HOLDS[worst]}")
    ours, theirs = _escape_score(fight, mover, grips), _hold_score(fight, holder, grips)
    contest = quick_contest(scene, (mover, ours), (holder, theirs))
    again = ""
    if is_held_in(fight, name, "pinned"):
        next_escape = fight.time + _SECONDS_BETWEEN_ATTEMPTS
        scene.emit(EscapeSpent(name, next_escape))
        again = f", and may try again in second {next_escape}"
    if contest.won:
        end(scene, grips, "break_free")
        if move.to and (grips_on(scene.fight, name) or grips_by(scene.fight, name)):
            scene.note(f"{name} is still in another grip, and cannot step away.", "break_free")
        elif move.to:
            scene.emit(Moved(name, move.to))
        return
    scene.note(f"{name} stays {worst}{again}.", "break_free")
    for grip in grips:
        if contest.lost and grip.state == "locked":
            adjust_grip(scene, grip, "lost_attempts", grip.lost_attempts + 1)


def check_untie(fight: Fight, move: Untie) -> Iterator[Objection]:
    if move.by == GM:
        return
    mover = fight.fighters[move.by]
    if not fight.within(1, mover.hex, fight.fighters[move.foe].hex):
        yield Objection("bind", f"{move.foe} is out of reach. Move to within one yard first.")
    if not free_hands(fight, mover):
        yield Objection("bind", f"{move.by} has no free hand for the knots. Free one first.")


def untie(scene: Scene, move: Untie) -> None:
    declare(scene, f"{'The game master' if move.by == GM else move.by} unties {move.foe}")
    end(scene, bonds_on(scene.fight, move.foe), "untie")


def _strength_of_arms(fight: Fight, fighter: Fighter) -> Score:
    score = trained_strength(fight, fighter, sumo=True)
    return score.plus(2 * max(0, fighter.arms - 2), "extra arms", "break_free")


def _escape_score(fight: Fight, mover: Fighter, grips: list[Grapple]) -> Score:
    lock = max(grips, key=lambda grip: grip.lost_attempts)
    score, lost = _strength_of_arms(fight, mover), lock.lost_attempts
    return score.plus(
        -lost,
        "lost attempts" if lost > 1 else "lost attempt",
        "break_free",
        (*lock.key, "lost_attempts"),
    )


def _hold_score(fight: Fight, holder: Fighter, grips: list[Grapple]) -> Score:
    house, score = fight.house_rules, _strength_of_arms(fight, holder)
    hands = sum(grip.hands for grip in grips)
    with_hands = counted(hands, "hand")
    by_state = {"choke_hold" if grip.choke_hold else grip.state: grip for grip in grips}
    pin, lock, choke_hold = (by_state.get(each) for each in ("pinned", "locked", "choke_hold"))
    if pin:
        bonus = 10 if hands >= 2 else 5
        score = score.plus(bonus, f"pin with {with_hands}", "break_free", (*pin.key, "state"))
    elif hands >= 2 and not (lock and house.lock_bonus == "replaces"):
        score = score.plus(5, with_hands, "break_free", (*grips[-1].key, "hands"))
    if lock:
        score = score.plus(4, "arm lock", "break_free", (*lock.key, "state"))
    if choke_hold and house.choke_hold_bonus == "stacks":
        score = score.plus(5, "choke hold", "break_free", (*choke_hold.key, "choke_hold"))
    return score.plus(-4 * holder.stunned, "stunned", "break_free", (holder.name, "conditions"))
