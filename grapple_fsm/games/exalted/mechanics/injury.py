"""Soak, damage and the health track."""

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.grapples import knock_down
from grapple_fsm.games.exalted.mechanics.pools import count_successes, plain_pool
from grapple_fsm.games.exalted.model.events import Injured
from grapple_fsm.games.exalted.model.fighter import DamageType, Fighter, after_wound
from grapple_fsm.games.exalted.model.state import Fight, Scene


def damage(
    scene: Scene,
    attacker: Fighter,
    victim: Fighter,
    raw_damage: Score,
    kind: DamageType,
    *,
    piercing: bool = False,
) -> None:
    raw = scene.reckon(attacker.name, "raw damage", raw_damage)
    if raw <= victim.armor.hardness:
        scene.note(f"That does nothing against hardness {victim.armor.hardness}.", "injury")
        return
    soak = scene.reckon(victim.name, f"{kind} soak", _soak(scene.fight, victim, kind, piercing))
    dice = Score.of(raw, "raw damage", "injury").plus(-soak, "soak", "injury")
    minimum = attacker.essence if scene.fight.house_rules.minimum_damage == "essence" else 1
    if dice.total < minimum:
        dice = dice.becomes(minimum, "minimum damage", "injury")
    if dice.total > raw:
        dice = dice.becomes(raw, "at most the raw damage", "injury")
    roll_damage(scene, attacker.name, victim.name, dice, kind)


def _soak(fight: Fight, victim: Fighter, kind: DamageType, piercing: bool) -> Score:
    armor = victim.armor.bashing if kind == "bashing" else victim.armor.lethal
    soak = _natural_soak(fight, victim, kind).plus(armor, "armour", "injury")
    if not (piercing and armor):
        return soak
    left, id = _pierced(fight, armor)
    return soak.made(soak.total - armor + left, fight, id, "piercing")


def _natural_soak(fight: Fight, victim: Fighter, kind: DamageType) -> Score:
    if kind == "bashing":
        return Score.of(victim.stamina, "Stamina", "injury")
    if victim.kind == "mortal":
        return Score.of(0, "mortal", "injury")
    divisor = fight.number("injury.lethal_divisor")
    share = "half Stamina" if divisor == 2 else f"Stamina over {divisor}"
    soak = Score().made(victim.stamina // divisor, fight, "injury.lethal_divisor", share)
    return soak if soak.terms else Score.of(0, share, "injury")


def _pierced(fight: Fight, armor: int) -> tuple[int, str]:
    """The armour that piercing leaves, and the number that decides it."""
    if fight.house_rules.piercing == "halves":
        return armor // fight.number("injury.piercing_divisor"), "injury.piercing_divisor"
    left = armor - fight.number("injury.piercing_ignores")
    least = min(armor, fight.number("injury.piercing_leaves"))
    return (left, "injury.piercing_ignores") if left >= least else (least, "injury.piercing_leaves")


def roll_damage(scene: Scene, attacker: str, victim: str, dice: Score, kind: DamageType) -> None:
    levels = count_successes(scene, plain_pool(scene, attacker, "damage", dice))
    wound(scene, victim, levels, kind)


def wound(scene: Scene, name: str, levels: int, kind: DamageType) -> None:
    if not levels:
        scene.note(f"{name} loses no health.", "injury")
        return
    before = scene.fight.fighters[name]
    lost = after_wound(before.bashing, before.lethal, before.max_health, levels, kind)
    scene.emit(Injured(name, levels, kind, *lost))
    after = scene.fight.fighters[name]
    if after.dead:
        scene.note(f"{name} dies.", "injury")
    elif after.incapacitated and not before.incapacitated:
        scene.note(f"{name} is incapacitated.", "injury")
    if after.incapacitated:
        knock_down(scene, name)
