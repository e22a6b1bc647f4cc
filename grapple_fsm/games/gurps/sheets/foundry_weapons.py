"""A Foundry actor's attacks. Its tables do not say which need an item, or what a shield adds."""

import re
from collections.abc import Sequence

from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.foundry_layout import Stat, System, rows
from grapple_fsm.games.gurps.sheets.natural import (
    bare_parries,
    compare_parries,
    copy_attacks,
    sounds_natural,
)
from grapple_fsm.games.gurps.sheets.traits import Trait, levels_of
from grapple_fsm.games.gurps.sheets.usages import Usage, spelling
from grapple_fsm.games.gurps.sheets.values import Figure, leading_number, plain
from grapple_fsm.games.gurps.sheets.weapons import copy_items, is_defence_bonus, sounds_like_shield

_WEAPON = re.compile(
    r"(sword|axe|bow|staff|spear|hammer|knife|club|mace|gun)s?\b|\b(hatchet|dagger|flail|maul|pick"
    r"|glaive|halberd|pike|lance|javelin|rapier|saber|sabre|scimitar|falchion|cutlass|katana|seax"
    r"|scythe|sickle|trident|whip|baton|cudgel|morningstar|sling|dart|pistol|rifle|shield|buckler)"
)
_RELATIVE = re.compile(r"([+-][0-9]|[0-2])(?![0-9])")
_NOTED_DB = re.compile(r"\[\+([0-9]) ?db\]")


def copy_weapons(builder: FighterBuilder, system: System, traits: Sequence[Trait]) -> None:
    """After Dodge, from which it takes any shield's bonus."""
    stated = [_usage(builder, row, "C") for row in rows(system.melee)]
    stated += [_usage(builder, row, "") for row in rows(system.ranged)]
    if counted := _bonus_in_figures(builder, stated, traits):
        builder.fields["dodge"] -= counted
        builder.assumed.append(
            f"The sheet's Dodge, Parry and Block have a shield's {counted} in them."
        )
        stated = [_without(counted, usage) for usage in stated]
    carried, elsewhere, spells, innate = (
        {spelling(row.title) for row in rows(table)}
        for table in (system.equipment.carried, system.equipment.other, system.spells, system.ads)
    )
    # Players rename their equipment, as `Carbine (23 bullets)`, and its attacks keep their names.
    carried |= {spelling(row.title.partition("(")[0]) for row in rows(system.equipment.carried)}
    for row in (*rows(system.melee), *rows(system.ranged)):
        if row.eqtkey:
            (carried if "carried" in row.eqtkey else elsewhere).add(spelling(row.title))
    held, natural, absent = [], [], []
    for usage in stated:
        name = spelling(usage.name)
        if name in carried:
            held.append(usage)
        elif name in elsewhere or name in spells:
            absent.append(usage.name)
        elif name not in innate and builder.fields["arms"] and _sounds_like_weapon(usage):
            held.append(usage)
        else:
            natural.append(usage)
    parry = None if any(each.parry for each in stated) else _creature_s_parry(system)
    best = _parrying_weapon(builder, held, parry)
    if parry and best:
        held = [e._replace(parry=parry) if e.reach and e.level == best.level else e for e in held]
    held += _shield(builder, system, stated, held)
    copy_attacks(builder, natural)
    copy_items(builder, held, _db(system, held, counted))
    if parry and not best:
        compare_parries(builder, [("Parry", parry)])
    builder.omit("Spells, and weapons that are not carried", absent)


def _usage(builder: FighterBuilder, row: Stat, reach: str) -> Usage:
    level = leading_number(row.imported or row.level)
    return Usage(
        name=row.title,
        mode=row.mode or "",
        level=level,
        damage=", ".join(row.damage) if isinstance(row.damage, list) else row.damage or "",
        reach=reach and str(row.reach or reach),
        parry=_defence(builder, row.parry, level),
        block=_defence(builder, row.block, level),
        swung=plain(row.mode).startswith(("swing", "swung")),
        notes=row.notes or "",
    )


def _defence(builder: FighterBuilder, figure: Figure, level: int | None) -> int | None:
    """An attack from an item may have only the weapon table's modifier, such as `-1` or `0U`."""
    if relative := _RELATIVE.match(plain(figure)):
        return level and 3 + level // 2 + int(relative[1]) + builder.has("combat_reflexes")
    return leading_number(figure)


def _parrying_weapon(
    builder: FighterBuilder, held: Sequence[Usage], parry: int | None
) -> Usage | None:
    """The best, unless the Parry is that of bare hands and beyond the weapon's skill."""
    best = max((each for each in held if each.reach), key=lambda e: e.level or 0, default=None)
    usual = _defence(builder, "0", best.level if best else None) or 0
    return None if parry and usual < parry and parry in bare_parries(builder).values() else best


def _sounds_like_weapon(usage: Usage) -> bool:
    """A bestiary lists no equipment."""
    return bool(_WEAPON.search(plain(usage.name))) and not sounds_natural(usage.name)


def _bonus_in_figures(
    builder: FighterBuilder, usages: Sequence[Usage], traits: Sequence[Trait]
) -> int:
    """What both Block and Dodge have that skill, speed and traits do not account for."""
    shield = next((each for each in usages if each.block and each.level), None)
    if not (shield and shield.block and shield.level and {"dodge", "speed"} <= {*builder.fields}):
        return 0
    reflexes = builder.has("combat_reflexes")
    block = 3 + shield.level // 2 + reflexes + levels_of(traits, "enhanced block")
    dodge = 3 + int(builder.fields["speed"]) + reflexes + levels_of(traits, "enhanced dodge")
    return max(0, min(shield.block - block, int(builder.fields["dodge"]) - dodge))


def _without(db: int, usage: Usage) -> Usage:
    parry, block = (each and each - db for each in (usage.parry, usage.block))
    return usage._replace(parry=parry, block=block)


def _creature_s_parry(system: System) -> int | None:
    return leading_number(system.equippedparry) or leading_number(system.parry)


def _shield(
    builder: FighterBuilder, system: System, stated: Sequence[Usage], held: Sequence[Usage]
) -> list[Usage]:
    """What makes a Block that the sheet gives with no attack."""
    block = leading_number(system.equippedblock)
    if not block or any(each.block for each in stated):
        return []
    name = next((each.name for each in held if sounds_like_shield(each.name)), "Shield")
    builder.assumed.append(f"The sheet's Block is made with the item {name}.")
    return [Usage(name, "", None, "", "1", block=block)]


def _db(system: System, held: Sequence[Usage], counted: int) -> dict[str, int]:
    """Foundry adds a bonus that is not in the figures from one of three places."""
    db = {
        row.title: int(found[1])
        for row in rows(system.equipment.carried)
        if (found := _NOTED_DB.search(plain(row.notes)))
    }
    if shield := next((each.name for each in held if each.block), None):
        conditional = rows(system.conditionalmods)
        apart = [each.modifier for each in conditional if is_defence_bonus(each.situation or "")]
        apart.append((system.defenses or {}).get("block", Stat()).bonus)
        bonuses = (leading_number(plain(each).lstrip("+")) or 0 for each in apart)
        db[shield] = counted + db.get(shield, max(bonuses))
    return {name: bonus for name, bonus in db.items() if bonus}
