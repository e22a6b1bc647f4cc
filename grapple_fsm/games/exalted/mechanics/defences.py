"""What every DV has in common: who has one, the halving, charms and stunts, and the penalties."""

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.pools import (
    NOTHING,
    count_successes,
    not_negative,
    plain_pool,
    spend_bonuses,
    wounded,
)
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene


def open_to(fight: Fight, name: str, when_free: tuple[str, ...]) -> list[str]:
    """A fighter's defences besides `none`. If there are none, no `defend` is owed."""
    fighter = fight.fighters[name]
    if fighter.incapacitated or fight.bonds_of(name):
        return []
    clinch = fight.clinch_of(name)
    if clinch is None:
        return list(when_free)
    defences: list[str] = [each.dv for each in clinch.charm_dvs if each.fighter == name]
    if fighter.flows_like_blood and "dodge" not in defences:
        defences.append("dodge")
    if clinch.holder == name and clinch.gives_cover:
        defences.append("cover")
    return defences


def halved(fight: Fight, fighter: Fighter, traits: Score) -> Score:
    divisor = fight.number("defend.divisor")
    if fighter.kind == "exalt":
        dv, way = -(-traits.total // divisor), "up"
    else:
        dv, way = traits.total // divisor, "down"
    divided = "halved" if divisor == 2 else f"divided by {divisor}"
    return traits.made(dv, fight, "defend.divisor", f"{divided}, rounding {way}")


def with_magic(scene: Scene, fighter: Fighter, dv: Score, stunt: int) -> Score:
    """A DV with its charms and its stunt, which this spends and rolls."""
    if fighter.incapacitated:
        return dv
    fight, name = scene.fight, fighter.name
    dice, cause = NOTHING, (name, "bonuses")
    for bonus in spend_bonuses(scene, fighter, "dv") if fighter.bonuses else ():
        dv = dv.plus(bonus.successes, bonus.name, "charm", cause)
        dice = dice.plus(bonus.dice, bonus.name, "charm", cause)
    if dice.terms:
        rolled = count_successes(scene, plain_pool(scene, name, "charm", dice))
        dv = dv.plus(rolled, "rolled for charms", "charm", cause)
    if stunt and fight.house_rules.stunt_dv == "added":
        dv = dv.modified(fight, "defend.stunt", "stunt", stunt)
    elif stunt and fight.house_rules.stunt_dv == "rolled":
        dice = NOTHING.modified(fight, "dice.stunt", "stunt", stunt)
        rolled = count_successes(scene, plain_pool(scene, name, "stunt", dice))
        dv = dv.plus(rolled, "rolled for the stunt", "magic")
    return dv


def penalised(fight: Fight, fighter: Fighter, dv: Score) -> Score:
    dv = wounded(fight, dv, fighter, "defend.wounds")
    if fighter.posture == "prone":
        dv = dv.modified(fight, "defend.prone", "prone", cause=(fighter.name, "posture"))
    cause = (fighter.name, "dv_penalty")
    dv = dv.modified(fight, "defend.own_attack", "own attack", fighter.dv_penalty, cause)
    return not_negative(dv, "defend")
