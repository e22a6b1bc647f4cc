"""Pools of d10: how they are built, rolled and read."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from grapple_fsm.engine import MAX_DICE, Dice, Faces, Grade, Roll, Score
from grapple_fsm.games.exalted.model.events import BonusesChanged
from grapple_fsm.games.exalted.model.fighter import Bonus, Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene

NOTHING = Score()


def botch(result: int, faces: Faces | None) -> str | None:
    return "botch" if result == 0 and faces and 1 in faces else None


def _ungraded(result: int, faces: Faces | None) -> Grade:
    return Grade(remark=botch(result, faces))


@cache
def _worth(target: int, ten: int) -> tuple[int, ...]:
    return (*(int(face >= target) for face in range(1, 10)), ten)


class Pool(NamedTuple):
    """A roll's dice, what each face is worth, and what changes its successes afterwards."""

    fighter: str
    purpose: str
    dice: Score = NOTHING
    worth: tuple[int, ...] = (0,)
    external: Score = NOTHING

    def successes(self, result: int) -> int:
        return max(0, result + self.external.total)

    def roll(self, grade: Callable[[int, Faces | None], Grade] = _ungraded) -> Roll:
        dice = Dice(self.dice.total, self.worth)
        return Roll(self.fighter, self.purpose, dice, self.dice, grade, self.external)


def bare_clinch_pool(fighter: Fighter) -> Score:
    if fighter.strength >= fighter.dexterity:
        pool = Score.of(fighter.strength, "Strength", "dice")
    else:
        pool = Score.of(fighter.dexterity, "Dexterity", "dice")
    return pool.plus(fighter.martial_arts, "Martial Arts", "dice")


def clinch_pool(fighter: Fighter) -> Score:
    accuracy, cause = fighter.clinch_weapon.accuracy, (fighter.name, "clinch_weapon")
    return bare_clinch_pool(fighter).plus(accuracy, "clinch weapon", "magic", cause)


def wounded(fight: Fight, score: Score, fighter: Fighter, id: str) -> Score:
    if not (fighter.bashing or fighter.lethal):
        return score
    cause = (fighter.name, "bashing" if fighter.bashing else "lethal")
    return score.modified(fight, id, "wounds", fighter.wound_penalty, cause)


def not_negative(score: Score, rule: str) -> Score:
    return score.becomes(0, "never below 0", rule) if score.total < 0 else score


def plain_pool(
    scene: Scene, name: str, purpose: str, dice: Score, external: Score = NOTHING
) -> Pool:
    """Every pool ends here: it gains the table's modifiers, and a size that can be rolled."""
    fight = scene.fight
    dice = dice.plus_all(scene.modifiers(name, purpose))
    external = external.plus_all(scene.modifiers(name, purpose, external=True))
    if dice.total > MAX_DICE:
        dice = dice.becomes(MAX_DICE, "the largest pool", "dice")
    ten = fight.number("dice.ten_on_damage" if purpose == "damage" else "dice.ten")
    worth = _worth(fight.number("dice.target"), ten)
    return Pool(name, purpose, not_negative(dice, "dice"), worth, external)


def trait_pool(
    scene: Scene, fighter: Fighter, purpose: str, dice: Score, external: Score = NOTHING
) -> Pool:
    """A pool of a fighter's own traits: wounds take dice, and the incapacitated roll nothing."""
    if fighter.incapacitated:
        return Pool(fighter.name, purpose)
    dice = wounded(scene.fight, dice, fighter, "dice.wounds")
    return plain_pool(scene, fighter.name, purpose, dice, external)


def combat_pool(
    scene: Scene, name: str, purpose: str, dice: Score, stunt: int = 0, external: Score = NOTHING
) -> Pool:
    """An attack or control pool. Building it spends the charm bonuses that apply to it."""
    fight = scene.fight
    fighter = fight.fighters[name]
    dice = dice.modified(fight, "dice.stunt", "stunt", stunt)
    if fighter.posture == "prone":
        external = external.modified(fight, "dice.prone", "prone", cause=(name, "posture"))
    if fighter.bonuses and not fighter.incapacitated:
        for bonus in spend_bonuses(scene, fighter, purpose, None):
            dice = dice.plus(bonus.dice, bonus.name, "charm", (name, "bonuses"))
            external = external.plus(bonus.successes, bonus.name, "charm", (name, "bonuses"))
    return trait_pool(scene, fighter, purpose, dice, external)


def spend_bonuses(scene: Scene, fighter: Fighter, *applies: str | None) -> list[Bonus]:
    spent = [bonus for bonus in fighter.bonuses if bonus.applies in applies]
    if spent:
        kept = tuple(bonus for bonus in fighter.bonuses if bonus.applies not in applies)
        scene.emit(BonusesChanged(fighter.name, kept))
    return spent


def note_if_empty(scene: Scene, *pools: Pool) -> None:
    """An empty pool is not listed as a roll, so say what it counts as."""
    for pool in pools:
        if not pool.dice.total:
            counted = f"{pool.purpose.replace('_', ' ')}, and counts {pool.successes(0)}"
            scene.note(f"{pool.fighter} has no dice to roll for {counted}.", "dice")


def count_successes(scene: Scene, pool: Pool) -> int:
    note_if_empty(scene, pool)
    return pool.successes(scene.roll(pool.roll()))
