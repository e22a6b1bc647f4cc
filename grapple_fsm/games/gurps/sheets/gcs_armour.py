"""The hit locations of a GURPS Character Sheet file, with what gives each its DR."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from grapple_fsm.games.gurps.sheets.armour import Part, is_flexible, is_soft_hide, limitation
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.gcs_layout import Character, Feature, Location, Row
from grapple_fsm.games.gurps.sheets.gcs_rows import (
    carried,
    features,
    modifiers_of,
    name_of,
    notes_of,
)
from grapple_fsm.games.gurps.sheets.values import nested, whole

# Chokes, locks and twists all crush.
_CRUSHING = ("all", "crushing", "cr")
_NOTES_CRUSHING = re.compile(r"(vs\.?|versus|against) (cr\b|crushing)", re.IGNORECASE)


def parts_of(builder: FighterBuilder, character: Character, traits: Sequence[Row]) -> list[Part]:
    body = character.settings.body_type or character.settings.hit_locations
    top = body.locations if body else ()
    locations = list(nested(top, lambda each: each.sub_table.locations if each.sub_table else ()))
    hides = [row for row in traits if dr_from([row])]
    worn = [row for row in carried(character.equipment) if row.equipped and dr_from([row])]
    # GCS counts limited DR against everything.
    limits = _limits([*traits, *worn])
    limited = [row for row in (*hides, *worn) if limits[id(row)]]
    hides, worn = ([row for row in rows if not limits[id(row)]] for rows in (hides, worn))
    soft_hides = [row for row in hides if is_soft_hide(_said(row))]
    soft_armour = [row for row in worn if is_flexible(name_of(row), _said(row))]
    natural = dr_from(hides)
    natural.subtract(dr_from(soft_hides))
    flexible, uncounted = dr_from([*soft_hides, *soft_armour]), dr_from(limited)
    builder.omit("DR that is no help against crushing", (limits[id(row)] for row in limited), "; ")
    builder.omit(
        "A DR against crushing that only a note gives (set `dr`)",
        (
            name_of(row)
            for row in worn
            if _NOTES_CRUSHING.search(notes_of(row))
            and not any(feature.specialization for feature, _ in features(row, "dr_bonus"))
        ),
    )
    if len(soft_armour) < len(worn):
        builder.assumed.append("Armour is rigid, unless it is mail or cloth or called flexible.")
    if any(isinstance(each.calc.dr, dict) and len(each.calc.dr) > 1 for each in locations):
        builder.assumed.append(
            "Where DR depends on the type of damage, it is that against crushing."
        )
    return [_part(each, natural, flexible, uncounted) for each in locations]


def dr_from(rows: Iterable[Row]) -> Counter[str]:
    """The DR that these rows give against crushing, by the id of a location or `all`."""
    given: Counter[str] = Counter()
    for row in rows:
        bonuses = list(features(row, "dr_bonus"))
        crushing = [(_locations(each), int(dr)) for each, dr in bonuses if _stops_crushing(each)]
        for locations, dr in crushing:
            given.update(dict.fromkeys(locations, dr))
        # A bonus with no location, such as Fortify, is for all that its armour covers.
        if everywhere := sum(dr for locations, dr in crushing if not locations):
            given.update({at: everywhere for each, _ in bonuses for at in _locations(each)})
    return given


def _stops_crushing(feature: Feature) -> bool:
    return str(feature.specialization or "all").lower() in _CRUSHING


def _locations(feature: Feature) -> set[str]:
    return {*feature.locations, feature.location} - {""}


def _said(row: Row) -> str:
    return "; ".join([name_of(row), notes_of(row), *modifiers_of(row)])


def _limits(rows: Iterable[Row]) -> dict[int, str]:
    """By each row's `id()`. A container comes first, and its modifiers count for its traits."""
    limits: dict[int, str] = {}
    for row in rows:
        # Only a trait's name is read for a limit: a `Cloak (Fire Red)` has none.
        name = "" if row.description or row.children else name_of(row)
        limit = limitation([*modifiers_of(row), notes_of(row)], name) or limits.get(id(row), "")
        limits |= dict.fromkeys(map(id, (row,) if row.description else (row, *row.children)), limit)
    return limits


def _part(
    location: Location, natural: Counter[str], flexible: Counter[str], uncounted: Counter[str]
) -> Part:
    by_type = location.calc.dr if isinstance(location.calc.dr, dict) else {"all": location.calc.dr}
    total = sum(whole(dr, "DR") for kind, dr in by_type.items() if kind.lower() in _CRUSHING)
    total -= uncounted[location.id] + uncounted["all"]
    part = Part(f"{location.id} {location.table_name}", total)
    bone = 0 if part.kind == "skull" else whole(location.dr_bonus, "DR")
    return part._replace(
        natural=natural[location.id] + natural["all"] + bone,
        flexible=flexible[location.id] + flexible["all"],
    )
