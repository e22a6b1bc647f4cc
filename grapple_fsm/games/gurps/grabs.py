"""The attacks that take hold: grapple, choke hold and arm lock."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score, best_of
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.attack_roll import check_attack, make_attack
from grapple_fsm.games.gurps.body import ARMS, Location, penalty_to_strike, spoken
from grapple_fsm.games.gurps.grips import grapple_at, grips_by, require_transition
from grapple_fsm.games.gurps.hands import free_hands, hands_gripping, need_hands
from grapple_fsm.games.gurps.moves import ArmLock, Attack, ChokeHold, Grab
from grapple_fsm.games.gurps.scores import GRAPPLING_SKILLS, dx_or, known, level
from grapple_fsm.games.gurps.state import Fight, Fighter, PendingAttack, Scene
from grapple_fsm.games.gurps.turn import declare


def check_grapple(fight: Fight, move: Grab) -> Iterator[Objection]:
    hands = _hands(fight, move)
    if not hands:
        raise Refused("grapple", "A grapple takes at least one hand. Raise `hands`.")
    grip = grapple_at(fight, move.by, move.foe, move.at)
    require_transition(grip, "grapple", "grapple", "Follow it up, or grip another part with `at`.")
    yield from need_hands(fight, fight.fighters[move.by], hands, "grapple")
    yield from check_attack(fight, move, _grapple_score(fight, move, hands))


def grapple(scene: Scene, move: Grab) -> None:
    hands = _hands(scene.fight, move)
    declare(scene, f"{move.by} tries to grapple {move.foe}'s {spoken(move.at)}")
    attack = PendingAttack(by=move.by, do="grapple", target=move.foe, at=move.at, hands=hands)
    make_attack(scene, move, _grapple_score(scene.fight, move, hands), attack)


def check_choke_hold(fight: Fight, move: ChokeHold) -> Iterator[Objection]:
    mover, grip = fight.fighters[move.by], grapple_at(fight, move.by, move.foe, "neck")
    yield from _need_training(mover, move)
    require_transition(grip, "choke_hold", "choke_hold", "To change it, `ease` it first.")
    yield from need_hands(fight, mover, 2 - grip.hands, "choke_hold")
    if move.from_ not in ("behind", "unseen"):
        behind = "A choke hold goes on from behind"
        yield Objection("choke_hold", f"{behind}. From the {move.from_}, grapple the neck instead.")
    yield from check_attack(fight, move, _choke_hold_score(mover))


def choke_hold(scene: Scene, move: ChokeHold) -> None:
    declare(scene, f"{move.by} tries a choke hold on {move.foe}")
    attack = PendingAttack(by=move.by, do="choke_hold", target=move.foe, at="neck")
    make_attack(scene, move, _choke_hold_score(scene.fight.fighters[move.by]), attack)


def check_arm_lock(fight: Fight, move: ArmLock) -> Iterator[Objection]:
    mover, foe = fight.fighters[move.by], move.foe
    if move.at not in ARMS:
        raise Refused("arm_lock", "Only an arm can be locked. Use `at: left_arm` or `right_arm`.")
    yield from _need_training(mover, move)
    grip = grapple_at(fight, move.by, foe, move.at)
    require_transition(grip, "arm_lock", "arm_lock", "Only a plain grip can become a lock.")
    yield from need_hands(fight, mover, 2 - hands_gripping(fight, move.by, foe), "arm_lock")
    if foe not in mover.parried and all(each.new for each in grips_by(fight, move.by, foe)):
        advice = f"Grapple {foe} a turn earlier, or parry with Judo or Wrestling and two free hands"
        yield Objection("arm_lock", f"{move.by} has no opening for an arm lock. {advice}.")
    yield from check_attack(fight, move, _arm_lock_score(mover))


def arm_lock(scene: Scene, move: ArmLock) -> None:
    arm: Location = "left_arm" if move.at == "left_arm" else "right_arm"
    declare(scene, f"{move.by} tries to lock {move.foe}'s {spoken(arm)}")
    attack = PendingAttack(by=move.by, do="arm_lock", target=move.foe, at=arm)
    make_attack(scene, move, _arm_lock_score(scene.fight.fighters[move.by]), attack)


def _hands(fight: Fight, move: Grab) -> int:
    if move.hands is not None:
        return move.hands
    return min(2, free_hands(fight, fight.fighters[move.by])) or 1


def _grapple_score(fight: Fight, move: Grab, hands: int) -> Score:
    mover, foe = fight.fighters[move.by], fight.fighters[move.foe]
    full = penalty_to_strike(move.at)
    kindly = fight.house_rules.location_rounding == "for_attacker"
    half = -(-full // 2) if kindly else full // 2
    return (
        dx_or(mover, GRAPPLING_SKILLS)
        .plus(half, spoken(move.at), "grapple")
        .plus(max(0, mover.sm - foe.sm), "larger", "grapple")
        .plus(2 * max(0, hands - 2), "extra hands", "grapple")
    )


def _need_training(mover: Fighter, move: Attack) -> Iterator[Objection]:
    if mover.skills.keys().isdisjoint(("judo", "wrestling", move.do)):
        lacks = f"{mover.name} lacks Judo, Wrestling and the {spoken(move.do).title()} technique"
        yield Objection(move.rule, f"{lacks}. Try a plain `grapple`.")


# DX stands in for a skill that the game master has waived.


def _choke_hold_score(mover: Fighter) -> Score:
    if "choke_hold" in mover.skills:
        return level(mover, "choke_hold")
    defaults = [
        level(mover, skill).plus(penalty, "choke hold", "choke_hold")
        for skill, penalty in (("judo", -2), ("wrestling", -3))
        if skill in mover.skills
    ]
    return (
        best_of(*defaults) if defaults else level(mover, "dx").plus(-3, "choke hold", "choke_hold")
    )


def _arm_lock_score(mover: Fighter) -> Score:
    skills = known(mover, ("arm_lock",)) or known(mover, ("judo", "wrestling"))
    return best_of(*skills) if skills else level(mover, "dx")
