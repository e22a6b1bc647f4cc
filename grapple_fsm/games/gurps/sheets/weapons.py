"""A sheet's weapons and shields, as items that are carried."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def omit_bonuses(builder: FighterBuilder, bonuses: Iterable[tuple[str, int]]) -> None:
    builder.omit(
        "Bonuses to defence that are no one shield's (set an item's `db`, or add `modifiers`)",
        (f"{name} {bonus:+}" for name, bonus in bonuses if bonus),
        "; ",
    )


def copy_items(builder: FighterBuilder, usages: Iterable[Usage], db: Mapping[str, int]) -> None:
    """After the natural attacks. `db` has each shield's bonus."""
    by_item: dict[str, list[Usage]] = {}
    for usage in sorted(usages, key=lambda each: not each.reach):
        by_item.setdefault(spelling(usage.name), []).append(usage)
    bonuses = {spelling(name): bonus for name, bonus in db.items() if bonus > 0}
    for name in db:
        by_item.setdefault(spelling(name), [Usage(name, "", None, "", "")])
    items: dict[str, dict[str, Any]] = {}
    further: list[Usage] = []
    left: list[Usage] = []
    kept: list[Usage] = []
    for key, ways in by_item.items():
        # The item itself has its first usage that these rules can roll, melee before ranged.
        first = next((each for each in ways if each.attack()), ways[0])
        item = _item(builder, first, ways) | ({"db": bonuses[key]} if key in bonuses else {})
        if not (key and item and len(items) < MAX_WEAPONS):
            left += ways
            continue
        items[tidy(first.name)] = item
        kept.append(first)
        other_ways = [each._replace(name=first.name) for each in ways]
        further += (each for each in other_ways if _attacks_otherwise(each, first))
        builder.omit(
            f"Another Parry or Block with the {tidy(first.name)}, which has one of each",
            (said for each in other_ways for said in _other_defences(builder, each, item)),
        )
    builder.fields["items"] = items
    for usage in further:
        (kept if _copy_usage(builder, usage) else left).append(usage)
    builder.omit("Weapons that these rules cannot roll", (each.figures for each in left), "; ")
    _note_limits(builder, kept)


def _note_limits(builder: FighterBuilder, kept: Sequence[Usage]) -> None:
    items = builder.fields["items"]
    builder.omit("What follows a weapon's damage", (each.follow_up for each in kept), "; ")
    builder.omit(
        "That these are swung, which hinders a barehanded parry",
        (each.label for each in kept if _is_swung_unseen(builder, each)),
    )
    builder.omit(
        "That the sheet gives these no Parry, since the rules give every weapon one",
        (name for name, item in items.items() if _parries_unstated(item)),
    )
    builder.omit(
        "What a weapon's balance does to its Parry",
        (f"{each.name} ({each.balance})" for each in kept if each.balance),
    )
    if sum("db" in item for item in items.values()) > 1:
        builder.left_out.append("A second shield's bonus: of those in hand, only the best adds.")
    if items:
        builder.assumed.append("Both hands are empty. Give one of the `items` a hand, or ready it.")


def _item(builder: FighterBuilder, first: Usage, ways: Sequence[Usage]) -> dict[str, Any]:
    item: dict[str, Any] = first.attack(builder.fields.get("swing", ""))
    for defence in ("parry", "block"):
        stated = (getattr(each, defence) for each in (first, *ways))
        if figure := next(filter(None, stated), None):
            # The sheet has counted Combat Reflexes, which the rules add in play.
            item[defence] = figure - builder.has("combat_reflexes")
    if "parry" in item and first.reach:
        # Whatever its damage, only a weapon with reach C parries in a grip.
        item["reach"] = first.usable_reach
    return item


def _attacks_otherwise(usage: Usage, first: Usage) -> bool:
    if not usage.attack():
        return bool(usage.damage.strip())
    return usage.attack() != first.attack()


def _other_defences(
    builder: FighterBuilder, usage: Usage, item: Mapping[str, Any]
) -> Iterator[str]:
    for defence in ("parry", "block"):
        figure = getattr(usage, defence)
        if figure and figure != item[defence] + builder.has("combat_reflexes"):
            yield f"{usage.label} {defence.title()} {figure}"


def _copy_usage(builder: FighterBuilder, usage: Usage) -> bool:
    """As one of the `attacks`, if the rules can roll it and there is room."""
    attacks = builder.fields["attacks"]
    attack = usage.attack(builder.fields.get("swing", ""))
    if not attack or len(attacks) >= MAX_WEAPONS:
        return False
    taken = set(map(spelling, (*attacks, *builder.fields["items"])))
    # A table may give two usages one name, or none.
    names = map(tidy, (usage.label, f"{usage.label} {str(attack['damage']).split()[1]}"))
    if name := next((each for each in names if spelling(each) not in taken), None):
        attacks[name] = {"item": tidy(usage.name), **attack}
    return bool(name)


def _is_swung_unseen(builder: FighterBuilder, usage: Usage) -> bool:
    damage = str(usage.attack(builder.fields.get("swing", "")).get("damage", "sw"))
    return usage.swung and bool(usage.reach) and not damage.startswith("sw")


def _parries_unstated(item: Mapping[str, Any]) -> bool:
    return item.get("reach", "ranged") != "ranged" and not item.keys() & {"parry", "block"}
