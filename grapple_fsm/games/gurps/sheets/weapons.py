"""A sheet's weapons and shields, as items that are carried."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.usages import MAX_WEAPONS, Usage, spelling, tidy
from grapple_fsm.games.gurps.sheets.values import plain

_SHIELD = re.compile(r"\b(shield|buckler|targe|scutum|pavise)\b")
_DEFENCE_BONUS = re.compile(r"\bdb\b|defen[sc]e bonus|active defen[sc]e|dodge.{0,20}(parry|block)")


def sounds_like_shield(name: str) -> bool:
    return bool(_SHIELD.search(plain(name)))


def is_defence_bonus(situation: str) -> bool:
    """Whether a conditional modifier is a shield's, as `to Dodge, Parry & Block` is."""
    return bool(_DEFENCE_BONUS.search(plain(situation)))


def copy_items(builder: FighterBuilder, usages: Iterable[Usage], db: Mapping[str, int]) -> None:
    """After the traits. `db` has each shield's bonus."""
    by_item: dict[str, list[Usage]] = {}
    for usage in sorted(usages, key=lambda each: not each.reach):
        by_item.setdefault(spelling(usage.name), []).append(usage)
    bonuses = {spelling(name): bonus for name, bonus in db.items() if bonus > 0}
    for name in db:
        by_item.setdefault(spelling(name), [Usage(name, "", None, "", "")])
    items: dict[str, dict[str, Any]] = {}
    others: list[str] = []
    kept: list[Usage] = []
    for key, ways in by_item.items():
        # An item has one usage here: its first that these rules can roll, melee before ranged.
        first = next((each for each in ways if each.attack()), ways[0])
        item = _item(builder, first, ways) | ({"db": bonuses[key]} if key in bonuses else {})
        if key and item and len(items) < MAX_WEAPONS:
            items[tidy(first.name)] = item
            kept.append(first)
            ways = [each for each in ways if not _is_like(each, first)]
        others += (_figures(each) for each in ways)
    builder.fields["items"] = items
    builder.omit("Other weapons and ways to use them", others, "; ")
    builder.omit("What follows a weapon's damage", (each.follow_up for each in kept), "; ")
    builder.omit(
        "That these are swung, which hinders a barehanded parry",
        (e.name for e in kept if e.swung and e.reach and _rolls_dice(items[tidy(e.name)])),
    )
    builder.omit(
        "That the sheet gives these no Parry, since the rules give every weapon one",
        (name for name, item in items.items() if _parries_unstated(item)),
    )
    if items:
        builder.assumed.append("Both hands are empty. Give one of the `items` a hand, or ready it.")
    if len(bonuses) > 1:
        builder.assumed.append("Of several shields in hand, only the best adds its bonus.")


def _item(builder: FighterBuilder, first: Usage, ways: Sequence[Usage]) -> dict[str, Any]:
    item: dict[str, Any] = first.attack(builder.fields.get("swing", ""))
    for defence in ("parry", "block"):
        stated = (getattr(each, defence) for each in (first, *ways))
        if figure := next(filter(None, stated), None):
            # The sheet has counted Combat Reflexes, which the rules add in play.
            item[defence] = figure - builder.has("combat_reflexes")
    return item


def _is_like(usage: Usage, first: Usage) -> bool:
    """Whether the item rolls all that the usage states."""
    if not usage.attack():
        return not usage.damage.strip() and usage.parry in (None, first.parry)
    same = usage.attack() == first.attack() and usage.block in (None, first.block)
    return same and usage.parry in (None, first.parry)


def _figures(usage: Usage) -> str:
    defences = (("Parry", usage.parry), ("Block", usage.block))
    return ", ".join([usage.figures, *(f"{name} {level}" for name, level in defences if level)])


def _rolls_dice(item: Mapping[str, Any]) -> bool:
    return str(item.get("damage", ""))[:1].isdigit()


def _parries_unstated(item: Mapping[str, Any]) -> bool:
    return item.get("reach", "ranged") != "ranged" and not item.keys() & {"parry", "block"}
