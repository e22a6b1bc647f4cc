"""From damage to injury, and on to shock, crippling, knockdown and death."""

from typing import cast

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.conditions import suffer
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import health
from grapple_fsm.games.gurps.model.body import LIMBS, Limb, kind_of, spoken
from grapple_fsm.games.gurps.model.events import Injured, Shocked
from grapple_fsm.games.gurps.model.gear import Armour, Cover, DamageType
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene

CERTAIN_DEATH = 5  # times HP below zero
_MOST_SHOCK = 4
_HEAD_KNOCKDOWN = {"face": -5, "skull": -10}
_WOUNDING: dict[DamageType, tuple[float, str]] = {
    "cr": (1, "crushing"),
    "burn": (1, "burning"),
    "cut": (1.5, "cutting"),
    "imp": (2, "impaling"),
    "pi-": (0.5, "small piercing"),
    "pi": (1, "piercing"),
    "pi+": (1.5, "large piercing"),
    "pi++": (2, "huge piercing"),
}


def hurt(
    scene: Scene, name: str, at: str, damage: Score, kind: DamageType = "cr", *, lock: bool = False
) -> bool:
    """Apply damage to a location. Returns whether any got through DR."""
    victim = scene.fight.fighters[name]
    wound = _wounding(_past_armour(victim, at, damage, lock), at, kind)
    injury = _limited(scene.fight, victim, at, wound)
    if len(injury.terms) > 1 or not injury.total:
        scene.reckon(name, f"injury to the {spoken(at)}", injury)
    if injury.total:
        cripples = at in LIMBS and injury.total >= _to_cripple(scene.fight, victim, at)
        lose_hp(scene, name, injury.total, at)
        if cripples:
            suffer(scene, name, f"crippled:{at}")
        _reel(scene, name, at, injury.total, cripples)
    elif wound.total and lock:
        least = _least_crippling(victim, at)
        scene.note(
            f"The crippled arm costs {name} no more HP, but the pain remains.", "lock_damage"
        )
        _reel(scene, name, at, min(wound.total, least), wound.total >= least)
    return wound.total > 0


def lose_hp(scene: Scene, name: str, injury: int, at: str | None = None) -> None:
    """Lose HP, and roll to stay alive at each multiple of HP below zero that this reaches."""
    victim = scene.fight.fighters[name]
    wounds, left = victim.wounds, victim.hp_left - injury
    if at in LIMBS:
        wounds = {**wounds, at: wounds.get(at, 0) + injury}
    scene.emit(Injured(name, at, injury, left, victim.hp_lost + injury, wounds))
    if victim.dead or left > -victim.hp:
        return
    reached = [n for n in range(1, CERTAIN_DEATH) if left <= -n * victim.hp < victim.hp_left]
    if left <= -CERTAIN_DEATH * victim.hp or any(
        success_roll(scene, name, "death", health(victim), "injury", "aftermath").lost
        for _ in reached
    ):
        suffer(scene, name, "dead")


def _past_armour(victim: Fighter, at: str, damage: Score, lock: bool) -> Score:
    covers = cast(tuple[Cover, ...], (at, kind_of(at), "all"))
    armour = next((victim.dr[cover] for cover in covers if cover in victim.dr), Armour())
    layers = (
        (armour.rigid, "rigid DR"),
        (0 if lock else armour.flexible, "flexible DR"),
        (armour.natural, "natural DR"),
        (2 if at == "skull" else 0, "the skull's DR"),
    )
    for dr, label in layers:
        damage = damage.plus(-min(dr, damage.total), label, "injury")
    return damage


def _wounding(through: Score, at: str, kind: DamageType) -> Score:
    if not through.total:
        return through
    multiplier, label = _WOUNDING[kind]
    if at == "skull":
        multiplier, label = 4, "skull"
    elif at == "neck" and kind in ("cr", "cut"):
        multiplier, label = multiplier + 0.5, f"{label} to the neck"
    elif at in LIMBS and kind in ("imp", "pi+", "pi++"):
        multiplier = 1
    injury = max(1, int(through.total * multiplier))
    return through.becomes(injury, f"{label} (×{multiplier:g})", "injury")


def _limited(fight: Fight, victim: Fighter, at: str, wound: Score) -> Score:
    """A limb takes no more than what cripples it."""
    if at not in LIMBS:
        return wound
    if victim.crippled(at):
        return wound.becomes(0, "already crippled", "injury", (victim.name, "conditions"))
    most, cause = _to_cripple(fight, victim, at), None
    if most != _least_crippling(victim, at):
        cause = (victim.name, "wounds")
    return wound.becomes(min(wound.total, most), "more than cripples", "injury", cause)


def _least_crippling(victim: Fighter, at: str) -> int:
    return victim.hp // (2 if kind_of(at) in ("arm", "leg") else 3) + 1


def _to_cripple(fight: Fight, victim: Fighter, at: str) -> int:
    """The injury that would cripple this limb now."""
    adds_up = fight.house_rules.crippling == "accumulated"
    earlier = victim.wounds.get(cast(Limb, at), 0) if adds_up else 0
    return max(1, _least_crippling(victim, at) - earlier)


def _reel(scene: Scene, name: str, at: str, injury: int, cripples: bool) -> None:
    """Shock, and the knockdown roll of a major wound or a blow to the head."""
    victim = scene.fight.fighters[name]
    if victim.out:
        return
    stoic = "high_pain_threshold" in victim.traits
    hp_per_shock = max(1, victim.hp // 10)
    if not stoic and victim.shock < _MOST_SHOCK:
        more, carry = divmod(victim.shock_carry + injury, hp_per_shock)
        shock = min(_MOST_SHOCK, victim.shock + more)
        scene.emit(Shocked(name, shock, carry if shock < _MOST_SHOCK else 0))
    if cripples or 2 * injury > victim.hp:
        score = health(victim).plus(_HEAD_KNOCKDOWN.get(at, 0), f"major wound, {at}", "injury")
        _knockdown(scene, name, score.plus(3 * stoic, "High Pain Threshold", "fighter"))
    elif at in _HEAD_KNOCKDOWN and not stoic and injury >= hp_per_shock:
        _knockdown(scene, name, health(victim))


def _knockdown(scene: Scene, name: str, score: Score) -> None:
    roll = success_roll(scene, name, "knockdown", score, "injury", "aftermath", "critical_failure")
    if roll.verdict == "critical_failure" or roll.margin <= -5:
        suffer(scene, name, "unconscious")
    elif roll.lost:
        suffer(scene, name, "stunned")
