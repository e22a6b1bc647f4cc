"""The score of a dodge, a parry or a block against the attack that is waiting."""

from typing import Literal, get_args

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.attack import Attack
from grapple_fsm.games.gurps.mechanics.grips import body_grip, grip_on_part, grips_by
from grapple_fsm.games.gurps.mechanics.hands import free_hands
from grapple_fsm.games.gurps.mechanics.movement import basic_lift
from grapple_fsm.games.gurps.mechanics.scores import ground_fighting, level, slowed
from grapple_fsm.games.gurps.model.body import ARM_PARTS, kind_of
from grapple_fsm.games.gurps.model.effects import Defences
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, Fighter

# Of skills that tie, the earlier is used: the first two can lead to a lock or a throw.
ParrySkill = Literal["judo", "wrestling", "karate", "sumo", "brawling", "boxing", "dx"]
_PARRY_SKILLS: tuple[ParrySkill, ...] = get_args(ParrySkill)
_LOAD_STEPS = (1, 2, 3, 6)  # times Basic Lift
NO_DEFENCES = Defences()


def parry_skills(fight: Fight, fighter: Fighter) -> list[ParrySkill]:
    return [
        skill
        for skill in _PARRY_SKILLS
        if skill == "dx" or (skill in fighter.skills and (fight.full or skill != "boxing"))
    ]


def parrying_hands(fight: Fight, fighter: Fighter) -> int:
    """The free hands, less those that made a committed attack."""
    free, committed = free_hands(fight, fighter), fighter.committed
    if not committed:
        return free
    grip = fight.grapple((fighter.name, str(committed.held), str(committed.at)))
    return max(0, free - max(0, committed.hands - (grip.hands if grip else 0)))


def arm_gripped(fight: Fight, fighter: Fighter, item: Item) -> bool:
    return any(grip_on_part(fight, fighter.name, ARM_PARTS[side]) for side in item.sides)


def dodge(fight: Fight, fighter: Fighter, retreats: bool) -> Score:
    score = slowed(fight, fighter, Score.of(fighter.dodge, "Dodge", "fighter"))
    if fight.full and (steps := _encumbrance(fighter)):
        least = min(1, score.total)
        loaded = max(least, score.total + steps * fight.number("defend.load"))
        score = score.made(loaded, fight, "defend.load", "load", (fighter.name, "load"))
    return score.modified(fight, "defend.retreat_dodge", "retreat", retreats)


def bare_parry(
    fight: Fight, fighter: Fighter, attack: Attack, skill: ParrySkill, retreats: bool
) -> Score:
    base, weapon = level(fighter, skill), attack.weapon(fight)
    score = _parry_from(fight, base.total, base.terms[0].label)
    if skill not in ("judo", "karate") and weapon and weapon.swung:
        score = score.modified(fight, "defend.bare_against_swing", "bare hands against a swing")
    if skill == "boxing" and attack.part(fight) == "leg":
        score = score.modified(fight, "defend.boxing_against_leg", "Boxing against a leg")
    nimble = skill in ("judo", "karate", "boxing")
    id = "defend.retreat_trained" if nimble else "defend.retreat"
    return score.modified(fight, id, "retreat", retreats)


def item_defence(fight: Fight, name: str, item: Item, defence: str, retreats: bool) -> Score | None:
    """None if the item cannot make that defence."""
    stated = item.block if defence == "block" else item.parry
    if stated is not None:
        score = Score.of(stated, f"{name} {defence}", "defend")
    elif defence == "parry" and item.skill is not None:
        score = _parry_from(fight, item.skill, name)
    else:
        return None
    return score.modified(fight, "defend.retreat", "retreat", retreats)


def repeated(fight: Fight, fighter: Fighter, item: str | None, score: Score) -> Score:
    """A parry, less for those that the same item or hand has made since the fighter's turn."""
    if not (fight.full and (earlier := fighter.defences)):
        return score
    hands = max(1, parrying_hands(fight, fighter))
    times = earlier.parries.get(item, 0) if item else earlier.bare_parries // hands
    return score.modified(
        fight, "defend.repeated_parry", "earlier parries", times, (fighter.name, "defences")
    )


def in_the_circumstances(
    fight: Fight, fighter: Fighter, attack: Attack, defence: str, score: Score
) -> Score:
    """With the modifiers that every defence takes."""
    name = fighter.name
    if defence != "dodge" and "combat_reflexes" in fighter.traits:
        score = score.modified(fight, "defend.combat_reflexes", "Combat Reflexes")
    if attack.from_ in ("front", "side") and fighter.items:
        score = _shielded(fight, fighter, score)
    if fighter.posture != "standing":
        score = score.modified(
            fight, _posture(fight, fighter), fighter.posture, cause=(name, "posture")
        )
    if fighter.stunned:
        score = score.modified(fight, "defend.stunned", "stunned", cause=(name, "conditions"))
    if fighter.committed:
        score = score.modified(
            fight, "option.committed_defence", "committed", cause=(name, "committed")
        )
    if fighter.all_out_defense == defence:
        cause = (name, "all_out_defense")
        score = score.modified(fight, "maneuver.all_out_defense", "All-Out Defense", cause=cause)
    score = attack.against_defence(fight, score)
    for grip in grips_by(fight, attack.by, name):
        if grip.state == "locked":
            label = f"in {attack.by}'s {kind_of(grip.at)} lock"
            return score.modified(fight, "defend.locked", label, cause=(*grip.key, "state"))
    if fight.house_rules.held_defense == "reduced" and (held := body_grip(fight, name)):
        id = "defend.held_dodge" if defence == "dodge" else "defend.held_parry"
        return score.modified(fight, id, "held", cause=(*held.key, "state"))
    return score


def _encumbrance(fighter: Fighter) -> int:
    """Less a hair, so that rounding never tips a load over a limit that it is exactly on."""
    return sum(fighter.load - 1e-9 > n * basic_lift(fighter) for n in _LOAD_STEPS)


def _parry_from(fight: Fight, skill: int, name: str) -> Score:
    """The base is part of the parry, unless the table has changed it."""
    usual = fight.house_rules.declared["defend.parry_base"].value + skill // 2
    total = fight.number("defend.parry_base") + skill // 2
    return Score.of(usual, f"{name} parry", "defend").made(
        total, fight, "defend.parry_base", "base"
    )


def _shielded(fight: Fight, fighter: Fighter, score: Score) -> Score:
    usable = [
        (item.db, name)
        for name, item in fighter.items.items()
        if item.db and item.hand and not arm_gripped(fight, fighter, item)
    ]
    db, name = max(usable, default=(0, ""))
    return score.plus(db, f"{name} DB", "defend")


def _posture(fight: Fight, fighter: Fighter) -> str:
    penalty = ground_fighting(fight, fighter)
    if penalty is None:
        return f"posture.{fighter.posture}_defence"
    return "posture.ground_mastery_defence" if penalty >= -1 else "posture.ground_fighting_defence"
