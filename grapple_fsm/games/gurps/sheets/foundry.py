"""Actors exported from the GURPS system of Foundry VTT."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Struct, field

from grapple_fsm.engine import BadInput, Sheet
from grapple_fsm.games.gurps.sheets.armour import Part, copy_dr, has_arms
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder, Trait
from grapple_fsm.games.gurps.sheets.values import (
    Figure,
    leading_number,
    nested,
    number,
    whole,
    words,
)
from grapple_fsm.games.gurps.sheets.weapons import Usage, copy_items

_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "WILL"}


class _Entry(Struct, frozen=True):
    """Any attribute or row. `import` is the sheet's own figure; the others may be empty."""

    name: str | None = None
    notes: str | None = None
    imported: Figure = field(name="import", default=None)
    value: Figure = None
    max: Figure = None
    level: Figure = None
    where: str | None = None
    dr: Figure = None
    mode: str | None = None
    damage: str | list[str] | None = None
    reach: Figure = None
    block: Figure = None
    dodge: Figure = None
    contains: "dict[str, _Entry] | None" = None
    collapsed: "dict[str, _Entry] | None" = None


class _Looks(Struct, frozen=True):
    weight: Figure = None
    sizemod: Figure = None


class _Equipment(Struct, frozen=True):
    carried: dict[str, _Entry] = {}


class _System(Struct, frozen=True):
    attributes: dict[str, _Entry] = {}
    hp: _Entry = field(name="HP", default=_Entry())
    fp: _Entry = field(name="FP", default=_Entry())
    basicspeed: _Entry = _Entry()
    basicmove: _Entry = _Entry()
    currentdodge: Figure = None
    thrust: Figure = None
    swing: Figure = None
    traits: _Looks = _Looks()
    ads: dict[str, _Entry] = {}
    skills: dict[str, _Entry] = {}
    hitlocations: dict[str, _Entry] = {}
    next_layout: object = field(name="hitlocationsV2", default=None)
    melee: dict[str, _Entry] = {}
    ranged: dict[str, _Entry] = {}
    encumbrance: dict[str, _Entry] = {}
    equipment: _Equipment = _Equipment()


class _Actor(Struct, frozen=True):
    name: str = ""
    system: _System | None = None
    data: _System | None = None


def read(text: str) -> Sheet | None:
    actor = msgspec.json.decode(text, type=_Actor)
    system = actor.system or actor.data
    if system is None or "ST" not in system.attributes:
        return None
    if system.next_layout:
        raise BadInput(
            "This actor is in the next layout of Foundry VTT's GURPS system (`hitlocationsV2`), "
            "which is not read. Load the .gcs file that it came from, or write out the fighter."
        )
    builder = FighterBuilder(actor.name)
    _attributes(builder, system)
    skills = _rows(system.skills)
    builder.skills(
        (row.name or "", leading_number(row.imported or row.level) or 0) for row in skills
    )
    traits = [_trait(row) for row in _rows(system.ads) if not (row.contains or row.collapsed)]
    builder.traits(traits)
    if lifting := sum(each.levels for each in traits if words(each.name) == "lifting st"):
        builder.fields["lifting_st"] = lifting
    parts = [_part(row) for row in system.hitlocations.values()]
    builder.arms(traits, body_has_arms=has_arms(parts))
    copy_dr(builder, parts)
    if builder.fields["dr"]:
        builder.assumed.append("The sheet does not say what gives its DR, so all of it is rigid.")
    _weapons(builder, system)
    return builder.sheet()


def _rows(rows: Mapping[str, _Entry]) -> Iterator[_Entry]:
    return nested(
        rows.values(), lambda row: [*(row.contains or {}).values(), *(row.collapsed or {}).values()]
    )


def _attributes(builder: FighterBuilder, system: _System) -> None:
    for key, label in _ATTRIBUTES.items():
        entry = system.attributes.get(label, _Entry())
        builder.figure(key, label, number(entry.value or entry.imported, label))
    for key, pool in (("hp", system.hp), ("fp", system.fp)):
        builder.pool(key, number(pool.max, key), number(pool.value, key))
    builder.figure("speed", "Basic Speed", number(system.basicspeed.value, "Basic Speed"))
    unencumbered = next(iter(system.encumbrance.values()), _Entry()).dodge
    dodge = number(system.currentdodge or unencumbered, "Dodge")
    builder.mobility(number(system.basicmove.value, "Move"), dodge)
    builder.fields["sm"] = whole(system.traits.sizemod, "SM")
    builder.weight(system.traits.weight)
    builder.damage("thrust", str(system.thrust))
    builder.damage("swing", str(system.swing))


def _trait(row: _Entry) -> Trait:
    """Older exports have the level only at the end of the name."""
    name = row.name or ""
    levels = leading_number(row.level) or leading_number(name.rpartition(" ")[2]) or 0
    return Trait(name, levels, row.notes or "")


def _part(row: _Entry) -> Part:
    return Part(row.where or "", leading_number(row.imported) or leading_number(row.dr) or 0)


def _weapons(builder: FighterBuilder, system: _System) -> None:
    carried = {row.name for row in _rows(system.equipment.carried)}
    attacks = [*system.melee.values(), *system.ranged.values()]
    copy_items(builder, (_usage(row) for row in attacks if row.name in carried))
    unarmed = (row.name or "" for row in attacks if row.name not in carried)
    builder.omit("Attacks that need no item", unarmed)


def _usage(row: _Entry) -> Usage:
    return Usage(
        item=row.name or "",
        mode=row.mode or "",
        level=leading_number(row.imported or row.level),
        damage=", ".join(row.damage) if isinstance(row.damage, list) else row.damage or "",
        reach=str(row.reach or ""),
        block=leading_number(row.block),
        swung=(row.mode or "").lower().startswith(("swing", "swung")),
    )
