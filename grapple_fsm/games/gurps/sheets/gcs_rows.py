"""Walking the nested rows of a GURPS Character Sheet file."""

import re
from collections.abc import Iterable, Iterator

from grapple_fsm.games.gurps.sheets.gcs_layout import Feature, Row
from grapple_fsm.games.gurps.sheets.values import nested, number


def enabled(rows: Iterable[Row]) -> Iterator[Row]:
    found = nested(rows, lambda row: () if row.disabled else row.children)
    return (row for row in found if not row.disabled)


def carried(equipment: Iterable[Row]) -> list[Row]:
    """GCS may leave out a quantity of zero, and gave none to a container in version 2."""
    rows = list(enabled(equipment))
    if any(row.quantity for row in rows):
        return [row for row in rows if row.quantity or row.children]
    return [row for row in rows if row.quantity != 0]


def filled(row: Row, text: str) -> str:
    """GCS keeps a blank such as `@Skill@` apart from what was filled in."""
    return re.sub("@([^@]*)@", lambda blank: row.replacements.get(blank[1], blank[0])[:200], text)


def name_of(row: Row) -> str:
    return filled(row, row.description or row.name)


def notes_of(row: Row) -> str:
    return filled(row, row.local_notes or row.notes)


def levels_of(row: Row) -> float:
    stated = row.calc.current_level or row.levels or row.level
    return number(stated, f"level of {name_of(row)}") or 0


def modifiers_of(row: Row) -> list[str]:
    """Each one that is enabled, as `Limited (Fire)`."""
    said = ((name_of(each), notes_of(each)) for each in enabled(row.modifiers))
    return [filled(row, f"{name} ({notes})" if notes else name) for name, notes in said]


def features(row: Row, kind: str) -> Iterator[tuple[Feature, float]]:
    """A row's bonuses of one kind, with what each comes to."""
    for source in (row, *enabled(row.modifiers)):
        for feature in source.features:
            if feature.type == kind:
                levels = (levels_of(source) or levels_of(row)) if feature.per_level else 1
                yield feature, (number(feature.amount, f"bonus from {name_of(row)}") or 0) * levels


def bonus(row: Row, attribute: str) -> int:
    found = features(row, "attribute_bonus")
    return int(sum(amount for feature, amount in found if feature.attribute == attribute))
