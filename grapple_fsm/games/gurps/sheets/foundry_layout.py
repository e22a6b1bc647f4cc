"""The parts of an actor from the GURPS system of Foundry VTT that are read."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from grapple_fsm.games.gurps.sheets.values import Figure, nested

_BUTTON = re.compile(r"""\[(["'])(.+?)\1""")


class Entry(Struct, frozen=True):
    """Any attribute or row. Foundry works out `value` and `level` from `import` as it loads."""

    name: str | None = None
    notes: str | None = None
    imported: Figure = field(name="import", default=None)
    value: Figure = None
    max: Figure = None
    level: Figure = None
    disabled: object = None
    # A hit location
    where: str | None = None
    dr: Figure = None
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
    # A modifier
    bonus: Figure = None
    modifier: Figure = None
    situation: str | None = None
    contains: "dict[str, Entry] | None" = None
    collapsed: "dict[str, Entry] | None" = None

    @property
    def title(self) -> str:
        """The name as Foundry shows it: one that is a button has a formula after its label."""
        button = _BUTTON.match(self.name or "")
        return button[2] if button else self.name or ""


class Looks(Struct, frozen=True):
    weight: Figure = None
    sizemod: Figure = None


class Equipment(Struct, frozen=True):
    carried: dict[str, Entry] = {}
    other: dict[str, Entry] | None = None


class System(Struct, frozen=True):
    attributes: dict[str, Entry] = {}
    hp: Entry = field(name="HP", default=Entry())
    fp: Entry = field(name="FP", default=Entry())
    basicspeed: Entry = Entry()
    basicmove: Entry = Entry()
    currentdodge: Figure = None
    # A bestiary gives these for the whole creature, and none with its attacks.
    parry: Figure = None
    equippedparry: Figure = None
    equippedblock: Figure = None
    defenses: dict[str, Entry] | None = None
    thrust: Figure = None
    swing: Figure = None
    traits: Looks = Looks()
    ads: dict[str, Entry] = {}
    skills: dict[str, Entry] = {}
    spells: dict[str, Entry] | None = None
    conditionalmods: dict[str, Entry] | None = None
    hitlocations: dict[str, Entry] = {}
    next_layout: object = field(name="hitlocationsV2", default=None)
    melee: dict[str, Entry] = {}
    ranged: dict[str, Entry] = {}
    encumbrance: dict[str, Entry] = {}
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


def in_order(table: Mapping[str, Entry] | None) -> list[Entry]:
    """A table's keys number its rows, whatever order the file has them in."""
    return [table[key] for key in sorted(table)] if table else []


def rows(table: Mapping[str, Entry] | None) -> Iterator[Entry]:
    """Those that are enabled, each followed by those inside it."""
    return (row for row in nested(in_order(table), _inside) if not row.disabled)


def _inside(row: Entry) -> list[Entry]:
    return [] if row.disabled else [*in_order(row.contains), *in_order(row.collapsed)]
