"""Dice of damage: from ST, from a weapon's notation, and rolled."""

from typing import NamedTuple, cast

from grapple_fsm.engine import Dice, Roll, Score, signed
from grapple_fsm.games.gurps.mechanics.scores import steps_above_dx
from grapple_fsm.games.gurps.model.gear import DAMAGE, DamageType
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene

_NO_BONUS = Score()


class Damage(NamedTuple):
    dice: int
    adds: int
    type: DamageType = "cr"

    def __str__(self) -> str:
        return f"{self.dice}d{signed(self.adds) if self.adds else ''}"


def thrust(st: int) -> Damage:
    if st < 19:
        return Damage(1, (st - 1) // 2 - 6)
    steps = st - 11
    if st > 50:
        steps -= 1
    if st > 79:
        steps -= 1 + (st - 80) // 5
    return _dice(steps)


def swing(st: int) -> Damage:
    if st < 10:
        return Damage(1, (st - 1) // 2 - 5)
    if st < 28:
        return Damage((st - 9) // 4 + 1, (st - 9) % 4 - 1)
    steps = st + 9
    if st > 40:
        steps -= (st - 40) // 5
    if st > 59:
        steps += 1
    return _dice(steps)


def damage_of(fighter: Fighter, notation: str) -> Damage:
    """What `thr-1 imp`, `sw` or `2d pi` comes to in this fighter's hands."""
    parts = DAMAGE.match(notation)
    assert parts is not None
    source, adds, kind = parts.groups()
    if source == "thr":
        base = damage_of(fighter, fighter.thrust) if fighter.thrust else thrust(fighter.st)
    elif source == "sw":
        base = damage_of(fighter, fighter.swing) if fighter.swing else swing(fighter.st)
    else:
        base = Damage(int(source.partition("d")[0]), 0)
    return Damage(base.dice, base.adds + int(adds or 0), cast(DamageType, kind or "cr"))


def damage_roll(scene: Scene, name: str, damage: Damage, bonus: Score = _NO_BONUS) -> Roll:
    """The dice alone, with all that is added to them as its `external`."""
    adds = Score().plus(damage.adds, f"from {damage}", "injury")
    adds = adds.plus_all([*bonus.terms, *scene.modifiers(name, "damage")])
    return Roll(name, "damage", Dice.of(damage.dice, 6), external=adds)


def rolled(roll: Roll, result: int, kind: DamageType = "cr") -> Score:
    total = Score.of(result, "damage rolled", "injury").plus_all(roll.external.terms)
    least = 0 if kind == "cr" else 1
    return total.becomes(max(least, total.total), f"at least {least}", "injury")


def roll_damage(scene: Scene, name: str, damage: Damage, bonus: Score = _NO_BONUS) -> Score:
    roll = damage_roll(scene, name, damage, bonus)
    return rolled(roll, scene.roll(roll), damage.type)


def sumo_bonus(fight: Fight, fighter: Fighter, dice: int) -> Score:
    """For a slam or a shove."""
    steps = steps_above_dx(fighter, "sumo", 1)
    return Score().modified(fight, "training.sumo_damage", "Sumo", steps * dice)


def _dice(steps: int) -> Damage:
    return Damage(steps // 8 + 1, steps % 8 // 2 - 1)
