"""Being stunned, crippled, knocked out or killed, and what each does at once."""

from collections.abc import Iterable

from grapple_fsm.engine import PostureChanged
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by
from grapple_fsm.games.gurps.mechanics.hands import shrink_grips
from grapple_fsm.games.gurps.model.body import ARM_PARTS, LEGS_AND_FEET
from grapple_fsm.games.gurps.model.events import ConditionsChanged, Expired, ItemDropped
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fighter, Scene


def shown(conditions: Iterable[str]) -> tuple[str, ...]:
    """These conditions, sorted, without those that a worse one hides."""
    kept = set(conditions)
    if "dead" in kept:
        kept -= {"unconscious", "stunned"}
    elif "unconscious" in kept:
        kept.discard("stunned")
    return tuple(sorted(kept))


def can_hold(fighter: Fighter, item: Item) -> bool:
    return not fighter.out and not any(fighter.crippled(*ARM_PARTS[side]) for side in item.sides)


def can_rise(fighter: Fighter) -> bool:
    return not fighter.out and not fighter.crippled(*LEGS_AND_FEET)


def suffer(scene: Scene, name: str, condition: str) -> None:
    """Gain a condition, and lose the footing, items and grips that it takes away."""
    before = scene.fight.fighters[name].conditions
    if (after := shown((*before, condition))) != before:
        scene.emit(ConditionsChanged(name, condition, None, after))
    fighter = scene.fight.fighters[name]
    floored = condition == "stunned"
    if floored or not can_rise(fighter):
        lay_down(scene, name)
    for item_name, item in fighter.in_hand.items():
        if floored or not can_hold(fighter, item):
            scene.emit(ItemDropped(name, item_name))
    loosen_grips(scene, name)


def loosen_grips(scene: Scene, name: str) -> None:
    """End or shrink the grips that a fighter can no longer keep."""
    if scene.fight.fighters[name].out:
        end(scene, grips_by(scene.fight, name), "lose_grip")
    else:
        shrink_grips(scene, name)


def lay_down(scene: Scene, name: str) -> None:
    if scene.fight.fighters[name].posture != "lying":
        scene.emit(PostureChanged(name, "lying"))


def expire(scene: Scene, name: str, *effects: str) -> None:
    """End whichever of these passing effects the fighter has."""
    fighter = scene.fight.fighters[name]
    if running := [effect for effect in effects if getattr(fighter, effect)]:
        scene.emit(Expired(name, tuple(running)))
