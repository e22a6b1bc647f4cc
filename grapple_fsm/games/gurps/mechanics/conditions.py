"""Being stunned, crippled, knocked out or killed, and what each does at once."""

from collections.abc import Iterable
from operator import attrgetter

from grapple_fsm.engine import PostureChanged
from grapple_fsm.games.gurps.mechanics.grips import (
    adjust_grip,
    cuffs_on,
    end,
    grip_with,
    grips_by,
    grips_on,
    shift,
)
from grapple_fsm.games.gurps.mechanics.hands import shrink_grips
from grapple_fsm.games.gurps.model.body import ARM_PARTS, LEGS_AND_FEET, Location
from grapple_fsm.games.gurps.model.events import ConditionsChanged, ItemDropped
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.passing_events import FRESH, Expired
from grapple_fsm.games.gurps.model.state import Fighter, Scene


def without_hidden(conditions: Iterable[str]) -> tuple[str, ...]:
    """These conditions, sorted, without those that a worse one hides."""
    kept = set(conditions)
    if "dead" in kept:
        kept -= {"mortally_wounded", "unconscious", "stunned"}
    elif "unconscious" in kept:
        kept.discard("stunned")
    return tuple(sorted(kept))


def can_hold(fighter: Fighter, item: Item) -> bool:
    return not fighter.out and not any(fighter.crippled(*ARM_PARTS[side]) for side in item.sides)


def can_rise(fighter: Fighter) -> bool:
    return not fighter.out and not fighter.crippled(*LEGS_AND_FEET)


def gain(scene: Scene, name: str, condition: str) -> None:
    before = scene.fight.fighters[name].conditions
    if (after := without_hidden((*before, condition))) != before:
        scene.emit(ConditionsChanged(name, condition, None, after))


def suffer(scene: Scene, name: str, condition: str) -> None:
    """Gain a condition, and lose the footing, items and grips that it takes away."""
    gain(scene, name, condition)
    fighter = scene.fight.fighters[name]
    floored = condition == "stunned"
    if floored or not can_rise(fighter):
        lay_down(scene, name)
    for item_name, item in fighter.in_hand.items():
        if floored or not can_hold(fighter, item):
            scene.emit(ItemDropped(name, item_name))
    loosen_grips(scene, name)


def loosen_grips(scene: Scene, name: str) -> None:
    """End or shrink the grips that a fighter can no longer keep, or that have lost their item."""
    fighter = scene.fight.fighters[name]
    if fighter.in_hand and cuffs_on(scene.fight, name):
        for item in fighter.in_hand:
            scene.emit(ItemDropped(name, item))
    if fighter.out:
        end(scene, grips_by(scene.fight, name), "lose_grip")
    else:
        shrink_grips(scene, name)
        if fighter.crippled(*LEGS_AND_FEET) and (grip := grip_with(scene.fight, name, "legs")):
            shift(scene, grip, "lose_grip")
    for grip in grips_on(scene.fight, name):
        if grip.item and hand_with(scene.fight.fighters[name], grip.item) != grip.at:
            adjust_grip(scene, grip, "item", None)


def hand_with(fighter: Fighter, item: str) -> Location | None:
    """Where an item in hand is grabbed: the right hand, if it is in both."""
    sides = fighter.items[item].sides if item in fighter.items else ()
    return None if not sides else "right_hand" if "right" in sides else "left_hand"


def lay_down(scene: Scene, name: str) -> None:
    if scene.fight.fighters[name].posture != "lying":
        scene.emit(PostureChanged(name, "lying"))


def expire(scene: Scene, name: str, *effects: str) -> None:
    """End whichever of these passing effects the fighter has."""
    fighter = scene.fight.fighters[name]
    if effects and (values := attrgetter(*effects))(fighter) != values(FRESH):
        running = [each for each in effects if getattr(fighter, each) != getattr(FRESH, each)]
        scene.emit(Expired(name, tuple(running)))
