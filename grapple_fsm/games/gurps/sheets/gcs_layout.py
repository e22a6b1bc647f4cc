"""The parts of a GURPS Character Sheet file that are read, in format versions 2 to 5."""

from msgspec import Struct, field

from grapple_fsm.games.gurps.sheets.values import Figure


class Layout(Struct, frozen=True, gc=False):
    pass


class Calc(Layout, frozen=True):
    """What GCS worked out for a row. From version 4, a zero is left out."""

    value: Figure = 0
    current: Figure = None
    level: Figure = None
    current_level: Figure = None
    damage: str = ""
    parry: Figure = None
    block: Figure = None
    # Only where it differs from the weapon's own.
    reach: Figure = None
    extended_weight: Figure = None
    dr: dict[str, Figure] | Figure = None


class Feature(Layout, frozen=True):
    type: str = ""
    attribute: str = ""
    limitation: str = ""
    situation: str = ""
    amount: Figure = 0
    per_level: bool = False
    location: str = ""
    locations: tuple[str, ...] = ()
    # The one type of damage that a DR bonus is for.
    specialization: object = None


class WeaponDamage(Layout, frozen=True):
    st: str = ""


class Weapon(Layout, frozen=True):
    id: str = ""
    type: str = ""
    usage: str = ""
    usage_notes: str = ""
    hide: bool = False
    reach: Figure = None
    damage: WeaponDamage | str = ""
    calc: Calc = Calc()

    @property
    def is_melee(self) -> bool:
        """Version 5 has no `type`, and says so with the first letter of the id."""
        return self.type == "melee_weapon" or self.id.startswith("w")


class Criterion(Layout, frozen=True):
    qualifier: str = ""


class Default(Layout, frozen=True):
    type: str = ""
    name: Criterion | str = ""


class Row(Layout, frozen=True):
    """A trait, a modifier, a skill, a technique or a piece of equipment."""

    name: str = ""
    description: str = ""
    notes: str = ""
    local_notes: str = ""
    disabled: bool = False
    equipped: bool = False
    quantity: Figure = None
    # A trait has `levels`, and equipment a `level`.
    levels: Figure = None
    level: Figure = None
    replacements: dict[str, str] = {}
    default: Default | None = None
    features: tuple[Feature, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    modifiers: tuple["Row", ...] = ()
    children: tuple["Row", ...] = ()
    calc: Calc = Calc()


class Location(Layout, frozen=True):
    id: str = ""
    table_name: str = ""
    dr_bonus: Figure = 0
    sub_table: "Body | None" = None
    calc: Calc = Calc()


class Body(Layout, frozen=True):
    locations: tuple[Location, ...] = ()


class Settings(Layout, frozen=True):
    default_weight_units: str = "lb"
    body_type: Body | None = None
    hit_locations: Body | None = None


class Profile(Layout, frozen=True):
    name: str = ""
    weight: Figure = None
    sm: Figure = field(name="SM", default=0)


class Attribute(Layout, frozen=True):
    attr_id: str
    damage: Figure = 0
    calc: Calc | None = None


class Totals(Layout, frozen=True):
    thrust: str = ""
    swing: str = ""
    basic_lift: Figure = None
    lifting_st_bonus: Figure = 0
    dodge_bonus: Figure = 0
    # By encumbrance level.
    move: tuple[Figure, ...] = ()
    dodge: tuple[Figure, ...] = ()


class Version(Layout, frozen=True):
    version: int


class Character(Layout, frozen=True):
    profile: Profile = Profile()
    settings: Settings = Settings()
    attributes: tuple[Attribute, ...] = ()
    traits: tuple[Row, ...] = ()
    advantages: tuple[Row, ...] = ()
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    calc: Totals | None = None
