"""The levels that fighters roll against, with the modifiers that every such roll takes."""

from collections.abc import Iterable

from grapple_fsm.engine import Score, best_of
from grapple_fsm.games.gurps.mechanics.grips import body_grip, cuffs_on, grip_on_part
from grapple_fsm.games.gurps.model.body import ON_THE_GROUND, spoken
from grapple_fsm.games.gurps.model.state import Fight, Fighter

GRAPPLING_SKILLS = ("judo", "wrestling", "sumo")
UNARMED_SKILLS = (*GRAPPLING_SKILLS, "brawling", "karate", "boxing")
_WORST_GROUND_FIGHTING = -4


def level(fighter: Fighter, skill: str) -> Score:
    if skill == "dx":
        return Score.of(fighter.dx, "DX", "fighter")
    return Score.of(fighter.skills[skill], spoken(skill).title(), "fighter")


def known(fighter: Fighter, skills: Iterable[str]) -> list[Score]:
    return [level(fighter, skill) for skill in skills if skill in fighter.skills]


def dx_or(fighter: Fighter, skills: Iterable[str]) -> Score:
    """The best of DX and these skills."""
    return best_of(*known(fighter, skills), level(fighter, "dx"))


def steps_above_dx(fighter: Fighter, skill: str, first: int) -> int:
    """1 for a skill at DX plus `first`, and 2 for any more."""
    if skill not in fighter.skills:
        return 0
    return min(2, max(0, fighter.skills[skill] - fighter.dx - first + 1))


def health(fighter: Fighter) -> Score:
    return Score.of(fighter.ht, "HT", "fighter")


def bare_strength(fight: Fight, fighter: Fighter) -> Score:
    return _if_tired(fight, fighter, Score.of(fighter.st, "ST", "fighter"))


def strength(fight: Fight, fighter: Fighter, bare: Score | None = None) -> Score:
    """ST as contests and comparisons use it."""
    return (bare or bare_strength(fight, fighter)).plus(fighter.lifting_st, "Lifting ST", "fighter")


def trained_strength(
    fight: Fight, fighter: Fighter, *, sumo: bool = False, bare: Score | None = None
) -> Score:
    score = strength(fight, fighter, bare)
    if not (fight.house_rules.training_bonus and fighter.skills):
        return score
    skill, above = "wrestling", fighter.skills.get("wrestling", 0) - fighter.dx
    if sumo and fighter.skills.get("sumo", 0) - fighter.dx > above:
        skill, above = "sumo", fighter.skills.get("sumo", 0) - fighter.dx
    if above <= 0:
        return score
    bonus = min(fight.number("training.most"), above)
    return score.made(score.total + bonus, fight, "training.most", f"{skill.title()} training")


def toughness(fight: Fight, fighter: Fighter) -> Score:
    """The higher of ST and HT, which resists a choke, a lock or a twist."""
    return best_of(trained_strength(fight, fighter), health(fighter))


def restrained(
    fight: Fight,
    fighter: Fighter,
    score: Score,
    using: tuple[str, ...] = (),
    cuffs: str = "cuff.penalty",
) -> Score:
    """A DX-based score, less for a grip on the body or on a part it is `using`, pain and cuffs."""
    on_them = [each for each in fight.grapples if each.held == fighter.name]
    if not on_them:
        return score
    if grip := body_grip(fight, fighter.name) or grip_on_part(fight, fighter.name, using):
        how = "in a choke hold" if grip.choke_hold else f"held by the {spoken(grip.at)}"
        score = score.modified(fight, "held.dx", how, cause=(*grip.key, "state"))
    if locks := [each for each in on_them if each.pain]:
        worst = max(locks, key=lambda each: each.pain)
        score = score.modified(fight, "pain.penalty", "pain", worst.pain, (*worst.key, "pain"))
    if bond := cuffs_on(fight, fighter.name):
        score = score.modified(fight, cuffs, "in cuffs", cause=(*bond.key, "state"))
    return score


def shocked(fight: Fight, fighter: Fighter, score: Score) -> Score:
    if not (fighter.shock or fighter.groin_shock):
        return score
    for key, label in (("shock", "shock"), ("groin_shock", "shock from the groin")):
        if points := getattr(fighter, key):
            score = score.modified(fight, "injury.shock", label, points, (fighter.name, key))
    return score


def hampered(fight: Fight, fighter: Fighter, score: Score, using: tuple[str, ...] = ()) -> Score:
    """A DX-based score on the fighter's own turn, when shock counts too."""
    return shocked(fight, fighter, restrained(fight, fighter, score, using))


def in_posture(
    fight: Fight, fighter: Fighter, score: Score, *, unarmed_attack: bool = False
) -> Score:
    """An attacker's score, less the penalty for not standing."""
    if fighter.posture == "standing":
        return score
    id, cause = f"posture.{fighter.posture}_attack", (fighter.name, "posture")
    if unarmed_attack and (penalty := ground_fighting(fight, fighter)) is not None:
        label = f"{fighter.posture}, with Ground Fighting"
        return score.made(score.total + max(penalty, fight.number(id)), fight, id, label, cause)
    return score.modified(fight, id, fighter.posture, cause=cause)


def ground_fighting(fight: Fight, fighter: Fighter) -> int | None:
    """The penalty to attack that the technique leaves, if it is better than having none."""
    if not (
        fight.full and fighter.posture in ON_THE_GROUND and "ground_fighting" in fighter.skills
    ):
        return None
    penalty = fighter.skills["ground_fighting"] - dx_or(fighter, UNARMED_SKILLS).total
    return min(0, penalty) if penalty > _WORST_GROUND_FIGHTING else None


def evaluated(fight: Fight, fighter: Fighter, foe: str, score: Score) -> Score:
    turns = fighter.evaluate.value if fighter.evaluate and fighter.evaluate.target == foe else 0
    return score.modified(fight, "maneuver.evaluate", "Evaluate", turns, (fighter.name, "evaluate"))


def slowed(fight: Fight, fighter: Fighter, score: Score) -> Score:
    """Move or Dodge, halved for low HP and again for low FP."""
    if fighter.hp_lost and fight.number("injury.low_hp") * fighter.hp_left < fighter.hp:
        cause = (fighter.name, "hp_lost")
        score = score.made(-(-score.total // 2), fight, "injury.low_hp", "halved for low HP", cause)
    return _if_tired(fight, fighter, score)


def tires(fighter: Fighter) -> bool:
    return "tireless" not in fighter.traits


def _if_tired(fight: Fight, fighter: Fighter, score: Score) -> Score:
    id = "suffocation.low_fp"
    if fighter.fp_lost and fight.number(id) * fighter.fp_left < fighter.fp and tires(fighter):
        cause = (fighter.name, "fp_lost")
        return score.made(-(-score.total // 2), fight, id, "halved for low FP", cause)
    return score
