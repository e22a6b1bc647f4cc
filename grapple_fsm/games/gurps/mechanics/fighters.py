"""Between a fighter as written and a fighter as stored."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from grapple_fsm.engine import GmMove, Problem, Refused, recast, suggestion
from grapple_fsm.games.gurps.house_rules import HouseRules
from grapple_fsm.games.gurps.mechanics.conditions import can_hold, can_rise, without_hidden
from grapple_fsm.games.gurps.mechanics.grips import is_held_in
from grapple_fsm.games.gurps.mechanics.scores import tires
from grapple_fsm.games.gurps.model.gear import Armour
from grapple_fsm.games.gurps.model.setup import FighterSpec
from grapple_fsm.games.gurps.model.state import Fight, Fighter


def fighter_from(
    name: str, spec: FighterSpec, house_rules: HouseRules, *, pinned: bool = False
) -> Fighter:
    """Fill in the defaults, and apply what the stated wounds and conditions lead to."""
    fields = asdict(spec)
    defaults = {"hp": max(1, spec.st), "fp": max(1, spec.ht), **_derived(spec)}
    fields |= {key: value for key, value in defaults.items() if fields[key] is None}
    dr = {"all": spec.dr} if isinstance(spec.dr, int) else spec.dr
    fields |= {
        "dr": {
            at: Armour(rigid=each) if isinstance(each, int) else each for at, each in dr.items()
        },
        "posture": spec.posture or ("lying" if pinned else "standing"),
        "shock": abs(spec.shock),
    }
    fighter = Fighter(name=name, **fields)
    # Suffocation is not stored: it follows from the grapples.
    conditions = {*spec.conditions} - {"suffocating"}
    if fighter.hp_left <= -house_rules.number("injury.certain_death") * fighter.hp:
        conditions.add("dead")
    if "mortally_wounded" in conditions or (fighter.fp_left <= -fighter.fp and tires(fighter)):
        conditions.add("unconscious")
    fighter = replace(fighter, conditions=without_hidden(conditions))
    kept = {
        key: item for key, item in spec.items.items() if not item.hand or can_hold(fighter, item)
    }
    return replace(fighter, items=kept, posture=fighter.posture if can_rise(fighter) else "lying")


def spec_of(fighter: Fighter) -> FighterSpec:
    """Will, speed, Move and Dodge are left out where they follow from the attributes."""
    spec = recast(fighter, FighterSpec)
    implied = [key for key, value in _derived(spec).items() if getattr(spec, key) == value]
    if fighter.speed != (fighter.dx + fighter.ht) / 4:
        implied.remove("speed")
    return replace(spec, **dict.fromkeys(implied))


def quickness(fighter: Fighter) -> tuple[float, int]:
    """Whoever has more acts first."""
    return fighter.speed, fighter.dx


def fighter_problems(spec: FighterSpec, others: Collection[str], choked: bool) -> Iterator[Problem]:
    """What cannot be right about a fighter. Each field is named from within the fighter."""
    filled: dict[str, str] = {}
    hands = extra_hands = 0
    for name, item in spec.items.items():
        field = f"items.{name}.hand"
        hands += len(item.sides) + (item.hand == "extra_hand")
        extra_hands += item.hand == "extra_hand"
        if clash := [side for side in item.sides if side in filled]:
            yield Problem(f"The {clash[0]} hand already holds the {filled[clash[0]]}.", field)
        elif item.hand and (hands > spec.arms or extra_hands > max(0, spec.arms - 2)):
            yield Problem(f"With `arms: {spec.arms}` there is no such hand for the {name}.", field)
        filled |= dict.fromkeys(item.sides, name)
    for field, name in _foes_named(spec):
        if name not in others:
            yield Problem(f"There is no other fighter {name!r}. {suggestion(name, others)}", field)
    if "suffocating" in spec.conditions and not choked:
        yield Problem("Only a choked grip makes a fighter `suffocating`.", "conditions")


def _foes_named(spec: FighterSpec) -> Iterator[tuple[str, str]]:
    for key in ("parried", "throwable", "behind", "evaded"):
        yield from ((key, name) for name in getattr(spec, key) or ())
    for key in ("evaluate", "feint"):
        if edge := getattr(spec, key):
            yield f"{key}.target", edge.target


def _derived(spec: FighterSpec) -> dict[str, Any]:
    speed = (spec.dx + spec.ht) / 4 if spec.speed is None else spec.speed
    dodge = int(speed) + 3 + ("combat_reflexes" in spec.traits)
    return {"will": spec.iq, "speed": speed, "move": int(speed), "dodge": dodge}


def sound_fighter(fight: Fight, name: str, spec: FighterSpec) -> Fighter:
    others = [other for other in fight.fighters if other != name]
    for problem in fighter_problems(spec, others, is_held_in(fight, name, "choked")):
        raise Refused(GmMove.rule, f"{problem.message} Change `{problem.field}`.")
    return fighter_from(name, spec, fight.house_rules)
