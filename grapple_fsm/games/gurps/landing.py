"""What an attack does once it has hit and was not stopped."""

from grapple_fsm.games.gurps.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.grips import end, grapple_at, grips_by, is_held_in, shift
from grapple_fsm.games.gurps.hands import free_hands, hands_gripping, spare_hands
from grapple_fsm.games.gurps.injury import hurt
from grapple_fsm.games.gurps.machine import MACHINE
from grapple_fsm.games.gurps.state import Fight, PendingAttack, Scene
from grapple_fsm.games.gurps.weapons import damage_notation


def why_defenceless(fight: Fight, attack: PendingAttack) -> str | None:
    """Why no defence is owed against a hit, if none is."""
    foe = fight.fighters[attack.target]
    if foe.out:
        return f"{foe.name} is {'dead' if foe.dead else 'unconscious'}"
    if attack.from_ == "unseen":
        return f"{foe.name} does not see it coming"
    if foe.all_out:
        return f"{foe.name} went all-out"
    for state in ("pinned", "bound"):
        if is_held_in(fight, foe.name, state):
            return f"{foe.name} is {state}"
    return None


def can_land(fight: Fight, attack: PendingAttack) -> bool:
    """Whether the attacker is still able to carry it through."""
    attacker = fight.fighters[attack.by]
    if attacker.out:
        return False
    if attack.do == "attack":
        return damage_notation(attacker, attack.with_ or "punch") is not None
    grip = grapple_at(fight, attack.by, attack.target, attack.at)
    reused = (
        hands_gripping(fight, attack.by, attack.target) if attack.do == "arm_lock" else grip.hands
    )
    enough = spare_hands(fight, attacker) + reused >= attack.hands
    return enough and MACHINE.allows(grip.state, attack.do)


def land(scene: Scene, attack: PendingAttack) -> None:
    if attack.do == "attack":
        _land_blow(scene, attack)
    else:
        _land_grip(scene, attack)


def _land_blow(scene: Scene, attack: PendingAttack) -> None:
    attacker = scene.fight.fighters[attack.by]
    notation = damage_notation(attacker, attack.with_ or "punch")
    assert notation is not None
    damage = damage_of(attacker, notation)
    rolled = roll_damage(scene, attack.by, damage, strong=attack.strong)
    hurt(scene, attack.target, attack.at, rolled, damage.type)


def _land_grip(scene: Scene, attack: PendingAttack) -> None:
    fight = scene.fight
    grip = grapple_at(fight, attack.by, attack.target, attack.at)
    if attack.do == "arm_lock" and grip.hands + free_hands(fight, fight.fighters[attack.by]) < 2:
        others = [each for each in grips_by(fight, attack.by, attack.target) if each != grip]
        end(scene, others, "release")
    turn_goes_on = fight.open_turn is not None and attack.interrupts is None
    new = grip.new or (grip.state == "free" and turn_goes_on)
    shift(scene, grip, attack.do, hands=attack.hands, new=new)
