"""A fighter: as a fight file gives one, and as the state holds one."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from grapple_fsm import engine
from grapple_fsm.engine import Data, Hex, ItemName, Name, hint

FLOW_LIKE_BLOOD = "flow_like_blood"
PUNCH = "punch"
MAX_BONUSES = 100
TRAITS = (
    *("strength", "dexterity", "stamina", "wits", "essence"),
    *("martial_arts", "dodge", "athletics", "resistance", "awareness"),
)
_TRACK = (0, -1, -1, -2, -2, -4)

Kind = Literal["exalt", "mortal"]
Posture = Literal["standing", "prone"]
DamageType = Literal["bashing", "lethal"]
Applies = Literal["attack", "control", "dv"]

Dots = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=0, le=500)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Tick = Annotated[int, Meta(ge=0, le=10**12)]
Speed = Annotated[int, Meta(ge=1, le=100)]
Boost = Annotated[int, Meta(ge=-100, le=100)]
Track = Annotated[tuple[Annotated[int, Meta(ge=-100, le=0)], ...], Meta(max_length=500)]
CharmNames = Annotated[
    tuple[Annotated[Name, hint(words=[FLOW_LIKE_BLOOD])], ...], Meta(max_length=1000)
]


class Armor(Data, frozen=True):
    """What a fighter wears."""

    bashing: Annotated[Amount, hint("Soak against bashing damage.")] = 0
    lethal: Annotated[Amount, hint("Soak against lethal damage.")] = 0
    hardness: Annotated[Amount, hint("Raw damage up to this does nothing.")] = 0


class Weapon(Data, frozen=True):
    """One way to attack."""

    pool: Annotated[Amount, hint("The dice of the attack, before wounds.")]
    damage: Annotated[Amount, hint("Base damage, with Strength counted in.")]
    type: Annotated[DamageType, hint("The kind of damage.")]
    speed: Annotated[Dots, hint("Ticks until the attacker acts again.")] = 5


class ClinchWeapon(Data, frozen=True):
    """What an artifact, a form or a charm does for a fighter's clinches."""

    speed: Annotated[Speed | None, hint("Of their `clinch` and its clock: by default 6.")] = None
    accuracy: Annotated[Boost, hint("Dice added to the clinch pool.")] = 0
    damage: Annotated[Boost, hint("Raw damage added to a crush.")] = 0
    type: Annotated[DamageType, hint("The kind of damage that a crush does.")] = "bashing"


class Cost(Data, frozen=True):
    """What a charm takes from its user's pools."""

    motes: Annotated[Count, hint("Motes of Essence.")] = 0
    willpower: Annotated[Count, hint("Points of Willpower.")] = 0


class Bonus(Data, frozen=True):
    """What a charm adds to a roll or a defence that has not been made yet."""

    name: Annotated[Name, hint("The charm.")]
    dice: Annotated[Boost, hint("Extra dice.")] = 0
    successes: Annotated[Boost, hint("Extra successes.")] = 0
    applies: Annotated[Applies | None, hint("The only roll that it is for, or `dv`.")] = None


class FighterSpec(engine.FighterSpec, frozen=True, kw_only=True):
    """An Exalted fighter."""

    strength: Annotated[Dots, hint("Strength.")] = 2
    dexterity: Annotated[Dots, hint("Dexterity.")] = 2
    stamina: Annotated[Dots, hint("Stamina.")] = 2
    wits: Annotated[Dots, hint("Wits.")] = 2
    martial_arts: Annotated[Dots, hint("Martial Arts.")] = 0
    dodge: Annotated[Dots, hint("Dodge.")] = 0
    athletics: Annotated[Dots, hint("Athletics.")] = 0
    resistance: Annotated[Dots, hint("Resistance.")] = 0
    awareness: Annotated[Dots, hint("Awareness.")] = 0
    kind: Annotated[Kind, hint("Exalts round DVs up and soak lethal damage.")] = "exalt"
    essence: Annotated[Dots | None, hint("Essence: by default 2, or 1 for a mortal.")] = None
    armor: Annotated[Armor, hint("Soak and hardness from armour.")] = Armor()
    health: Annotated[Track, hint("Each level's wound penalty, short of Incapacitated.")] = _TRACK
    bashing: Annotated[Count, hint("Health levels lost to bashing damage.")] = 0
    lethal: Annotated[Count, hint("Health levels lost to lethal damage.")] = 0
    weapons: Annotated[
        dict[ItemName, Weapon], Meta(max_length=200), hint("Weapons by name, besides `punch`.")
    ] = {}
    charms: Annotated[CharmNames, hint("The charms that the fighter knows.")] = ()
    active_charms: Annotated[CharmNames, hint("The charms that are already running.")] = ()
    can_carry: Annotated[bool, hint("The Storyteller lets them carry a foe with ease.")] = False
    posture: Annotated[Posture, hint("On their feet or on the ground.")] = "standing"
    hex: Annotated[Hex, hint("Where they are: axial coordinates, in yards.")] = (0, 0)
    tick: Annotated[Tick, hint("The tick of their next action.")] = 0
    dv_penalty: Annotated[Dots, hint("What their own last attack takes off their DVs.")] = 0
    moved: Annotated[bool, hint("They have used the move before their next action.")] = False
    bonuses: Annotated[
        tuple[Bonus, ...], Meta(max_length=MAX_BONUSES), hint("Charm bonuses not yet spent.")
    ] = ()
    dodge_dv: Annotated[Amount | None, hint("Replaces the formula, before penalties.")] = None
    parry_dv: Annotated[Amount | None, hint("The same for a parry, but not for cover.")] = None
    clinch_weapon: Annotated[ClinchWeapon, hint("What they clinch with.")] = ClinchWeapon()
    motes: Annotated[Count | None, hint("Motes left, if charms are to be paid for.")] = None
    willpower: Annotated[Count | None, hint("Willpower left, likewise.")] = None


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    strength: int
    dexterity: int
    stamina: int
    wits: int
    martial_arts: int
    dodge: int
    athletics: int
    resistance: int
    awareness: int
    kind: Kind
    essence: int
    armor: Armor
    health: tuple[int, ...]
    bashing: int
    lethal: int
    weapons: dict[str, Weapon]
    charms: tuple[str, ...]
    active_charms: tuple[str, ...]
    can_carry: bool
    posture: Posture
    # Unused in a clinch, which has a clock of its own.
    tick: int
    dv_penalty: int
    moved: bool
    bonuses: tuple[Bonus, ...]
    dodge_dv: int | None = None
    parry_dv: int | None = None
    clinch_weapon: ClinchWeapon = ClinchWeapon()
    motes: int | None = None
    willpower: int | None = None

    @property
    def max_health(self) -> int:
        return len(self.health) + 1

    @property
    def incapacitated(self) -> bool:
        """The track is full. The dead are incapacitated too."""
        return self.bashing + self.lethal > len(self.health)

    @property
    def out(self) -> bool:
        return self.incapacitated

    @property
    def dead(self) -> bool:
        return self.lethal > self.max_health

    @property
    def wound_penalty(self) -> int:
        """The penalty of the last level lost: 0 or less."""
        lost = self.health[: self.bashing + self.lethal]
        return lost[-1] if lost else 0

    @property
    def flows_like_blood(self) -> bool:
        return FLOW_LIKE_BLOOD in self.active_charms


def after_wound(
    bashing: int, lethal: int, track: int, levels: int, kind: DamageType
) -> tuple[int, int]:
    """The bashing and lethal levels lost, once `levels` more are marked on a track this long."""
    fitting = min(levels, max(0, track - bashing - lethal))
    if kind == "bashing":
        bashing += fitting
    else:
        lethal += fitting
    # Past a full track every level is lethal, and takes the place of a bashing one if it can.
    overflow = levels - fitting
    return max(0, bashing - overflow), lethal + overflow


def from_spec(name: str, spec: FighterSpec) -> Fighter:
    fields = asdict(spec)
    if spec.essence is None:
        fields["essence"] = 2 if spec.kind == "exalt" else 1
    track = len(spec.health) + 1
    # Bashing goes on first, so that lethal levels displace it and are not added to by it.
    bruised = after_wound(0, 0, track, spec.bashing, "bashing")
    fields["bashing"], fields["lethal"] = after_wound(*bruised, track, spec.lethal, "lethal")
    if spec.bashing + spec.lethal >= track:
        fields["posture"] = "prone"
    return Fighter(name=name, **fields)
