"""Counting hands. Items and wounds take a side; grips use up whatever hands are left."""

from grapple_fsm.engine import Objection, Objections, Refused
from grapple_fsm.games.gurps.mechanics.grips import (
    adjust_grip,
    cuffs_on,
    described,
    hand_grips,
    shift,
)
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.body import ARM_PARTS, SIDES, Side
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene


def empty_sides(fighter: Fighter) -> list[Side]:
    """The sides that are neither crippled nor holding an item, the right first."""
    if not (fighter.items or fighter.conditions):
        return list(SIDES)
    full = [side for item in fighter.items.values() for side in item.sides]
    return [s for s in SIDES if s not in full and not fighter.crippled(*ARM_PARTS[s])]


def open_sides(fight: Fight, fighter: Fighter) -> list[Side]:
    """The empty sides that nobody grips."""
    sides = empty_sides(fighter)
    for grip in fight.grapples:
        if grip.held == fighter.name and grip.state != "bound":
            sides = [side for side in sides if grip.at not in ARM_PARTS[side]]
    return sides


def empty_hands(fight: Fight, fighter: Fighter) -> int:
    """The most hands that a fighter's grips can have between them."""
    return _hands(fight, fighter, empty_sides(fighter))


def hands_gripping(fight: Fight, holder: str, held: str | None = None) -> int:
    hands = 0
    for grip in fight.grapples:
        # A bond has no hands.
        if grip.holder == holder and grip.with_ == "hands" and held in (None, grip.held):
            hands += grip.hands
    return hands


def spare_hands(fight: Fight, fighter: Fighter) -> int:
    """The hands that would be free if nobody gripped them."""
    return max(0, empty_hands(fight, fighter) - hands_gripping(fight, fighter.name))


def free_hands(fight: Fight, fighter: Fighter) -> int:
    usable = _hands(fight, fighter, open_sides(fight, fighter))
    return max(0, usable - hands_gripping(fight, fighter.name))


def need_hands(fight: Fight, fighter: Fighter, wanted: int, rule: str) -> Objections:
    """A gripped hand can be waived into use. One that is missing, full or busy cannot."""
    free = free_hands(fight, fighter)
    if free >= wanted:
        return
    has = counted(free, "free hand") if free else "no free hand"
    lack = f"{fighter.name} has {has}, and this takes {counted(wanted, 'hand')}."
    if spare_hands(fight, fighter) >= wanted:
        yield Objection(rule, f"{lack} Break free of the grip on that arm first.")
    elif not fighter.arms:
        raise Refused(rule, f"{lack} {_without_arms(fighter)}")
    else:
        raise Refused(rule, f"{lack} {_how_to_free(fight, fighter)}")


def shrink_grips(scene: Scene, name: str) -> None:
    """Take lost hands out of a fighter's grips, the newest first."""
    fight = scene.fight
    excess = hands_gripping(fight, name) - empty_hands(fight, fight.fighters[name])
    for grip in reversed(hand_grips(fight, name)):
        if excess <= 0:
            return
        hands = max(0, grip.hands - excess)
        excess -= grip.hands - hands
        if not hands:
            shift(scene, grip, "lose_grip")
        elif hands == 1 and takes_two_hands(scene.fight, grip):
            shift(scene, grip, "ease", hands=hands)
        else:
            adjust_grip(scene, grip, "hands", hands)


def takes_two_hands(fight: Fight, grip: Grapple) -> bool:
    return grip.choke_hold or (grip.state == "locked" and not fight.full)


def usual_hands(fight: Fight, fighter: Fighter) -> int:
    """Two, or all that are free if fewer, but at least one."""
    return min(2, free_hands(fight, fighter)) or 1


def _without_arms(fighter: Fighter) -> str:
    strike = next(iter(fighter.attacks), "bite")
    grip = "body" if "constriction" in fighter.traits else "mouth"
    return f"Attack `with: {strike}`, or grapple `with: {grip}`."


def _how_to_free(fight: Fight, fighter: Fighter) -> str:
    if cuffs_on(fight, fighter.name):
        return "The cuffs must come off first: by `slip_bonds`, or someone's `untie`."
    if grips := hand_grips(fight, fighter.name):
        return f"To take a hand off {described(grips[-1])}, `regrip` or `release` first."
    if items := " and the ".join(fighter.in_hand):
        return f"The game master can `adjust` {fighter.name}'s `items` to put the {items} away."
    return "Choose a move that takes fewer."


def _hands(fight: Fight, fighter: Fighter, sides: list[Side]) -> int:
    if cuffs_on(fight, fighter.name):
        return 0
    hands = fighter.arms - (len(SIDES) - len(sides))
    for item in fighter.items.values():
        hands -= item.hand == "extra_hand"
    return max(0, hands)
