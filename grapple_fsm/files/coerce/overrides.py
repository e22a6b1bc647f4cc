"""A character sheet's fields, changed by those written beside it."""

import re
from typing import Any

from msgspec import inspect

from grapple_fsm.engine.rule_set import Sheet
from grapple_fsm.files.coerce.kinds import unwrapped


def overridden(
    fighter: inspect.StructType, sheet: dict[str, Any], changes: dict[str, Any]
) -> dict[str, Any]:
    """Things with names, such as skills and items, change one by one. An empty mapping clears."""
    fields = sheet | changes
    for field in fighter.fields:
        key = field.encode_name
        if sheet.get(key) and changes.get(key) and _has_open_keys(field.type):
            fields[key] = _entry_by_entry(sheet[key], changes[key])
    return fields


def still_assumed(sheet: Sheet, changes: dict[str, Any]) -> list[str]:
    """A note that says which `field` to set is settled once that field is set."""
    notes = (note for note in sheet.assumed if not changes.keys() & re.findall(r"`(\w+)", note))
    return [f"{sheet.name}: {note}" for note in notes]


def _has_open_keys(kind: inspect.Type) -> bool:
    kind = unwrapped(kind)[0]
    return isinstance(kind, inspect.DictType) and isinstance(
        unwrapped(kind.key_type)[0], inspect.StrType
    )


def _entry_by_entry(sheet: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    entries = dict(sheet)
    for name, change in changes.items():
        earlier = sheet.get(name)
        entries[name] = earlier | change if isinstance(earlier, dict) else change
    return entries
