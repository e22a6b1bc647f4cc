"""A rule set's moves, house rules and machine, described from the code that judges."""

from functools import cache
from typing import Any, get_origin

import msgspec
from msgspec import Struct

from grapple_fsm.engine.house_rules import HouseRule
from grapple_fsm.engine.machine import STATES, GrappleState
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.referee.schema import move_types, move_union


class FieldReference(Struct, frozen=True):
    name: str
    required: bool
    default: Any
    choices: list[Any]
    description: str


class MoveReference(Struct, frozen=True):
    """`fields` leaves out those that every move has."""

    do: str
    rule: str
    page: str | None
    rolls: tuple[str, ...]
    description: str
    outcome: str
    by_fighter: bool
    by_gm: bool
    fields: list[FieldReference]


class ArrowReference(Struct, frozen=True):
    source: GrappleState
    to: GrappleState
    triggers: list[str]


class MeterReference(Struct, frozen=True):
    """`left` and `full` are keys of a fighter in the state."""

    label: str
    left: str
    full: str


class NumberReference(Struct, frozen=True):
    value: int
    meaning: str
    least: int
    most: int


class RulesReference(Struct, frozen=True):
    name: str
    title: str
    revision: int
    clock: str
    meters: list[MeterReference]
    roll_purposes: tuple[str, ...]
    house_rules: list[HouseRule]
    numbers: dict[str, NumberReference]
    moves: list[MoveReference]
    common_fields: list[FieldReference]
    states: tuple[GrappleState, ...]
    arrows: list[ArrowReference]


@cache
def move_schema(rules: AnyRules) -> dict[str, Any]:
    return msgspec.json.schema(move_union(rules))


@cache
def setup_schema(rules: AnyRules) -> dict[str, Any]:
    return msgspec.json.schema(rules.setup_type)


@cache
def describe_rules(rules: AnyRules) -> RulesReference:
    triggers: dict[tuple[GrappleState, GrappleState], list[str]] = {}
    for source, trigger, to in rules.machine.arrows():
        triggers.setdefault((source, to), []).append(trigger)
    return RulesReference(
        name=rules.name,
        title=rules.title,
        revision=rules.revision,
        clock=rules.clock,
        meters=[MeterReference(*meter) for meter in rules.meters],
        roll_purposes=rules.roll_purposes,
        house_rules=list(rules.house_rules.values()),
        numbers={id: NumberReference(*number[:4]) for id, number in rules.numbers.items()},
        moves=[_move(do, move) for do, move in move_types(rules).items()],
        common_fields=fields_of(Move),
        states=STATES,
        arrows=[ArrowReference(*ends, names) for ends, names in triggers.items()],
    )


def fields_of(struct: Any) -> list[FieldReference]:
    schema = _own_schema(struct)
    return [
        FieldReference(
            name=name,
            required=name in schema["required"],
            default=field.get("default"),
            choices=_choices(field),
            description=field.get("description", ""),
        )
        for name, field in schema["properties"].items()
        if name != (get_origin(struct) or struct).__struct_config__.tag_field
    ]


def description_of(struct: Any) -> str:
    return " ".join(_own_schema(struct).get("description", "").split())


def _choices(field: dict[str, Any]) -> list[Any]:
    alternatives = field.get("anyOf", [field])
    return [value for each in alternatives for value in each.get("enum", each.get("x-words", ()))]


def _own_schema(struct: Any) -> dict[str, Any]:
    (reference,), components = msgspec.json.schema_components([struct], ref_template="{name}")
    schema: dict[str, Any] = components[reference["$ref"]]
    return schema


def _move(do: str, move: Any) -> MoveReference:
    own = [field for field in fields_of(move) if field.name not in Move.__struct_fields__]
    about = (move.rule, move.page, move.purposes, description_of(move), move.outcome)
    return MoveReference(do, *about, move.by_fighter, move.by_gm, own)
