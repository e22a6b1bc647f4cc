"""The weapons and shields of a GURPS Character Sheet file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.gcs_armour import dr_from
from grapple_fsm.games.gurps.sheets.gcs_layout import Character, Row, Totals, WeaponDamage
from grapple_fsm.games.gurps.sheets.gcs_rows import (
    bonus,
    carried,
    enabled,
    features,
    filled,
    name_of,
)
from grapple_fsm.games.gurps.sheets.natural import copy_attacks, is_strike
from grapple_fsm.games.gurps.sheets.usages import Usage, balance
from grapple_fsm.games.gurps.sheets.values import leading_number, nested, whole
from grapple_fsm.games.gurps.sheets.weapons import (
    copy_items,
    is_defence_bonus,
    omit_bonuses,
    sounds_like_shield,
)

_DEFENCES = ("dodge", "parry", "block")


def shield_bonuses(character: Character, totals: Totals) -> Counter[str]:
    """What shields have added to each defence on the sheet. In play they add it when in hand."""
    at_hand = nested(character.equipment, lambda row: row.children if row.equipped else ())
    unstowed = set(map(id, at_hand))
    counted: Counter[str] = Counter()
    for row in filter(_is_shield, carried(character.equipment)):
        # Releases of GCS differ over what is equipped inside a pack that is not.
        fits = whole(totals.dodge_bonus, "bonus to Dodge") >= bonus(row, "dodge")
        if row.equipped and (id(row) in unstowed or fits):
            counted.update({defence: bonus(row, defence) for defence in _DEFENCES})
    return counted


def copy_weapons(
    builder: FighterBuilder, character: Character, traits: Sequence[Row], counted: Counter[str]
) -> None:
    held: list[Usage] = []
    worn: list[Usage] = []
    equipment = carried(character.equipment)
    for row in equipment:
        is_worn = row.equipped and bool(dr_from([row]))
        for usage in _usages([row], counted):
            # Gauntlets and boots are not readied, and harden every punch or kick.
            (worn if is_worn and is_strike(usage) else held).append(usage)
    innate = _usages([*traits, *enabled(character.skills)], counted)
    copy_attacks(builder, [*innate, *worn])
    shields = {name_of(row): _db(row) for row in reversed(equipment) if _is_shield(row)}
    copy_items(builder, held, shields)
    others = (*traits, *(row for row in equipment if row.equipped and not _is_shield(row)))
    omit_bonuses(builder, ((name_of(row), _conditional_db(row)) for row in others))
    spells = _usages(enabled(character.spells), counted)
    builder.omit("Spells", (usage.name for usage in spells))


def _is_shield(row: Row) -> bool:
    """Not a ring or an armour whose bonus needs no hand."""
    blocks = any(leading_number(weapon.calc.block) for weapon in row.weapons)
    return (blocks or sounds_like_shield(name_of(row))) and _db(row) > 0


def _db(row: Row) -> int:
    return bonus(row, "dodge") + _conditional_db(row)


def _conditional_db(row: Row) -> int:
    found = features(row, "conditional_modifier")
    return int(sum(amount for feature, amount in found if is_defence_bonus(feature.situation)))


def _usages(rows: Iterable[Row], counted: Counter[str]) -> Iterator[Usage]:
    for row in rows:
        for weapon in (each for each in row.weapons if not each.hide):
            calc, damage = weapon.calc, weapon.damage
            parry, block = leading_number(calc.parry), leading_number(calc.block)
            unstated = "" if not weapon.is_melee else "1" if row.description else "C"
            yield Usage(
                name=name_of(row),
                mode=filled(row, weapon.usage),
                level=leading_number(calc.level),
                damage=calc.damage,
                reach=str(calc.reach or weapon.reach or unstated),
                parry=parry - counted["parry"] if parry else None,
                block=block - counted["block"] if block else None,
                swung=isinstance(damage, WeaponDamage) and damage.st.startswith("sw"),
                notes=weapon.usage_notes,
                balance=balance(calc.parry),
            )
