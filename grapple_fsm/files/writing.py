"""Writing a fight file that people can read, and that reads back the same."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import FieldInfo

from grapple_fsm.engine.moves import Move

_PLAIN = re.compile(r"[^\W\d_][\w.>@+' -]*(?<! )|\d+d[\w+ -]*(?<! )")
# Other YAML readers take these for booleans or null.
_KEYWORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_UNPRINTABLE = re.compile(r"[\x7f-\xa0\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_ONE_ENTRY_PER_LINE = ("fighters", "grapples", "moves")
_CLOSING_FIELDS = [name for name in Move.__struct_fields__ if name != "by"]
_fields = cache(msgspec.structs.fields)


def dump_fight(fields: Mapping[str, Any]) -> str:
    """YAML with one line for each fighter, grapple and move."""
    # Where somebody is called `null`, that word is their name.
    null = "!!null null" if b'"null"' in msgspec.json.encode(fields) else "null"
    lines = []
    for key, value in msgspec.to_builtins(fields).items():
        if key not in _ONE_ENTRY_PER_LINE or not value:
            lines.append(f"{_text(key)}: {_flow(value, null)}")
        elif isinstance(value, Mapping):
            lines.append(f"{key}:")
            lines += [f"  {_text(name)}: {_flow(each, null)}" for name, each in value.items()]
        else:
            lines.append(f"{key}:")
            lines += [f"  - {_flow(each, null)}" for each in value]
    return "\n".join(lines) + "\n"


def dump_move(fields: Mapping[str, Any]) -> str:
    """As it stands after its dash in a fight file."""
    return _flow(fields, "~")


def dump_fighter(rules: str, name: str, fields: Mapping[str, Any]) -> str:
    """A fight file with one fighter, and one line for each field."""
    lines = [f"rules: {_text(rules)}", "fighters:", f"  {_text(name)}:"]
    for key, value in fields.items():
        if isinstance(value, Mapping) and any(isinstance(it, Mapping) for it in value.values()):
            lines.append(f"    {key}:")
            lines += [f"      {_text(inner)}: {_flow(it, '~')}" for inner, it in value.items()]
        else:
            lines.append(f"    {key}: {_flow(value, '~')}")
    return "\n".join(lines) + "\n"


def _flow(value: Any, null: str) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, Mapping):
        entries = (f"{_text(str(key))}: {_flow(each, null)}" for key, each in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_flow(each, null) for each in value)}]"
    return null if value is None else json.dumps(value)


def _text(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def sparse(struct: msgspec.Struct) -> dict[str, Any]:
    """A setup or a move as a fight file has it, without the fields left at their defaults."""
    fields = {
        field.encode_name: _plain(value)
        for field in _fields(type(struct))
        if (value := getattr(struct, field.name)) != default_of(field)
    }
    config = struct.__struct_config__
    if config.tag_field is None:
        return fields
    # A move reads best as who, what, its own fields, then the dice.
    last = {key: fields.pop(key) for key in _CLOSING_FIELDS if key in fields}
    first = {"by": fields.pop("by")} if "by" in fields else {}
    return first | {config.tag_field: config.tag} | fields | last


def default_of(field: FieldInfo) -> Any:
    factory = field.default_factory
    return field.default if factory is msgspec.NODEFAULT else factory()


def _plain(value: Any) -> Any:
    if isinstance(value, msgspec.Struct):
        return sparse(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value
