"""Pools of d10: how they are built, rolled and read."""

from typing import NamedTuple

from msgspec import Struct

from grapple_fsm.engine import MAX_DICE, Decision, Dice, Faces, Grade, Roll, Score
from grapple_fsm.games.exalted.model.events import BonusesChanged
from grapple_fsm.games.exalted.model.fighter import Bonus, BoostedRoll, Fighter
from grapple_fsm.games.exalted.model.state import Scene

TENS_DOUBLE = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
TENS_SINGLE = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)
NOTHING = Score()


class Pool(NamedTuple):
    """A roll's dice, and what changes its successes afterwards."""

    fighter: str
    purpose: str
    dice: Score
    external: Score = NOTHING

    def successes(self, result: int) -> int:
        return max(0, result + self.external.total)

    def roll(self, judge: "Needs | None" = None) -> Roll:
        dice = Dice(self.dice.total, TENS_SINGLE if self.purpose == "damage" else TENS_DOUBLE)
        read = judge.read if judge else _read
        return Roll(self.fighter, self.purpose, dice, self.dice, read, self.external)


class Needs(Struct, frozen=True):
    """Judges successes against a `difficulty`, which they must beat by `by` or more."""

    external: int
    difficulty: int
    by: int

    def __call__(self, result: int) -> Decision:
        margin = max(0, result + self.external) - self.difficulty
        return Decision("success" if margin >= self.by else "failure", margin)

    def read(self, result: int, faces: Faces | None) -> Grade:
        outcome = self(result)
        return Grade(outcome.won, outcome.margin, _botch(result, faces))


class Resisted(Struct, frozen=True):
    """Judges two rolls against each other. The margin is the first side's net successes."""

    first_external: int
    second_external: int
    second_wins_ties: bool = False

    def __call__(self, first: int, second: int) -> Decision:
        margin = max(0, first + self.first_external) - max(0, second + self.second_external)
        if margin == 0 and not self.second_wins_ties:
            return Decision("tie", 0)
        return Decision("success" if margin > 0 else "failure", margin)


def _botch(result: int, faces: Faces | None) -> str | None:
    return "botch" if result == 0 and faces and 1 in faces else None


def _read(result: int, faces: Faces | None) -> Grade:
    return Grade(remark=_botch(result, faces))


def clinch_pool(fighter: Fighter) -> Score:
    if fighter.strength >= fighter.dexterity:
        pool = Score.of(fighter.strength, "Strength", "dice")
    else:
        pool = Score.of(fighter.dexterity, "Dexterity", "dice")
    return pool.plus(fighter.martial_arts, "Martial Arts", "dice")


def wounded(score: Score, fighter: Fighter, rule: str) -> Score:
    if not (fighter.bashing or fighter.lethal):
        return score
    cause = (fighter.name, "bashing" if fighter.bashing else "lethal")
    return score.plus(fighter.wound_penalty, "wounds", rule, cause)


def not_negative(score: Score, rule: str) -> Score:
    return score.becomes(0, "never below 0", rule) if score.total < 0 else score


def finished(scene: Scene, name: str, purpose: str, dice: Score, external: Score = NOTHING) -> Pool:
    """A pool with the game master's modifiers, held to a size that can be rolled."""
    dice = dice.plus_all(scene.modifiers(name, purpose))
    external = external.plus_all(scene.modifiers(name, purpose, external=True))
    if dice.total > MAX_DICE:
        dice = dice.becomes(MAX_DICE, "the largest pool", "dice")
    return Pool(name, purpose, not_negative(dice, "dice"), external)


def trait_pool(
    scene: Scene, fighter: Fighter, purpose: str, dice: Score, external: Score = NOTHING
) -> Pool:
    """Any pool but damage: wounds take dice from it, and the incapacitated roll nothing."""
    if fighter.incapacitated:
        return Pool(fighter.name, purpose, NOTHING)
    return finished(scene, fighter.name, purpose, wounded(dice, fighter, "dice"), external)


def combat_pool(
    scene: Scene,
    name: str,
    purpose: BoostedRoll,
    dice: Score,
    stunt: int = 0,
    external: Score = NOTHING,
) -> Pool:
    """An attack or control pool. Building it spends the charm bonuses that apply to it."""
    fighter = scene.fight.fighters[name]
    dice = dice.plus(stunt, "stunt", "dice")
    if fighter.posture == "prone":
        external = external.plus(-1, "prone", "dice", (name, "posture"))
    if fighter.bonuses and not fighter.incapacitated:
        for bonus in _spend_bonuses(scene, fighter, purpose):
            dice = dice.plus(bonus.dice, bonus.name, "charm", (name, "bonuses"))
            external = external.plus(bonus.successes, bonus.name, "charm", (name, "bonuses"))
    return trait_pool(scene, fighter, purpose, dice, external)


def _spend_bonuses(scene: Scene, fighter: Fighter, purpose: BoostedRoll) -> list[Bonus]:
    spent = [bonus for bonus in fighter.bonuses if bonus.applies in (None, purpose)]
    if spent:
        kept = tuple(bonus for bonus in fighter.bonuses if bonus not in spent)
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
