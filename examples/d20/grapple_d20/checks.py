"""Ability checks: a d20 and a bonus, against a DC or against a foe's check."""

from grapple_d20.model import Fight, Scene
from grapple_fsm.engine import Decision, Dice, Grade, Roll, Score, Trial

ABILITY_OF = {"athletics": "strength", "acrobatics": "dexterity"}


def bonus(fight: Fight, name: str, *traits: str) -> Score:
    """The best of these abilities or skills."""
    fighter, scores = fight.fighters[name], []
    for trait in traits:
        ability = ABILITY_OF.get(trait, trait)
        score = Score.of(getattr(fighter, ability) // 2 - 5, ability, "check", (name, ability))
        proficiency = fighter.proficiency * (trait in fighter.skills)
        scores.append(score.plus(proficiency, trait, "check", (name, "proficiency")))
    return max(scores, key=lambda score: score.total)


def contest(scene: Scene, foe: str, ours: Score, theirs: Score) -> Decision:
    """The higher total wins, and a tie changes nothing."""
    rolls = _roll(scene, scene.move.by, "contest", ours), _roll(scene, foe, "contest", theirs)

    def judge(mine: int, other: int) -> Decision:
        margin = mine + rolls[0].external.total - other - rolls[1].external.total
        return Decision("success" if margin > 0 else "failure" if margin else "tie", margin)

    return scene.decide(Trial(scene.move.rule, rolls, judge))


def against_dc(scene: Scene, purpose: str, ours: Score, dc: Score) -> Decision:
    roll = _roll(scene, scene.move.by, purpose, ours, dc)

    def judge(result: int) -> Decision:
        margin = result + roll.external.total - dc.total
        return Decision("success" if margin >= 0 else "failure", margin)

    return scene.decide(Trial(scene.move.rule, (roll,), judge))


def _roll(scene: Scene, name: str, purpose: str, score: Score, dc: Score | None = None) -> Roll:
    score = score.plus_all(scene.modifiers(name, purpose))

    def grade(result: int, faces: object) -> Grade:
        total = result + score.total
        return Grade(None if dc is None else total >= dc.total, None, f"total {total}")

    return Roll(name, purpose, Dice.of(1, 20), dc, grade, external=score)
