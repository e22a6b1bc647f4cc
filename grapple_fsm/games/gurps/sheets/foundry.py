"""Actors exported from the GURPS system of Foundry VTT."""

import re
from collections.abc import Sequence

import msgspec

from grapple_fsm.engine import BadInput, Sheet
from grapple_fsm.games.gurps.sheets.armour import (
    Part,
    copy_dr,
    has_arms,
    is_flexible,
    is_soft_hide,
    limitation,
)
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder, encumbrance
from grapple_fsm.games.gurps.sheets.foundry_layout import Actor, Stat, System, in_order, rows
from grapple_fsm.games.gurps.sheets.foundry_weapons import copy_weapons
from grapple_fsm.games.gurps.sheets.traits import Trait, copy_skills, copy_traits, levels_of
from grapple_fsm.games.gurps.sheets.values import Figure, leading_number, plain, pounds, words

_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "WILL"}
_NUMBER = re.compile(r"([+-]?[0-9]{1,9}(?:\.[0-9]+)?)(?![0-9])(.*)")
# Older exports put a trait's modifiers in square brackets.
_MODIFIERS = re.compile(r"[^;\n\[\]\s][^;\n\[\]]*")
_LEVEL_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,4}) ?(?:$|\()"), re.compile(r"\(\+?([0-9]{1,4})\)")
# One layer of DR: `4`, or `4/2*`, where the second is against crushing and the star means flexible.
_LAYER = re.compile(r"(?:[0-9]{1,4}\*? ?[/|] ?){0,9}([0-9]{1,4})(\*?)")
_HEAVIEST = 4


def read(text: str) -> Sheet | None:
    actor = msgspec.json.decode(text, type=Actor)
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
    levels = ((row.title, leading_number(row.imported or row.level)) for row in rows(system.skills))
    copy_skills(builder, ((name, level or 0) for name, level in levels))
    traits = [_trait(row) for row in rows(system.ads)]
    if lifting := levels_of(traits, "lifting st"):
        builder.fields["lifting_st"] = lifting
    parts = _parts(builder, system, traits)
    # An actor that was typed in may list a torso alone, just to have a DR.
    only_torso = [words(part.name) for part in parts] == ["torso"]
    copy_traits(builder, traits, body_has_arms=only_torso or has_arms(parts))
    copy_dr(builder, parts)
    level = _dodge(builder, system)
    copy_weapons(builder, system, traits)
    _load(builder, system, level)
    builder.omit(
        "The bonuses that Foundry adds for these items",
        (
            item.name or "an item"
            for item in actor.items or ()
            if (effects := item.system or item.data) and effects.bonuses
        ),
    )
    return builder.sheet()


def _number(builder: FighterBuilder, figure: Figure, label: str) -> float | None:
    """Any field may be typed over, and a bestiary puts a dash for what a creature lacks."""
    text = re.sub(r",(?=[0-9]{3})", "", plain(figure)).replace(",", ".")
    if not (found := _NUMBER.match(text)):
        return None
    if found[2]:
        builder.assumed.append(f"The sheet's {label} is {str(figure)[:40]!r}, read as {found[1]}.")
    return float(found[1])


def _attributes(builder: FighterBuilder, system: System) -> None:
    for key, label in _ATTRIBUTES.items():
        stated = system.attributes.get(label)
        if isinstance(stated, Stat):
            stated = stated.value if stated.imported in (None, "") else stated.imported
        builder.figure(key, label, _number(builder, stated, label))
    for key, pool in (("hp", system.hp), ("fp", system.fp)):
        full, left = (_number(builder, each, key.upper()) for each in (pool.max, pool.value))
        builder.pool(key, full, left)
    for key, label, entry in (
        ("speed", "Basic Speed", system.basicspeed),
        ("move", "Move", system.basicmove),
    ):
        builder.figure(key, label, _number(builder, entry.value, label))
    size = _number(builder, system.traits.sizemod, "SM") if system.traits.sizemod else 0
    if size is None:
        builder.assumed.append("The sheet's SM is no number, so `sm` is 0.")
    builder.fields["sm"] = int(size or 0)
    builder.weight(system.traits.weight)
    builder.damage("thrust", str(system.thrust))
    builder.damage("swing", str(system.swing))


def _dodge(builder: FighterBuilder, system: System) -> int | None:
    """Copies the unencumbered Dodge, and gives the level of encumbrance if the sheet has one."""
    levels = in_order(system.encumbrance)
    level = next((min(at, _HEAVIEST) for at, each in enumerate(levels) if each.current), None)
    if levels and (dodge := _number(builder, levels[0].dodge, "Dodge")):
        builder.figure("dodge", "Dodge", dodge)
        return level
    # This one has had the load taken off, and is halved at low HP or FP.
    current = None if builder.reeling else _number(builder, system.currentdodge, "Dodge")
    builder.figure("dodge", "Dodge", current + (level or 0) if current else None)
    return level or 0


def _load(builder: FighterBuilder, system: System, level: int | None) -> None:
    load = sum(
        (pounds(row.weight) or 0) * (1 if row.count is None else leading_number(row.count) or 0)
        for row in rows(system.equipment.carried)
    )
    builder.load(load, encumbrance(load, builder.basic_lift) if level is None else level)


def _trait(row: Stat) -> Trait:
    """The level may be only in the name, as in `Arm ST 3 (Two Arms)` or `Slippery (3)`."""
    name = " ".join(row.title.split())
    in_name = next(filter(None, (each.search(name) for each in _LEVEL_IN_NAME)), None)
    levels = leading_number(row.level) or (int(in_name[1]) if in_name else 0)
    return Trait(name, levels, row.notes or "", is_group=bool(row.contains or row.collapsed))


def _parts(builder: FighterBuilder, system: System, traits: Sequence[Trait]) -> list[Part]:
    hides = [each for each in traits if words(each.name) == "damage resistance"]
    hides = [each for each in hides if not each.is_group]
    # An import from GCS has counted limited DR against everything.
    limits = [(limitation(_MODIFIERS.findall(each.notes), each.name), each) for each in hides]
    limited = sum(each.levels for limit, each in limits if limit)
    soft = sum(each.levels for limit, each in limits if not limit and is_soft_hide(each.text))
    parts = [_part(builder, row, limited, soft) for row in in_order(system.hitlocations)]
    builder.omit("DR that is no help against crushing", (limit for limit, _ in limits), "; ")
    if any(part.layers() and part.flexible < part.dr for part in parts):
        builder.assumed.append("DR is rigid, unless the sheet names what gives it as flexible.")
    return parts


def _part(builder: FighterBuilder, row: Stat, limited: int, soft: int) -> Part:
    dr, starred = _stated_dr(builder, row)
    dr -= limited if dr >= limited else 0
    worn = [each for each in re.split("[,;]", row.equipment or "") if each.strip()]
    all_soft = worn and all(map(is_flexible, worn))
    return Part(row.where or "", dr, flexible=dr if all_soft else starred + soft)


def _stated_dr(builder: FighterBuilder, row: Stat) -> tuple[int, int]:
    """The DR against crushing of layers such as `4/2* + 3`, and how much of it has a star."""
    stated = row.dr if row.imported in (None, "") else row.imported
    texts = [each.strip() for each in plain(stated).split("+")]
    layers = [found for each in texts if (found := _LAYER.search(each))]
    dr = sum(int(layer[1]) for layer in layers)
    if layers and not all(map(_LAYER.fullmatch, texts)):
        builder.assumed.append(f"The DR of the {row.where} is {str(stated)[:40]!r}, read as {dr}.")
    if (crushing := leading_number((row.split or {}).get("cr"))) is not None:
        dr = crushing
    if row.dr_mod and (now := leading_number(row.dr)) is not None:
        dr += now - (leading_number(row.dr_item) or 0) - (leading_number(stated) or 0)
    return dr, sum(int(layer[1]) for layer in layers if layer[2])
