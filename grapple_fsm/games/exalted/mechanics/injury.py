"""Soak, damage and the health track."""

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.grapples import knock_down
from grapple_fsm.games.exalted.mechanics.pools import count_successes, finished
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
    if kind == "bashing":
        armor, soak = victim.armor.bashing, Score.of(victim.stamina, "Stamina", "injury")
    elif victim.kind == "exalt":
        armor, soak = victim.armor.lethal, Score.of(victim.stamina // 2, "half Stamina", "injury")
    else:
        armor, soak = victim.armor.lethal, Score.of(0, "mortal", "injury")
    soak = soak.plus(armor, "armour", "injury")
    if not piercing:
        return soak
    left = armor // 2 if fight.house_rules.piercing == "halves" else max(armor - 4, min(armor, 2))
    return soak.plus(left - armor, "piercing", "injury")


def roll_damage(scene: Scene, attacker: str, victim: str, dice: Score, kind: DamageType) -> None:
    wound(scene, victim, count_successes(scene, finished(scene, attacker, "damage", dice)), kind)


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
