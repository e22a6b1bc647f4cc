"""What an injury leads to: shock, crippling, knockdown and death."""

from typing import cast

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.conditions import gain, suffer
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import health
from grapple_fsm.games.gurps.mechanics.wounds import (
    least_crippling,
    limited,
    located,
    past_armour,
    to_cripple,
    wounding,
)
from grapple_fsm.games.gurps.model.body import LIMBS, Location, kind_of, spoken
from grapple_fsm.games.gurps.model.events import Injured, Shocked
from grapple_fsm.games.gurps.model.gear import DamageType
from grapple_fsm.games.gurps.model.passing_events import GroinShocked, ShockDelayed
from grapple_fsm.games.gurps.model.state import Fighter, Scene

# Where a lesser injury can knock down, and where a major wound does so more easily.
_TENDER = ("face", "skull", "vitals")
_WEAK_SPOTS = (*_TENDER, "groin")


def hurt(
    scene: Scene,
    name: str,
    at: str,
    damage: Score,
    kind: DamageType = "cr",
    *,
    lock: bool = False,
    in_own_turn: bool = False,
) -> bool:
    """Apply damage to a location. Returns whether any got through DR."""
    fight, victim = scene.fight, scene.fight.fighters[name]
    at = located(victim, cast(Location, at))
    wound = wounding(fight, past_armour(fight, victim, at, damage, lock), at, kind)
    injury = limited(fight, victim, at, wound)
    if len(injury.terms) > 1 or not injury.total:
        scene.reckon(name, f"injury to the {spoken(at)}", injury)
    if felt := injury.total:
        cripples = at in LIMBS and felt >= to_cripple(fight, victim, at)
        lose_hp(scene, name, felt, at)
        if cripples:
            suffer(scene, name, f"crippled:{at}")
    elif wound.total and lock:
        least = least_crippling(fight, victim, at)
        remains = f"The crippled {kind_of(at)} costs {name} no more HP, but the pain remains."
        scene.note(remains, "lock_damage")
        felt, cripples = min(wound.total, least), wound.total >= least
    else:
        return wound.total > 0
    if not scene.fight.fighters[name].out:
        if in_own_turn:
            scene.emit(ShockDelayed(name, victim.shock_due + felt))
        else:
            shock(scene, name, felt, groin=(at, kind) == ("groin", "cr"))
        _roll_knockdown(scene, name, at, felt, cripples)
    return True


def lose_hp(scene: Scene, name: str, injury: int, at: str | None = None) -> None:
    """Lose HP, and roll to stay alive at each multiple of HP below zero that this reaches."""
    fight, victim = scene.fight, scene.fight.fighters[name]
    wounds, left = victim.wounds, victim.hp_left - injury
    if at in LIMBS:
        wounds = {**wounds, at: wounds.get(at, 0) + injury}
    scene.emit(Injured(name, at, injury, left, victim.hp_lost + injury, wounds))
    if victim.dead or left > -victim.hp:
        return
    certain = fight.number("injury.certain_death")
    if left <= -certain * victim.hp:
        suffer(scene, name, "dead")
        return
    for _ in (n for n in range(1, certain) if left <= -n * victim.hp < victim.hp_left):
        roll = success_roll(scene, name, "death", health(victim), "injury", "aftermath")
        if roll.won:
            continue
        spared = fight.full and "mortally_wounded" not in victim.conditions
        if spared and -roll.margin <= fight.number("injury.mortal_wound"):
            gain(scene, name, "mortally_wounded")
            suffer(scene, name, "unconscious")
        else:
            suffer(scene, name, "dead")
        return


def shock(scene: Scene, name: str, injury: int, *, groin: bool = False) -> None:
    victim, most = scene.fight.fighters[name], scene.fight.number("injury.most_shock")
    if _stoic(victim):
        return

    def worsened(points: int, carry: int) -> tuple[int, int]:
        more, carry = divmod(carry + injury, _hp_per_shock(victim))
        return (points + more, carry) if points + more < most else (most, 0)

    if victim.shock < most:
        scene.emit(Shocked(name, *worsened(victim.shock, victim.shock_carry)))
    if groin and victim.groin_shock < most:
        scene.emit(GroinShocked(name, *worsened(victim.groin_shock, victim.groin_carry)))


def _roll_knockdown(scene: Scene, name: str, at: str, injury: int, cripples: bool) -> None:
    """After a major wound, or a blow to a tender part that causes shock."""
    fight, victim = scene.fight, scene.fight.fighters[name]
    score = health(victim)
    if cripples or fight.number("injury.major_wound") * injury > victim.hp:
        if at in _WEAK_SPOTS:
            score = score.modified(fight, f"injury.knockdown_{at}", f"major wound, {at}")
        if _stoic(victim):
            score = score.modified(fight, "injury.high_pain_threshold", "High Pain Threshold")
    elif at not in _TENDER or _stoic(victim) or injury < _hp_per_shock(victim):
        return
    roll = success_roll(scene, name, "knockdown", score, "injury", "aftermath", "critical_failure")
    if roll.lost:
        fumbled = roll.verdict == "critical_failure"
        badly = fumbled or -roll.margin >= fight.number("injury.knockout")
        suffer(scene, name, "unconscious" if badly else "stunned")


def _stoic(victim: Fighter) -> bool:
    return "high_pain_threshold" in victim.traits


def _hp_per_shock(victim: Fighter) -> int:
    return max(1, victim.hp // 10)
