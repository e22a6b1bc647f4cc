"""Which moves a seat may send."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import Problem, WrongSeat
from grapple_fsm.files.coerce.words import squeeze
from grapple_fsm.files.moves import move_from
from grapple_fsm.files.writing import default_of
from grapple_fsm.referee.moves import Salt


class _Reserved(NamedTuple):
    """A field that is the game master's: for these `values`, or else for all but its default."""

    attribute: str
    key: str
    default: Any
    values: list[Any] | None


def seat_move(rules: AnyRules, seat: str, fields: dict[str, Any], fight: AnyFight) -> Move:
    """The move that a seat's fields mean. Raises `WrongSeat` if it is not that seat's to send."""
    if "by" not in fields and "by" not in map(squeeze, fields):
        fields = {**fields, "by": seat}
    move = move_from(rules, fight, fields)
    if move.by != seat and isinstance(move, Salt):
        raise WrongSeat(Problem(f"Only {move.by}'s own seat can add {move.by}'s salt.", "by"))
    if seat != GM and (problems := list(_not_a_fighters(move, seat))):
        raise WrongSeat(*problems)
    return move


def _not_a_fighters(move: Move, seat: str) -> Iterator[Problem]:
    if move.by != seat:
        yield Problem(f"This seat moves only {seat}.", "by")
    if not move.by_fighter:
        yield Problem(f"Only the game master can send `{move.do}`.", "do")
    for field in reserved_fields(type(move)):
        value = getattr(move, field.attribute)
        if value != field.default and (field.values is None or value in field.values):
            what = "this" if field.values is None else f"`{value}`"
            yield Problem(f"Only the game master can declare {what}.", field.key)


@cache
def reserved_fields(move_type: type[Move]) -> list[_Reserved]:
    found = []
    for field in msgspec.structs.fields(move_type):
        if marks := list(_marks(msgspec.json.schema(field.type))):
            values = None if True in marks else [value for mark in marks for value in mark]
            found.append(_Reserved(field.name, field.encode_name, default_of(field), values))
    return found


def _marks(schema: dict[str, Any]) -> Iterator[Any]:
    if mark := schema.get("x-gm-only"):
        yield mark
    for choice in schema.get("anyOf", ()):
        yield from _marks(choice)
