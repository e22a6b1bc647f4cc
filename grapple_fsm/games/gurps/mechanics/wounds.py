"""From damage to injury: armour, the type of damage, and the most that a limb can take."""

from typing import cast

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.model.body import IN_THE_TORSO, LIMBS, Limb, Location, kind_of
from grapple_fsm.games.gurps.model.gear import Armour, Cover, DamageType
from grapple_fsm.games.gurps.model.state import Fight, Fighter

# Each type's name, and the number that multiplies it.
_TYPES: dict[DamageType, tuple[str, str | None]] = {
    "cr": ("crushing", None),
    "burn": ("burning", None),
    "cut": ("cutting", "wounding.cut"),
    "imp": ("impaling", "wounding.imp"),
    "pi-": ("small piercing", "wounding.small_piercing"),
    "pi": ("piercing", None),
    "pi+": ("large piercing", "wounding.large_piercing"),
    "pi++": ("huge piercing", "wounding.huge_piercing"),
}


def located(victim: Fighter, at: Location) -> Location:
    return "torso" if at == "groin" and "no_groin" in victim.traits else at


def past_armour(fight: Fight, victim: Fighter, at: str, damage: Score, lock: bool) -> Score:
    covers = cast(tuple[Cover, ...], (at, "torso" if at in IN_THE_TORSO else kind_of(at), "all"))
    armour = next((victim.dr[cover] for cover in covers if cover in victim.dr), Armour())
    layers = (
        (armour.rigid, "rigid DR"),
        (0 if lock else armour.flexible, "flexible DR"),
        (armour.natural, "natural DR"),
    )
    for dr, label in layers:
        damage = damage.plus(-min(dr, damage.total), label, "injury")
    if at != "skull":
        return damage
    through = max(0, damage.total - fight.number("injury.skull_dr"))
    return damage.made(through, fight, "injury.skull_dr", "the skull's DR")


def wounding(fight: Fight, through: Score, at: str, kind: DamageType) -> Score:
    label, id = _TYPES[kind]
    if at == "skull":
        label, id = "skull", "wounding.skull"
    elif at == "neck" and kind in ("cr", "cut"):
        label, id = f"{label} to the neck", f"wounding.neck_{kind}"
    elif at == "vitals" and kind.startswith(("imp", "pi")):
        label, id = f"{label} to the vitals", "wounding.vitals"
    elif at in LIMBS and kind in ("imp", "pi+", "pi++"):
        id = None
    if id is None or not through.total:
        return through
    percent = fight.number(id)
    injury = max(1, through.total * percent // 100)
    return through.made(injury, fight, id, f"{label} (×{percent / 100:g})")


def limited(fight: Fight, victim: Fighter, at: str, wound: Score) -> Score:
    """A limb takes no more than what cripples it."""
    if at not in LIMBS:
        return wound
    if victim.crippled(at):
        return wound.becomes(0, "already crippled", "injury", (victim.name, "conditions"))
    most, cause = to_cripple(fight, victim, at), None
    if wound.total <= most:
        return wound
    if most != least_crippling(fight, victim, at):
        cause = (victim.name, "wounds")
    return wound.made(most, fight, _crippling(at), "more than cripples", cause)


def least_crippling(fight: Fight, victim: Fighter, at: str) -> int:
    return victim.hp // fight.number(_crippling(at)) + 1


def to_cripple(fight: Fight, victim: Fighter, at: str) -> int:
    """The injury that would cripple this limb now."""
    adds_up = fight.house_rules.crippling == "accumulated"
    earlier = victim.wounds.get(cast(Limb, at), 0) if adds_up else 0
    return max(1, least_crippling(fight, victim, at) - earlier)


def _crippling(at: str) -> str:
    return f"injury.cripple_{'limb' if kind_of(at) in ('arm', 'leg') else 'extremity'}"
