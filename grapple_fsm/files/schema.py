"""The JSON Schema of a fight file, for editors. It has lower-case spellings only."""

from collections.abc import Collection
from typing import Any

import msgspec

from grapple_fsm.engine.machine import STATES
from grapple_fsm.engine.registry import NAMES, installed
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.expect_reader import fighter_keys, state_keys
from grapple_fsm.files.fight import SCHEMA_KEY
from grapple_fsm.referee.schema import move_types

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_SHEET: Schema = {
    "description": "A character sheet: its path from this file, or its contents.",
    "anyOf": [_TEXT, {"type": "object", "properties": {"text": _TEXT}, "required": ["text"]}],
}
_ROLL_AS_TEXT: Schema = _TEXT | {
    "description": "Faces such as `2+3+4`. A dispute also takes a half-remembered roll.",
    "examples": ["2+3+4", "success", "failure", "made by 3", "missed by 2", "10-12", "unknown"],
}
_ONE_OR_A_LIST = (("StandingModifier", "move"), ("CustomRule", "roll"), ("CustomRule", "against"))


def fight_file_schema() -> Schema:
    definitions: Schema = {}
    by_game = [_when("rules", [rules.name], _game(rules, definitions)) for rules in installed()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fight file",
        "type": "object",
        "required": ["rules"],
        "properties": {"rules": {"description": "The game.", "enum": list(NAMES)}},
        "allOf": by_game,
        "$defs": definitions,
    }


def _when(key: str, values: list[str], then: Schema) -> Schema:
    """Editors give better messages for `if` than for a long `oneOf`."""
    return {"if": {"properties": {key: {"enum": values}}, "required": [key]}, "then": then}


def _game(rules: AnyRules, definitions: Schema) -> Schema:
    kinds = move_types(rules)
    (setup, fighter, house_rules, *moves), components = msgspec.json.schema_components(
        [rules.setup_type, rules.fighter_spec_type, rules.house_rules_type, *kinds.values()],
        ref_template=f"#/$defs/{rules.name}.{{name}}",
    )
    named = {f"{rules.name}.{name}": schema for name, schema in components.items()}
    _add_synonyms(rules, named)

    def body(reference: Schema) -> Schema:
        schema: Schema = named[reference["$ref"].rpartition("/")[2]]
        return schema

    _flatten(rules, body(house_rules))
    for struct, key in _ONE_OR_A_LIST:
        fields = named[f"{rules.name}.{struct}"]["properties"]
        fields[key] = fields[key] | {"type": ["array", "string"]}
    body(fighter)["type"] = ["object", "null"]
    body(fighter)["properties"]["sheet"] = _SHEET
    named[f"{rules.name}.Expect"] = _expect(rules)
    for do, move in zip(kinds, moves, strict=True):
        body(move)["properties"]["do"] = {"enum": _spellings(rules, [do], kinds)}
        body(move)["properties"]["expect"] = {"$ref": f"#/$defs/{rules.name}.Expect"}
    any_move = {
        "type": "object",
        "required": ["by", "do"],
        "properties": {"by": _TEXT, "do": {"enum": _spellings(rules, kinds, kinds)}},
        "allOf": [_when("do", body(move)["properties"]["do"]["enum"], move) for move in moves],
    }
    body(setup)["properties"] |= {
        "moves": {"type": ["array", "null"], "items": any_move},
        SCHEMA_KEY: _TEXT,
    }
    for each in (setup, *moves):
        _as_typed(body(each)["properties"], {"fighter": fighter, "house_rules": house_rules})
    definitions |= named
    return setup


def _flatten(rules: AnyRules, house_rules: Schema) -> None:
    """A file gives each number under its own id, and may leave out any house rule."""
    house_rules["required"] = []
    del house_rules["properties"]["numbers"]
    custom = house_rules["properties"]["custom_moves"]
    custom["additionalProperties"] = {"anyOf": [custom["additionalProperties"], {"type": "null"}]}
    house_rules["properties"] |= {
        id: {
            "description": each.meaning,
            "type": "integer",
            "minimum": each.least,
            "maximum": each.most,
        }
        for id, each in rules.numbers.items()
    } | {"from": _SHEET | {"description": "A file of house rules. Those beside it win."}}


def _spellings(rules: AnyRules, words: Collection[str], taken: Collection[str]) -> list[str]:
    others = [each for each, word in rules.synonyms.items() if word in words and each not in taken]
    return [*words, *others]


def _add_synonyms(rules: AnyRules, schema: Any) -> None:
    if isinstance(schema, dict):
        if "enum" in schema:
            schema["enum"] = _spellings(rules, schema["enum"], schema["enum"])
        schema = list(schema.values())
    for each in schema if isinstance(schema, list) else ():
        _add_synonyms(rules, each)


def _as_typed(properties: Schema, partials: Schema) -> None:
    """Widen the fields that a file may write more freely than a record does."""
    for key, schema in properties.items():
        if partial := schema.get("x-partial"):
            properties[key] = partials[partial]
        elif key == "rolls":
            schema["additionalProperties"]["anyOf"].append(_ROLL_AS_TEXT)
        elif key in ("seed", "ref"):
            schema["anyOf"].append({"type": "integer"})


def _expect(rules: AnyRules) -> Schema:
    def mapping(description: str, values: Schema) -> Schema:
        return {"description": description, "type": "object", "additionalProperties": values}

    def closed(properties: Schema) -> Schema:
        return {"type": "object", "properties": properties, "additionalProperties": False}

    return {"description": "What should be true after the move."} | closed(
        {
            "refused": _TEXT | {"description": "The rule that refuses the move."},
            "targets": mapping("Target numbers or pools, by roll.", {"type": ["integer", "null"]}),
            "grapples": mapping("States, by `Holder>Held@part`.", {"enum": list(STATES)}),
            "fighters": mapping(
                "Values, by fighter.", closed({k: {} for k in fighter_keys(rules)})
            ),
            **{key: {"type": ["string", "integer", "null"]} for key in state_keys(rules)},
        }
    )
