"""The schemas of the OpenAPI document, made fit for a generator of typed clients."""

import json
import re
from collections.abc import Iterable, Iterator
from types import GenericAlias
from typing import Any, NotRequired, TypedDict, get_type_hints, is_typeddict

import msgspec
from msgspec.inspect import StructType, multi_type_info

from grapple_fsm.engine.house_rules import CUSTOM_MOVES
from grapple_fsm.engine.registry import installed
from grapple_fsm.engine.rule_set import AnyRules, FighterView
from grapple_fsm.referee.schema import move_union, opening_type, record_type

Schema = dict[str, Any]

_PATH = "#/components/schemas/"
_REFERENCE = re.compile(rf'"{_PATH}([^"]+)"')
# A reply's field with one of these names holds plain data in Python, of this type in some game.
_OF_ANY_GAME = {"state": ["State"], "move": ["Move"], "record": ["Record", "Opening"]}


def reference(name: str) -> Schema:
    return {"$ref": _PATH + name}


def schemas_of(replies: list[Any], inputs: list[Any]) -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each of these types, replies first, and the components that they refer to."""
    games = {rules.name: _types_of(rules) for rules in installed()}
    kinds = [*replies, *inputs, *(kind for types in games.values() for kind in types.values())]
    schemas, components = msgspec.json.schema_components(kinds, ref_template=_PATH + "{name}")
    asked, rest = (
        list(schemas[: len(replies) + len(inputs)]),
        iter(schemas[len(replies) + len(inputs) :]),
    )
    own = {game: {name: next(rest) for name in types} for game, types in games.items()}

    sparse = set(_omitting_defaults(multi_type_info(replies), set()))
    for name in _reached(asked[len(replies) :], components) | (sparse & set(components)):
        _make_optional(components[name])
    for component in components.values():
        _type_plain_data(component)
    names = _readable_names(own, components)
    for game, types in own.items():
        components[f"{game}.Move"] = types["Move"]
        components[types["Setup"]["$ref"].removeprefix(_PATH)]["properties"]["rules"] = {
            "enum": [game]
        }
    for field, kinds in _OF_ANY_GAME.items():
        choices = [reference(f"{game}.{kind}") for game in games for kind in kinds]
        components[f"Any{field.title()}"] = {"anyOf": choices}
    renamed = {names.get(name, name): each for name, each in components.items()}
    for name, component in renamed.items():
        component["title"] = name
    text = _REFERENCE.sub(
        lambda found: f'"{_PATH}{names.get(found[1], found[1])}"', json.dumps([asked, renamed])
    )
    asked, renamed = json.loads(text, object_hook=_pair_as_list)
    return asked, renamed


def _types_of(rules: AnyRules) -> dict[str, Any]:
    return {
        "State": _state_type(rules),
        "Move": move_union(rules),
        "Record": record_type(rules),
        "Opening": opening_type(rules),
        "Setup": rules.setup_type,
    }


def _state_type(rules: AnyRules) -> Any:
    """What `rules.view` gives."""
    fight = _fields(rules.fight_type)
    declared = get_type_hints(rules.fighter_view).get("return")
    shown = get_type_hints(declared if is_typeddict(declared) else FighterView)
    fighter_fields = _fields(fight["fighters"].__args__[1]) | shown
    readings = _fields(rules.house_rules_type)
    del readings["numbers"]
    if_set = {CUSTOM_MOVES: readings.pop(CUSTOM_MOVES)} | dict.fromkeys(rules.numbers, int)
    in_force = readings | {key: NotRequired[kind] for key, kind in if_set.items()}
    typed: Any = TypedDict
    fighter = typed(f"{rules.name}.FighterState", fighter_fields)
    shown_otherwise = {
        "fighters": GenericAlias(dict, (str, fighter)),
        "house_rules": typed(f"{rules.name}.HouseRulesInForce", in_force),
        "winner": str | None,
        rules.clock: int,
    }
    return typed(f"{rules.name}.State", fight | shown_otherwise)


def _fields(struct: Any) -> dict[str, Any]:
    return {each.encode_name: each.type for each in msgspec.structs.fields(struct)}


def _make_optional(component: Schema) -> None:
    """Generators take a field that has a `default` to be always there."""
    for field in component.get("properties", {}).values():
        if (default := field.pop("default", None)) not in (None, [], {}, ()):
            said = f"Default: `{json.dumps(default)}`."
            field["description"] = f"{field.get('description', '')} {said}".strip()
    # A move's sender is by default its seat.
    if {"do", "by"} <= set(component.get("required", ())) and "enum" in component["properties"][
        "do"
    ]:
        component["required"].remove("by")


def _type_plain_data(component: Schema) -> None:
    for name, field in component.get("properties", {}).items():
        is_plain = field.keys() <= {"type", "description"} and field.get("type") in (None, "object")
        if is_plain and name in _OF_ANY_GAME:
            field.pop("type", None)
            field.update(reference(f"Any{name.title()}"))


def _pair_as_list(schema: Schema) -> Schema:
    """openapi-fetch reads a tuple as a list, and then could not send the same value back."""
    if (items := schema.get("prefixItems")) and all(each == items[0] for each in items):
        schema["items"] = schema.pop("prefixItems")[0]
    return schema


def _readable_names(games: dict[str, Schema], components: dict[str, Schema]) -> dict[str, str]:
    """msgspec tells like-named types apart by their modules, and spells out type arguments."""
    reached = {game: _reached(types.values(), components) for game, types in games.items()}
    names: dict[str, str] = {}
    for name, component in components.items():
        owners = [game for game in games if name in reached[game]]
        if "." in name and len(owners) == 1:
            title = component["title"].partition("[")[0].rpartition(".")[2]
            if (short := f"{owners[0]}.{title}") not in names.values():
                names[name] = short
    return names


def _reached(schemas: Iterable[Schema], components: dict[str, Schema]) -> set[str]:
    found: set[str] = set()
    waiting = list(schemas)
    while waiting:
        new = set(_REFERENCE.findall(json.dumps(waiting.pop()))) - found
        found |= new
        waiting += [components[name] for name in new]
    return found


def _omitting_defaults(parts: Iterable[Any], seen: set[int]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, msgspec.Struct | tuple) and id(part) not in seen:
            seen.add(id(part))
            if isinstance(part, StructType) and part.cls.__struct_config__.omit_defaults:
                yield part.cls.__name__
            yield from _omitting_defaults(
                part if isinstance(part, tuple) else msgspec.structs.astuple(part), seen
            )
