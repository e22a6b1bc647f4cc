"""The follow-ups that hurt: choke, lock damage and twist."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score, best_of
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.body import NECK_AND_HEAD
from grapple_fsm.games.gurps.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.follow_ups import need_earlier, sides
from grapple_fsm.games.gurps.grips import described, grip_of, require_transition, shift
from grapple_fsm.games.gurps.injury import hurt
from grapple_fsm.games.gurps.moves import Choke, LockDamage, OnGrip, Twist
from grapple_fsm.games.gurps.rolls import quick_contest
from grapple_fsm.games.gurps.scores import hampered, known, level, toughness, trained_strength
from grapple_fsm.games.gurps.state import Fight, Scene
from grapple_fsm.games.gurps.turn import declare


def check_choke(fight: Fight, move: Choke) -> Iterator[Objection]:
    grip, (mover, foe) = grip_of(fight, move), sides(fight, move)
    by_the_neck = f"Grapple {foe.name}'s neck first."
    if grip.at not in ("neck", "torso"):
        raise Refused("choke", f"A grip on {described(grip)} cannot choke. {by_the_neck}")
    if grip.state != "choked":
        require_transition(grip, "choke", "choke", "Choke with a second grip, or `ease` this one.")
    if grip.at == "torso" and foe.sm >= mover.sm:
        yield Objection("choke", f"Only a smaller foe's torso can be squeezed. {by_the_neck}")
    yield from need_earlier(grip, move)


def choke(scene: Scene, move: Choke) -> None:
    grip, mover = grip_of(scene.fight, move), scene.fight.fighters[move.by]
    declare(scene, f"{move.by} squeezes {described(grip)}")
    on_torso = grip.at == "torso" and "constriction" not in mover.traits
    score = (
        trained_strength(scene.fight, mover)
        .plus(-5 * (grip.hands == 1), "one hand", "choke", (*grip.key, "hands"))
        .plus(2 * max(0, grip.hands - 2), "extra hands", "choke", (*grip.key, "hands"))
        .plus(-5 * on_torso, "torso", "choke")
        .plus(3 * grip.choke_hold, "choke hold", "choke", (*grip.key, "choke_hold"))
    )
    margin = _overpower(scene, move, score)
    if margin and hurt(scene, move.foe, grip.at, margin) and grip.state != "choked":
        shift(scene, grip, "choke")


def check_lock_damage(fight: Fight, move: LockDamage) -> Iterator[Objection]:
    grip, turn = grip_of(fight, move), fight.open_turn_of(move.by)
    if grip.state != "locked":
        raise Refused("lock_damage", f"{described(grip)} is not in a lock. Try `arm_lock` first.")
    yield from need_earlier(grip, move)
    if turn and turn.lock_damaged:
        yield Objection("lock_damage", f"{move.by} has done that this turn. Choose a maneuver.")


def lock_damage(scene: Scene, move: LockDamage) -> None:
    fight, mover = scene.fight, scene.fight.fighters[move.by]
    grip = grip_of(fight, move)
    declare(scene, f"{move.by} bears down on {described(grip)}")
    skills = [
        hampered(fight, mover, each) for each in known(mover, ("arm_lock", "judo", "wrestling"))
    ]
    if margin := _overpower(scene, move, best_of(*skills, trained_strength(fight, mover))):
        hurt(scene, move.foe, grip.at, margin, lock=True)


def check_twist(fight: Fight, move: Twist) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    if grip.at == "torso":
        yield Objection("twist", f"A torso cannot be twisted. Grapple {move.foe}'s neck or a limb.")
    yield from need_earlier(grip, move)


def twist(scene: Scene, move: Twist) -> None:
    grip, mover = grip_of(scene.fight, move), scene.fight.fighters[move.by]
    snaps = grip.at in NECK_AND_HEAD
    doing = f"snap {move.foe}'s neck" if snaps else f"wrench {described(grip)}"
    declare(scene, f"{move.by} tries to {doing}")
    if snaps and "neck_snap" in mover.skills:
        score = level(mover, "neck_snap")
    else:
        score = trained_strength(scene.fight, mover).plus(-4, "twist", "twist")
    if _overpower(scene, move, score):
        damage = roll_damage(scene, move.by, damage_of(mover, "sw cr"))
        hurt(scene, move.foe, "neck" if snaps else grip.at, damage)


def _overpower(scene: Scene, move: OnGrip, score: Score) -> Score | None:
    """A Quick Contest against the foe's ST or HT. Returns the margin of a win."""
    mover, foe = sides(scene.fight, move)
    contest = quick_contest(scene, (mover, score), (foe, toughness(scene.fight, foe)))
    if contest.won:
        return Score.of(contest.margin, "margin", move.rule)
    scene.note(f"{foe.name} takes no harm.", move.rule)
    return None
