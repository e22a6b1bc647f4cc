"""What an unarmed attack needs of the part that makes it."""

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.grips import cuffs_on, described, grip_on_part, grip_with
from grapple_fsm.games.gurps.mechanics.hands import empty_sides, free_hands, need_hands, spare_hands
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.model.body import (
    ARM_PARTS,
    LEG_PARTS,
    NECK_AND_HEAD,
    SIDES,
    Part,
    Side,
    spoken,
)
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple


def grip_that_stops(
    fight: Fight, mover: Fighter, part: Part, side: Side | None = None, hands: int = 1
) -> Grapple | None:
    """The grip on the part that an attack would have to use."""
    if part == "body":
        return None
    if part in ("head", "mouth"):
        return grip_on_part(fight, mover.name, NECK_AND_HEAD)
    limbs = LEG_PARTS if part == "leg" else ARM_PARTS
    if side:
        return grip_on_part(fight, mover.name, limbs[side])
    sound = [each for each in SIDES if not mover.crippled(*limbs[each])]
    grips = [grip_on_part(fight, mover.name, limbs[each]) for each in sound]
    if part == "hand":
        lacking = free_hands(fight, mover) < hands <= spare_hands(fight, mover)
        return next(filter(None, grips), None) if lacking else None
    has_more = part == "arm" and mover.arms > len(SIDES)
    return grips[0] if grips and all(grips) and not has_more else None


def check_not_gripped(
    fight: Fight, mover: Fighter, part: Part, side: Side | None = None, hands: int = 1
) -> Objections:
    if grip := grip_that_stops(fight, mover, part, side, hands):
        means = f"the {part}" if part in ("head", "mouth") else f"that {spoken(grip.at)}"
        yield held_so(grip, f"cannot attack with {means}")


def check_part(
    fight: Fight, mover: Fighter, part: Part, rule: str, side: Side | None = None
) -> Objections:
    """All that it needs besides not being gripped."""
    name, sides = mover.name, [side] if side else SIDES
    if part == "hand":
        yield from need_hands(fight, mover, 1, rule)
        if side and side not in empty_sides(mover):
            yield f"{name}'s {side} hand is full or crippled. Punch with another."
    elif part == "arm":
        if cuffs_on(fight, name):
            yield f"{name} is in cuffs, and cannot use an elbow. Try a kick or a head butt."
        elif not mover.arms or all(mover.crippled(*ARM_PARTS[each]) for each in sides):
            yield f"{name} has no sound arm for that. Use another limb."
    elif part == "leg":
        if all(mover.crippled(*LEG_PARTS[each]) for each in sides):
            yield f"{name} cannot kick with a crippled leg or foot. Use another limb."
        yield from _check_idle(fight, name, "legs")
    elif part == "mouth":
        yield from _check_idle(fight, name, "mouth")


def check_bite(mover: Fighter, foe: Fighter, at: str) -> Objections:
    if at in ("skull", "vitals") and mover.sm <= foe.sm:
        yield f"Only a larger biter can get at the {at}. Choose another part."


def _check_idle(fight: Fight, name: str, means: str) -> Objections:
    if grip := grip_with(fight, name, means):
        advice = "`worry` it, or `release` it first" if means == "mouth" else "`release` it first"
        yield f"{name} has {described(grip)} in a grip by the {means}. {advice}."
