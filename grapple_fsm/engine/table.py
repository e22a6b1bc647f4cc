"""What the rule sets share of the fight around the grapple: targets, free turns, adjustments."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from grapple_fsm.engine.events import TurnPassed
from grapple_fsm.engine.fields import GM_RULE, Data
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.state import AnyFight, F, Fight
from grapple_fsm.errors import Refused, suggestion

D = TypeVar("D", bound=Data)


def named(fight: Fight[F, Any, Any], name: str, rule: str) -> F:
    if name not in fight.fighters:
        raise Refused(rule, f"{name} is not in this fight. {suggestion(name, fight.fighters)}")
    return fight.fighters[name]


def only(choices: Iterable[str], field: str, rule: str, if_none: str) -> str:
    """The one value that fits a field which the move left out."""
    fitting = list(dict.fromkeys(choices))
    if not fitting:
        raise Refused(rule, if_none)
    if len(fitting) > 1:
        raise Refused(rule, f"Say which one with `{field}`: {', '.join(fitting)}.")
    return fitting[0]


def check_time(fight: AnyFight, move: Move) -> Iterator[Objection]:
    if move.time is None or move.time == fight.time:
        return
    if fight.turns != "free":
        raise Refused("turn", f"The time is {fight.time}. Only `turns: free` lets a move set it.")
    if move.time < fight.time:
        yield Objection("turn", f"The time is already {fight.time}; it cannot be {move.time}.")


def free_turn(fight: AnyFight, move: Move, advance: int = 1) -> TurnPassed:
    """Start the mover's turn under `turns: free`. A second turn advances the clock."""
    if move.time is not None:
        time = move.time
    else:
        time = fight.time + advance if move.by in fight.acted else fight.time
    earlier = [name for name in fight.acted if name != move.by] if time == fight.time else []
    return TurnPassed(move.by, None, time, (*earlier, move.by))


def with_fields(spec: D, changes: Mapping[str, Any]) -> D:
    """A fighter's fields with the game master's changes."""
    try:
        return msgspec.convert({**msgspec.to_builtins(spec), **changes}, type(spec))
    except msgspec.ValidationError as error:
        raise Refused(GM_RULE, f"That cannot be set: {error}.") from None
