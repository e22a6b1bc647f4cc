"""How well a fight is going for one side, judged from what every rule set shows."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import fields

from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.machine import GrappleState
from grapple_fsm.engine.rule_set import AnyRules, Meter
from grapple_fsm.engine.state import AnyFight, Fighter

# The share of their strength that a fighter keeps in each of these straits.
_HELD: dict[GrappleState, float] = {
    "free": 1,
    "grappled": 0.7,
    "locked": 0.5,
    "choked": 0.45,
    "pinned": 0.2,
    "bound": 0,
}
_DOWN, _EACH_CONDITION, _NO_HEALTH, _NO_RESERVE = 0.75, 0.8, 0.3, 0.7
# What it costs to be far from every foe. Without it, nobody would step into the other's reach.
_APART = 0.2


def prospects(rules: AnyRules, fight: AnyFight, name: str) -> float:
    """The share of all the strength left that is on this fighter's side: 1 is won, 0 lost."""
    own, ours, theirs, foes = fight.fighters[name], 0.0, 0.0, []
    side = own.side_key
    for fighter in fight.fighters.values():
        left = _strength(rules, fight, fighter)
        if fighter.side_key == side:
            ours += left
        elif left:
            theirs += left
            foes.append(fighter)
    if foes and fight.positions:
        ours *= 1 - _APART * (1 - max(1, yards_to(own, foes)) ** -0.5)
    return ours / (ours + theirs) if ours or theirs else 0.5


def yards_to(fighter: Fighter, others: list[Fighter]) -> int:
    return min([distance(fighter.hex, each.hex) for each in others], default=0)


def filled(fighter: Fighter, view: Mapping[str, Any], meter: Meter) -> float:
    """How full a meter is. It is less than 0 where a game counts past empty."""
    left, full = (view[key] if key in view else getattr(fighter, key) for key in meter[1:])
    return left / full if full else 1.0


def _strength(rules: AnyRules, fight: AnyFight, fighter: Fighter) -> float:
    if fighter.out:
        return 0
    left = min([_HELD[g.state] for g in fight.grapples if g.held == fighter.name], default=1.0)
    view = rules.fighter_view(fight, fighter.name)
    left *= _EACH_CONDITION ** len(view["conditions"])
    if _usual_posture(rules) not in (None, fighter.posture):
        left *= _DOWN
    when_empty = _NO_HEALTH
    for meter in rules.meters:
        share = filled(fighter, view, meter)
        left *= when_empty + (1 - when_empty) * share if share > 0 else when_empty / (1 - share)
        when_empty = _NO_RESERVE
    return left


@cache
def _usual_posture(rules: AnyRules) -> str | None:
    """The one that a fighter starts in."""
    defaults = {each.name: each.default for each in fields(rules.fighter_spec_type)}
    return posture if isinstance(posture := defaults.get("posture"), str) else None
