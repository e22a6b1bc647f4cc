"""What a strike is made with: a fist, a foot or an item."""

from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fighter

# Each kick's penalty to hit.
KICKS = {"kick": -2, "back_kick": -4}
UNARMED = ("punch", *KICKS)


def weapon_of(fighter: Fighter, means: str | None) -> Item | None:
    return None if means is None or means in UNARMED else fighter.items.get(means)


def reach_of(fighter: Fighter, means: str) -> int | None:
    """In yards: 0 for a blow that steps in, and None for a ranged one."""
    if weapon := weapon_of(fighter, means):
        return None if weapon.ranged else weapon.yards
    return 1 if means in KICKS else 0


def damage_notation(fighter: Fighter, means: str) -> str | None:
    """None if the fighter has no such weapon in hand."""
    if means in UNARMED:
        return "thr cr" if means in KICKS else "thr-1 cr"
    weapon = fighter.items.get(means)
    return weapon.damage if weapon and weapon.hand else None
