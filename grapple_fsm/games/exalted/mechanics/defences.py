"""Defence values, and who may use which."""

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.pools import not_negative, wounded
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Attack, Fight

UNARMED_DEFENSE = 2


def open_to(fight: Fight, name: str, when_free: tuple[str, ...]) -> list[str]:
    """The target's defences besides `none`. If there are none, no `defend` is owed."""
    target = fight.fighters[name]
    if target.incapacitated or fight.bonds_of(target.name):
        return []
    clinch = fight.clinch_of(target.name)
    if clinch is None:
        return list(when_free)
    defences: list[str] = [each.dv for each in clinch.charm_dvs if each.fighter == target.name]
    if target.flows_like_blood and "dodge" not in defences:
        defences.append("dodge")
    if clinch.holder == target.name and clinch.last_option in ("cover", "slam"):
        defences.append("cover")
    return defences


def defence_value(fight: Fight, attack: Attack, defence: str) -> Score:
    fighter = fight.fighters[attack.target]
    dv = Score.of(fighter.dexterity, "Dexterity", "defend")
    if defence == "dodge":
        dv = dv.plus(fighter.dodge, "Dodge", "defend")
        dv = dv.plus(fighter.essence if fighter.essence > 1 else 0, "Essence", "defend")
    else:
        dv = dv.plus(fighter.martial_arts, "Martial Arts", "defend")
        if defence == "cover":
            dv = _with_living_cover(fight, attack, dv)
        else:
            dv = dv.plus(UNARMED_DEFENSE, "Defense", "defend")
    return _penalised(_halved(dv, fighter), fighter)


def _with_living_cover(fight: Fight, attack: Attack, dv: Score) -> Score:
    clinch = fight.the_clinch(attack.target)
    cause = (*clinch.key, "last_option")
    if not attack.careless:
        dv = dv.plus(2, f"attacker spares {clinch.held}", "cover", cause)
    if clinch.last_option == "slam":
        dv = dv.plus(-2, f"swinging {clinch.held}", "slam", cause)
    return dv


def _halved(dv: Score, fighter: Fighter) -> Score:
    if fighter.kind == "exalt":
        return dv.becomes((dv.total + 1) // 2, "halved, rounding up", "defend")
    return dv.becomes(dv.total // 2, "halved, rounding down", "defend")


def _penalised(dv: Score, fighter: Fighter) -> Score:
    dv = wounded(dv, fighter, "defend")
    if fighter.posture == "prone":
        dv = dv.plus(-1, "prone", "defend", (fighter.name, "posture"))
    dv = dv.plus(-fighter.dv_penalty, "own attack", "defend", (fighter.name, "dv_penalty"))
    return not_negative(dv, "defend")
