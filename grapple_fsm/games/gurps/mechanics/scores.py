"""The levels that fighters roll against, with the modifiers that every such roll takes."""

from collections.abc import Iterable

from grapple_fsm.engine import Score, best_of
from grapple_fsm.games.gurps.mechanics.grips import body_grip, grip_on_part
from grapple_fsm.games.gurps.model.body import spoken
from grapple_fsm.games.gurps.model.state import Fight, Fighter

GRAPPLING_SKILLS = ("judo", "wrestling", "sumo")
_POSTURE_PENALTIES = {"kneeling": -2, "lying": -4}


def level(fighter: Fighter, skill: str) -> Score:
    if skill == "dx":
        return Score.of(fighter.dx, "DX", "fighter")
    return Score.of(fighter.skills[skill], spoken(skill).title(), "fighter")


def known(fighter: Fighter, skills: Iterable[str]) -> list[Score]:
    return [level(fighter, skill) for skill in skills if skill in fighter.skills]


def dx_or(fighter: Fighter, skills: Iterable[str]) -> Score:
    """The best of DX and these skills."""
    return best_of(*known(fighter, skills), level(fighter, "dx"))


def health(fighter: Fighter) -> Score:
    return Score.of(fighter.ht, "HT", "fighter")


def strength(fighter: Fighter) -> Score:
    """ST as contests and comparisons use it."""
    score = _if_tired(fighter, Score.of(fighter.st, "ST", "fighter"))
    return score.plus(fighter.lifting_st, "Lifting ST", "fighter")


def trained_strength(fight: Fight, fighter: Fighter, *, sumo: bool = False) -> Score:
    score = strength(fighter)
    if not (fight.house_rules.training_bonus and fighter.skills):
        return score
    skills = ("wrestling", "sumo") if sumo else ("wrestling",)
    skill = max(skills, key=lambda each: fighter.skills.get(each, fighter.dx))
    bonus = min(2, max(0, fighter.skills.get(skill, fighter.dx) - fighter.dx))
    return score.plus(bonus, f"{skill.title()} training", "dice")


def toughness(fight: Fight, fighter: Fighter) -> Score:
    """The higher of ST and HT, which resists a choke, a lock or a twist."""
    return best_of(trained_strength(fight, fighter), health(fighter))


def while_held(fight: Fight, fighter: Fighter, score: Score, using: tuple[str, ...] = ()) -> Score:
    """A DX-based score, less 4 if the body or a part that the roll is `using` is gripped."""
    grip = body_grip(fight, fighter.name) or grip_on_part(fight, fighter.name, using)
    if grip is None:
        return score
    how = "in a choke hold" if grip.choke_hold else f"held by the {spoken(grip.at)}"
    return score.plus(-4, how, "held", (*grip.key, "state"))


def hampered(fight: Fight, fighter: Fighter, score: Score, using: tuple[str, ...] = ()) -> Score:
    """A DX-based score on the fighter's own turn, when shock counts too."""
    score = while_held(fight, fighter, score, using)
    return score.plus(-fighter.shock, "shock", "injury", (fighter.name, "shock"))


def in_posture(fighter: Fighter, score: Score) -> Score:
    """An attacker's score, less the penalty for not standing."""
    penalty = _POSTURE_PENALTIES.get(fighter.posture, 0)
    return score.plus(penalty, fighter.posture, "grapple", (fighter.name, "posture"))


def slowed(fighter: Fighter, score: Score) -> Score:
    """Move or Dodge, halved for low HP and again for low FP."""
    if 3 * fighter.hp_left < fighter.hp:
        score = _halved(score, "halved for low HP", "injury", (fighter.name, "hp_lost"))
    return _if_tired(fighter, score)


def tires(fighter: Fighter) -> bool:
    return "tireless" not in fighter.traits


def worked(score: Score) -> str:
    """`2 (DX 10, −4 lying, −4 shock)`, for a refusal that turns on a number."""
    terms = str(score).replace("  ", ", ")
    return f"{score.total} ({terms})".replace("-", "−", score.total < 0)


def _if_tired(fighter: Fighter, score: Score) -> Score:
    if 3 * fighter.fp_left < fighter.fp and tires(fighter):
        return _halved(score, "halved for low FP", "suffocation", (fighter.name, "fp_lost"))
    return score


def _halved(score: Score, label: str, rule: str, cause: tuple[str, str]) -> Score:
    return score.plus(-(score.total // 2), label, rule, cause)
