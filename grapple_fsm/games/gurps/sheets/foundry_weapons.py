"""A Foundry actor's attacks. Its tables do not say which need an item, or what a shield adds."""

import re
from collections.abc import Sequence

from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.foundry_layout import Stat, System, Table, rows
from grapple_fsm.games.gurps.sheets.natural import (
    bare_parries,
    compare_parries,
    copy_attacks,
    sounds_natural,
    sounds_worn,
)
from grapple_fsm.games.gurps.sheets.traits import Trait, levels_of
from grapple_fsm.games.gurps.sheets.usages import Usage, balance, spelling, tidy
from grapple_fsm.games.gurps.sheets.values import Figure, leading_number, plain
from grapple_fsm.games.gurps.sheets.weapons import (
    copy_items,
    is_defence_bonus,
    omit_bonuses,
    sounds_like_shield,
)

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
    held, natural, absent = _sorted_out(builder, system, stated)
    parry = _creature_s_parry(system)
    best = _parrying_weapon(builder, held, parry)
    if parry and best:
        held = [e._replace(parry=parry) if e.reach and e.level == best.level else e for e in held]
    held += _shield(builder, system, stated, held)
    copy_attacks(builder, natural)
    copy_items(builder, held, _db(builder, system, held, counted))
    if parry and not best:
        compare_parries(builder, [("Parry", parry)])
    builder.omit("Spells, and weapons that are not carried", (each.name for each in absent))


def _sorted_out(
    builder: FighterBuilder, system: System, usages: Sequence[Usage]
) -> tuple[list[Usage], list[Usage], list[Usage]]:
    """Those that need an item in hand, those that need none, and those that cannot be made."""
    carried, innate = _names(system.equipment.carried), _names(system.ads)
    elsewhere = _names(system.equipment.other) | _names(system.spells)
    # Players rename their equipment, as `Carbine (23 bullets)`, and its attacks keep their names.
    carried |= {spelling(row.title.partition("(")[0]) for row in rows(system.equipment.carried)}
    for row in (*rows(system.melee), *rows(system.ranged)):
        if row.eqtkey:
            (carried if "carried" in row.eqtkey else elsewhere).add(spelling(row.title))
    held: list[Usage] = []
    natural: list[Usage] = []
    absent: list[Usage] = []
    for usage in usages:
        name = spelling(usage.name)
        if name in carried:
            (natural if sounds_worn(usage) else held).append(usage)
        elif name in elsewhere:
            absent.append(usage)
        elif name not in innate and builder.fields["arms"] and _sounds_like_weapon(usage):
            held.append(usage)
        else:
            natural.append(usage)
    return held, natural, absent


def _names(table: Table) -> set[str]:
    names = (name for row in rows(table) for name in (row.title, row.original_name))
    return {spelling(name) for name in names if name}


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
        balance=balance(row.parry),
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
    """A bestiary lists no equipment, and gives an attack at most a modifier to Parry."""
    parries = [plain(row.parry) for row in rows(system.melee)]
    if any(leading_number(each) and not _RELATIVE.match(each) for each in parries):
        return None
    if system.equipment.carried and any(map(_RELATIVE.match, parries)):
        return None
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


def _db(
    builder: FighterBuilder, system: System, held: Sequence[Usage], counted: int
) -> dict[str, int]:
    """Each shield's bonus. One that is not in the figures is in a note, or is kept apart."""
    noted = [
        (row, int(found[1]))
        for row in rows(system.equipment.carried)
        if (found := _NOTED_DB.search(plain(row.notes)))
    ]
    shields = {each.name for each in held if each.block}
    db = {}
    for row, bonus in noted:
        name = row.original_name if row.original_name in shields else row.title
        if name in shields or sounds_like_shield(name):
            db[name] = bonus
        elif row.equipped:
            builder.modify("defense", bonus, tidy(name) or "DB")
    apart = [
        (each.situation or "", _signed(each.modifier))
        for each in rows(system.conditionalmods)
        if is_defence_bonus(each.situation or "")
    ]
    if not (noted or apart) and (block := (system.defenses or {}).get("block")):
        apart = [("DB", _signed(block.bonus))]
    if len(shields) == 1:
        [shield] = shields
        db[shield] = counted + db.get(shield, sum(bonus for _, bonus in apart))
    else:
        omit_bonuses(builder, [*apart, ("in the sheet's figures", counted)])
    return {name: bonus for name, bonus in db.items() if bonus}


def _signed(figure: Figure) -> int:
    return leading_number(plain(figure).lstrip("+")) or 0
