"""What a parry that succeeds can lead to: a lock, a throw, or a wound."""

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.attack import move_of, turn_goes_on
from grapple_fsm.games.gurps.mechanics.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.model.body import Location, Part
from grapple_fsm.games.gurps.model.passing_events import OpeningsChanged, ThrowableChanged
from grapple_fsm.games.gurps.model.state import Fighter, PendingAttack, Scene

_WOUNDED: dict[Part | None, Location] = {"leg": "right_leg", "mouth": "face", "head": "face"}


def throwable(fighter: Fighter) -> tuple[str, ...]:
    """Whom the fighter has parried with Judo."""
    if fighter.throwable is not None:
        return fighter.throwable
    judo, wrestling = fighter.skills.get("judo"), fighter.skills.get("wrestling", 0)
    return fighter.parried if judo is not None and judo // 2 >= wrestling // 2 else ()


def lay_open(scene: Scene, name: str, attacker: str, skill: str, hands: int) -> None:
    """After a barehanded parry with this skill and so many free hands."""
    before = scene.fight.fighters[name]
    if skill in ("judo", "wrestling") and hands >= 2 and attacker not in before.parried:
        scene.emit(OpeningsChanged(name, (*before.parried, attacker)))
        scene.note(f"{name} may try an arm lock on {attacker} next turn.", "arm_lock")
    opened = [attacker] if skill == "judo" else []
    foes = tuple(dict.fromkeys([*throwable(before), *opened]))
    if foes != throwable(scene.fight.fighters[name]):
        scene.emit(ThrowableChanged(name, foes))
    # Older logs have no such note, and an audit compares notes too.
    if skill == "judo" and scene.fight.full:
        scene.note(f"{name} may try to throw {attacker} next turn.", "judo_throw")


def wound_attacker(scene: Scene, name: str, item: str, pending: PendingAttack) -> None:
    """After a weapon has parried an unarmed attack (B376)."""
    fight, attack = scene.fight, move_of(pending)
    defender, training = fight.fighters[name], attack.training(fight)
    weapon = defender.items[item]
    skills = training.rolled(fight, fight.fighters[attack.by]) if training else []
    trained = "judo" in skills or "karate" in skills
    score = Score.of(weapon.skill or 0, item, "attack").modified(
        fight, "defend.strike_trained", "trained attacker", trained
    )
    if success_roll(scene, name, "attack", score, "defend", "aftermath").lost:
        scene.note(f"The {item} does not wound {attack.by}.", "defend")
        return
    damage = damage_of(defender, str(weapon.damage))
    at = _WOUNDED.get(attack.part(fight), "right_arm")
    own_turn = turn_goes_on(scene, pending)
    hurt(scene, attack.by, at, roll_damage(scene, name, damage), damage.type, in_own_turn=own_turn)
