"""GURPS Character Sheet files. Every figure is one that GCS worked out and saved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from grapple_fsm.engine import BadInput, Sheet
from grapple_fsm.games.gurps.sheets.armour import Part, copy_dr, has_arms
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder, Trait
from grapple_fsm.games.gurps.sheets.gcs_layout import (
    Attribute,
    Character,
    Feature,
    Location,
    Row,
    Totals,
    Version,
    WeaponDamage,
)
from grapple_fsm.games.gurps.sheets.values import (
    leading_number,
    nested,
    number,
    pounds,
    whole,
    words,
)
from grapple_fsm.games.gurps.sheets.weapons import Usage, copy_items

_VERSIONS = range(2, 6)
_SAVE_AGAIN = "Open it in a current GURPS Character Sheet and save it again."
_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will"}
_READ = (*_ATTRIBUTES, "hp", "fp", "basic_speed")
_UNARMED = ("judo", "wrestling", "sumo wrestling")
_FLEXIBLE = re.compile(r"tough skin|\bflexible", re.IGNORECASE)
# Chokes, locks and twists all crush.
_CRUSHING = ("all", "crushing", "cr")


def read(text: str) -> Sheet:
    version = msgspec.json.decode(text, type=Version, strict=False).version
    if version < _VERSIONS[0]:
        raise BadInput(f"GCS format version {version} is too old. {_SAVE_AGAIN}")
    if version not in _VERSIONS:
        raise BadInput(
            f"This is GCS format version {version}. The newest known is {_VERSIONS[-1]}."
        )
    character = msgspec.json.decode(text, type=Character, strict=False)
    if character.calc is None or not any(each.calc for each in character.attributes):
        raise BadInput(f"This sheet was saved without its calculated values. {_SAVE_AGAIN}")
    builder = FighterBuilder(character.profile.name)
    rows = list(_enabled(character.traits or character.advantages))
    worn = list(_equipped(character.equipment))
    _attributes(builder, character, character.calc)
    _size_and_load(builder, character, rows)
    builder.skills(_skills(character.skills))
    traits = [
        Trait(row.name, int(_levels(row)), _modifiers(row)) for row in rows if not row.children
    ]
    builder.traits(traits)
    parts = _parts(builder, character, rows, worn)
    builder.arms(traits, body_has_arms=has_arms(parts))
    copy_dr(builder, parts)
    copy_items(builder, _usages(nested(character.equipment, lambda row: row.children)))
    armed = [*rows, *_enabled(character.skills)]
    builder.omit("Attacks that need no item", (row.name for row in armed if row.weapons))
    return builder.sheet()


def _enabled(rows: Iterable[Row]) -> Iterator[Row]:
    found = nested(rows, lambda row: () if row.disabled else row.children)
    return (row for row in found if not row.disabled)


def _equipped(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in nested(rows, lambda row: row.children) if row.equipped)


def _levels(row: Row) -> float:
    return number(row.calc.current_level or row.levels, f"level of {row.name}") or 0


def _modifiers(row: Row) -> str:
    return "; ".join(each.name for each in _enabled(row.modifiers))


def _features(row: Row, kind: str) -> Iterator[tuple[Feature, float]]:
    """A row's bonuses of one kind, with what each comes to."""
    for source in (row, *_enabled(row.modifiers)):
        for feature in source.features:
            if feature.type == kind:
                levels = (_levels(source) or _levels(row)) if feature.per_level else 1
                yield feature, (number(feature.amount, f"bonus from {row.name}") or 0) * levels


def _attributes(builder: FighterBuilder, character: Character, totals: Totals) -> None:
    # A campaign's own attributes may hold anything, such as the result of a failed script.
    known = [each for each in character.attributes if each.attr_id in _READ]
    value = {each.attr_id: number(each.calc.value, each.attr_id) for each in known if each.calc}
    for key, label in _ATTRIBUTES.items():
        builder.figure(key, label, value.get(key))
    left = {each.attr_id: _left(each) for each in known}
    for key in ("hp", "fp"):
        builder.pool(key, value.get(key), left.get(key))
    builder.figure("speed", "Basic Speed", value.get("basic_speed"))
    move, dodge = (levels[0] if levels else None for levels in (totals.move, totals.dodge))
    builder.mobility(number(move, "Move"), number(dodge, "Dodge"))
    builder.damage("thrust", totals.thrust)
    builder.damage("swing", totals.swing)
    if lifting := whole(totals.lifting_st_bonus, "Lifting ST"):
        builder.fields["lifting_st"] = lifting


def _left(pool: Attribute) -> float | None:
    """A missing `current` is a zero that was left out only if the pool has taken damage."""
    current = pool.calc.current if pool.calc else None
    return number(0 if current is None and pool.damage else current, pool.attr_id)


def _size_and_load(builder: FighterBuilder, character: Character, traits: Sequence[Row]) -> None:
    bonuses = (each for row in traits for each in _features(row, "attribute_bonus"))
    grown = sum(amount for feature, amount in bonuses if feature.attribute == "sm")
    builder.fields["sm"] = whole(character.profile.sm, "SM") + int(grown)
    unit = character.settings.default_weight_units
    builder.weight(character.profile.weight, unit)
    if load := sum(pounds(row.calc.extended_weight, unit) or 0 for row in character.equipment):
        builder.fields["load"] = round(load, 2)
        builder.assumed.append("Dodge is the unencumbered one, with any shield's bonus in it.")


def _skills(rows: Iterable[Row]) -> Iterator[tuple[str, int]]:
    for row in _enabled(rows):
        # An Arm Lock with a staff is not the one in these rules.
        based_on = _based_on(row)
        is_armed = based_on and words(based_on) not in _UNARMED
        name = f"{based_on}: {row.name}" if is_armed else row.name
        yield name, leading_number(row.calc.level) or 0


def _based_on(technique: Row) -> str:
    """Its skill. GCS keeps a blank such as `@Skill@` apart from what was filled in."""
    default = technique.default
    if default is None or default.type != "skill":
        return ""
    name = default.name if isinstance(default.name, str) else default.name.qualifier
    return technique.replacements.get(name.strip("@"), name)


def _parts(
    builder: FighterBuilder, character: Character, traits: Sequence[Row], worn: Sequence[Row]
) -> list[Part]:
    body = character.settings.body_type or character.settings.hit_locations
    top = body.locations if body else ()
    locations = list(nested(top, lambda each: each.sub_table.locations if each.sub_table else ()))
    soft_hide = [row for row in traits if _FLEXIBLE.search(f"{row.name}; {_modifiers(row)}")]
    soft_armour = [
        row for row in worn if _FLEXIBLE.search(f"{row.description} {row.notes} {row.local_notes}")
    ]
    natural, flexible = _dr(traits), _dr([*soft_hide, *soft_armour])
    natural.subtract(_dr(soft_hide))
    if len(soft_armour) < len(worn) and _dr(worn) != _dr(soft_armour):
        builder.assumed.append("Armour is rigid, unless its name or notes call it flexible.")
    if any(isinstance(each.calc.dr, dict) and len(each.calc.dr) > 1 for each in locations):
        builder.assumed.append(
            "Where DR depends on the type of damage, it is that against crushing."
        )
    return [_part(each, natural, flexible) for each in locations]


def _dr(rows: Iterable[Row]) -> Counter[str]:
    """The DR that these rows give against crushing, by the id of a location or `all`."""
    given: Counter[str] = Counter()
    for row in rows:
        for feature, amount in _features(row, "dr_bonus"):
            if str(feature.specialization or "all").lower() in _CRUSHING:
                for location in feature.locations or (feature.location,):
                    given[location] += int(amount)
    return given


def _part(location: Location, natural: Counter[str], flexible: Counter[str]) -> Part:
    by_type = location.calc.dr if isinstance(location.calc.dr, dict) else {"all": location.calc.dr}
    total = sum(whole(dr, "DR") for kind, dr in by_type.items() if kind.lower() in _CRUSHING)
    part = Part(f"{location.id} {location.table_name}", total)
    bone = 0 if part.kind == "skull" else whole(location.dr_bonus, "DR")
    return part._replace(
        natural=natural[location.id] + natural["all"] + bone,
        flexible=flexible[location.id] + flexible["all"],
    )


def _usages(equipment: Iterable[Row]) -> Iterator[Usage]:
    for row in equipment:
        for weapon in row.weapons if row.quantity != 0 else ():
            calc, damage = weapon.calc, weapon.damage
            yield Usage(
                item=row.description or row.name,
                mode=weapon.usage,
                level=leading_number(calc.level),
                damage=calc.damage,
                reach=str(weapon.reach or ("1" if weapon.is_melee else "")),
                block=leading_number(calc.block),
                swung=isinstance(damage, WeaponDamage) and damage.st.startswith("sw"),
            )
