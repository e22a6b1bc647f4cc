"""House rules, read from a rule set's struct of them.

Each field is annotated with the question it settles. Its values, default first, are its `Literal`
or else its `examples`. A field has no default of its own, because logs hold every house rule in
full. One that is added later needs a field default: that is its value in older logs.
"""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from grapple_fsm.engine.fields import Data
from grapple_fsm.engine.state import H
from grapple_fsm.errors import BadInput, Problem, suggestion

Value = bool | int | str


class HouseRule(Data, frozen=True):
    key: str
    question: str
    default: Value
    # Every value, or for a numeric rule the few that a dispute tries.
    values: tuple[Value, ...]
    numeric: bool


def declared_by(struct: type[Data]) -> dict[str, HouseRule]:
    return {
        field.name: _house_rule(field.name, field.type) for field in msgspec.structs.fields(struct)
    }


def _house_rule(key: str, annotation: Any) -> HouseRule:
    kind, meta = get_args(annotation)
    values = tuple(meta.examples or get_args(kind))
    return HouseRule(key, meta.description, values[0], values, numeric=kind is int)


def chosen(struct: type[H], current: Mapping[str, Value], changes: Mapping[str, Value]) -> H:
    """The `current` house rules with some changed."""
    for key in changes:
        if key not in current:
            message = f"There is no house rule {key!r}. {suggestion(key, current)}"
            raise BadInput(Problem(message, f"house_rules.{key}"))
    try:
        return msgspec.convert({**current, **changes}, struct)
    except msgspec.ValidationError as error:
        raise BadInput(Problem(str(error), "house_rules")) from None


def changed(current: H, changes: Mapping[str, Value]) -> H:
    return chosen(type(current), msgspec.structs.asdict(current), changes)
