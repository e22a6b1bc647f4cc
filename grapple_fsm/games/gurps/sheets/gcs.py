"""GURPS Character Sheet files. Every figure is one that GCS worked out and saved."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from grapple_fsm.engine import BadInput, Sheet
from grapple_fsm.games.gurps.sheets.armour import copy_dr, has_arms
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder, encumbrance
from grapple_fsm.games.gurps.sheets.gcs_armour import parts_of
from grapple_fsm.games.gurps.sheets.gcs_layout import Attribute, Character, Row, Totals, Version
from grapple_fsm.games.gurps.sheets.gcs_rows import (
    bonus,
    carried,
    enabled,
    features,
    filled,
    levels_of,
    modifiers_of,
    name_of,
)
from grapple_fsm.games.gurps.sheets.gcs_weapons import copy_weapons, shield_bonuses
from grapple_fsm.games.gurps.sheets.traits import Trait, copy_skills, copy_traits
from grapple_fsm.games.gurps.sheets.values import leading_number, number, pounds, whole

_VERSIONS = range(2, 6)
_SAVE_AGAIN = "Open it in a current GURPS Character Sheet and save it again."
_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will"}
_READ = (*_ATTRIBUTES, "hp", "fp", "basic_speed", "basic_move", "dodge", "lifting_st")


def read(text: str) -> Sheet:
    version = msgspec.json.decode(text, type=Version, strict=False).version
    if version < _VERSIONS[0]:
        raise BadInput(f"GCS format version {version} is too old. {_SAVE_AGAIN}")
    if version not in _VERSIONS:
        raise BadInput(
            f"This is GCS format version {version}. The newest known is {_VERSIONS[-1]}."
        )
    character = msgspec.json.decode(text, type=Character, strict=False)
    totals = character.calc
    if totals is None or not any(each.calc for each in character.attributes):
        raise BadInput(f"This sheet was saved without its calculated values. {_SAVE_AGAIN}")
    builder = FighterBuilder(character.profile.name)
    rows = list(enabled(character.traits or character.advantages))
    from_shields = shield_bonuses(character, totals)
    _attributes(builder, character, totals, from_shields["dodge"])
    _size_and_load(builder, character, totals, rows)
    copy_skills(builder, _skills(character.skills))
    parts = parts_of(builder, character, rows)
    copy_traits(builder, [_trait(row) for row in rows], body_has_arms=has_arms(parts))
    copy_dr(builder, parts)
    copy_weapons(builder, character, rows, from_shields)
    return builder.sheet()


def _attributes(builder: FighterBuilder, character: Character, totals: Totals, db: int) -> None:
    # A campaign's own attributes may hold anything, such as the result of a failed script.
    known = [each for each in character.attributes if each.attr_id in _READ]
    value = {each.attr_id: number(each.calc.value, each.attr_id) for each in known if each.calc}
    for key, label in _ATTRIBUTES.items():
        builder.figure(key, label, value.get(key))
    left = {each.attr_id: _left(each) for each in known}
    for key in ("hp", "fp"):
        builder.pool(key, value.get(key), left.get(key))
    builder.figure("speed", "Basic Speed", speed := value.get("basic_speed"))
    if builder.reeling:
        builder.left_out.append(
            "The sheet's halving of Move and Dodge. The rules halve them below a third of HP or FP."
        )
        move = value.get("basic_move", speed)
        usual = speed and int(speed) + 3 + whole(totals.dodge_bonus, "bonus to Dodge")
        dodge = value.get("dodge", usual)
    else:
        move = number(totals.move[0], "Move") if totals.move else None
        dodge = number(totals.dodge[0], "Dodge") if totals.dodge else None
    builder.figure("move", "Move", move)
    builder.figure("dodge", "Dodge", dodge and dodge - db)
    builder.damage("thrust", totals.thrust)
    builder.damage("swing", totals.swing)
    # A campaign may make Lifting ST an attribute, to which the bonus still adds.
    above_st = own - builder.fields.get("st", 10) if (own := value.get("lifting_st")) else 0
    if lifting := int(above_st) + whole(totals.lifting_st_bonus, "Lifting ST"):
        builder.fields["lifting_st"] = lifting


def _left(pool: Attribute) -> float | None:
    """A missing `current` is a zero that was left out only if the pool has taken damage."""
    current = pool.calc.current if pool.calc else None
    return number(0 if current is None and pool.damage else current, pool.attr_id)


def _size_and_load(
    builder: FighterBuilder, character: Character, totals: Totals, traits: Sequence[Row]
) -> None:
    equipped = (row for row in carried(character.equipment) if row.equipped)
    grown = sum(bonus(row, "sm") for row in (*traits, *equipped))
    builder.fields["sm"] = whole(character.profile.sm, "SM") + grown
    unit = character.settings.default_weight_units
    builder.weight(character.profile.weight, unit)
    load = sum(pounds(row.calc.extended_weight, unit) or 0 for row in character.equipment)
    # At a third of FP, GCS halves Basic Lift and the rules do not.
    lift = None if builder.reeling else pounds(totals.basic_lift, unit)
    builder.load(load, encumbrance(load, lift or builder.basic_lift))


def _trait(row: Row) -> Trait:
    notes = "; ".join(modifiers_of(row))
    return Trait(
        name_of(row), int(levels_of(row)), notes, _adds_to_lifting(row), bool(row.children)
    )


def _adds_to_lifting(row: Row) -> bool:
    return any(
        feature.attribute == "st" and feature.limitation in ("", "none", "lifting_only")
        for feature, _ in features(row, "attribute_bonus")
    )


def _skills(rows: Iterable[Row]) -> Iterator[tuple[str, int]]:
    for row in enabled(rows):
        name, based_on = name_of(row), _based_on(row)
        named = f"{name} ({based_on})" if based_on and "(" not in name else name
        yield named, leading_number(row.calc.level) or 0


def _based_on(technique: Row) -> str:
    default = technique.default
    if default is None or default.type.lower() != "skill":
        return ""
    return filled(
        technique, default.name if isinstance(default.name, str) else default.name.qualifier
    )
