"""A sheet's weapons and shields, as items that are carried."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args
from unicodedata import normalize

from grapple_fsm.engine import MAX_NAME_LENGTH
from grapple_fsm.games.gurps.model.gear import DamageType
from grapple_fsm.games.gurps.sheets import values
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder

_MAX_ITEMS = 100
_REACH = re.compile(r"(?:C|[0-9]{1,3})(?:[,-][0-9]{1,3}){0,9}")


class Usage(NamedTuple):
    """One way to use an item. A ranged one has no reach."""

    item: str
    mode: str
    level: int | None
    damage: str
    reach: str
    block: int | None
    swung: bool


def copy_items(builder: FighterBuilder, usages: Iterable[Usage]) -> None:
    """An item has one usage here: its first that these rules can roll, melee before ranged."""
    items: dict[str, tuple[str, dict[str, Any]]] = {}
    dropped = []
    for usage in sorted(usages, key=lambda each: not each.reach):
        name = normalize("NFC", " ".join(usage.item.split())[:MAX_NAME_LENGTH]).strip()
        fields = _item(builder, usage)
        if name and fields and name.casefold() not in items and len(items) < _MAX_ITEMS:
            items[name.casefold()] = (name, fields)
        elif name.casefold() not in items or items[name.casefold()][1] != fields:
            dropped.append(f"{name} ({usage.mode})" if usage.mode else name)
    builder.fields["items"] = dict(items.values())
    builder.omit("Other weapons and ways to use them", dropped)
    if items:
        builder.assumed.append("Both hands are empty. Give one of the `items` a hand, or ready it.")


def _item(builder: FighterBuilder, usage: Usage) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if usage.level and (damage := _damage(builder, usage)):
        reach = _REACH.match(usage.reach.upper().replace(" ", "").replace("*", ""))
        yards = reach[0] if reach else "1" if usage.reach else "ranged"
        fields = {"skill": usage.level, "damage": damage, "reach": yards}
    return fields | {"block": usage.block} if usage.block else fields


def _damage(builder: FighterBuilder, usage: Usage) -> str | None:
    """None for what these rules cannot roll, such as an armour divisor or toxic damage."""
    amount, _, kind = usage.damage.strip().lower().rpartition(" ")
    rolled = values.dice(amount)
    if not rolled or kind not in get_args(DamageType):
        return None
    count, adds = rolled
    swing = values.dice(builder.fields.get("swing", ""))
    # A barehanded parry needs to know a swing, so say `sw` wherever that rolls the same.
    if usage.swung and swing and swing[0] == count and abs(adds - swing[1]) < 1000:
        return f"{values.with_adds('sw', adds - swing[1])} {kind}"
    return f"{values.with_adds(f'{count}d', adds)} {kind}"
