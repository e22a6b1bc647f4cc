"""The parts of an actor from the GURPS system of Foundry VTT that are read."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from grapple_fsm.games.gurps.sheets.values import Figure, nested

_BUTTON = re.compile(r"""\[(["'])(.+?)\1""")


class Stat(Struct, frozen=True):
    """Any attribute or row. Foundry works out `value` and `level` from `import` as it loads."""

    name: str | None = None
    # What it was called before a player renamed it.
    original_name: str | None = field(name="originalName", default=None)
    notes: str | None = None
    imported: Figure = field(name="import", default=None)
    value: Figure = None
    max: Figure = None
    level: Figure = None
    disabled: object = None
    # A hit location
    where: str | None = None
    dr: Figure = None
    # What was added to `import` in play, and by items, to give `dr`
    dr_mod: Figure = field(name="drMod", default=None)
    dr_item: Figure = field(name="drItem", default=None)
    split: dict[str, Figure] | None = None
    equipment: str | None = None
    # An attack
    mode: str | None = None
    damage: str | list[str] | None = None
    reach: Figure = None
    parry: Figure = None
    block: Figure = None
    # The path of the piece of equipment that gives it, if Foundry made it from an item
    eqtkey: str | None = None
    # A level of encumbrance
    dodge: Figure = None
    current: object = None
    # A piece of equipment
    weight: Figure = None
    count: Figure = None
    equipped: object = True
    # A modifier
    bonus: Figure = None
    modifier: Figure = None
    situation: str | None = None
    contains: "Table" = None
    collapsed: "Table" = None

    @property
    def title(self) -> str:
        """The name as Foundry shows it: one that is a button has a formula after its label."""
        button = _BUTTON.match(self.name or "")
        return button[2] if button else self.name or ""


# Foundry leaves a null where a table or a row was deleted.
Table = dict[str, Stat | None] | None


class Looks(Struct, frozen=True):
    weight: Figure = None
    sizemod: Figure = None


class Equipment(Struct, frozen=True):
    carried: Table = None
    other: Table = None


class System(Struct, frozen=True):
    attributes: dict[str, Stat | Figure] = {}
    hp: Stat = field(name="HP", default=Stat())
    fp: Stat = field(name="FP", default=Stat())
    basicspeed: Stat = Stat()
    basicmove: Stat = Stat()
    currentdodge: Figure = None
    # A bestiary gives these for the whole creature, and none with its attacks.
    parry: Figure = None
    equippedparry: Figure = None
    equippedblock: Figure = None
    defenses: Table = None
    thrust: Figure = None
    swing: Figure = None
    traits: Looks = Looks()
    ads: Table = None
    skills: Table = None
    spells: Table = None
    conditionalmods: Table = None
    hitlocations: Table = None
    next_layout: object = field(name="hitlocationsV2", default=None)
    melee: Table = None
    ranged: Table = None
    encumbrance: Table = None
    equipment: Equipment = Equipment()


class Effects(Struct, frozen=True):
    bonuses: object = None


class Item(Struct, frozen=True):
    name: str | None = None
    system: Effects | None = None
    data: Effects | None = None


class Actor(Struct, frozen=True):
    name: str = ""
    system: System | None = None
    data: System | None = None
    items: list[Item] | None = None


def in_order(table: Table) -> list[Stat]:
    """A table's keys number its rows, whatever order the file has them in."""
    return [row for key in sorted(table) if (row := table[key])] if table else []


def rows(table: Table) -> Iterator[Stat]:
    """Those that are enabled, each followed by those inside it."""
    return (row for row in nested(in_order(table), _inside) if not row.disabled)


def _inside(row: Stat) -> list[Stat]:
    return [] if row.disabled else [*in_order(row.contains), *in_order(row.collapsed)]
