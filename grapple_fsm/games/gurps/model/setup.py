"""What a fight file may say about fighters, grapples and the moment that play starts."""

from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm import engine
from grapple_fsm.engine import MAX_FIGHTERS, Data, FighterName, Hex, ItemName, Name, hint
from grapple_fsm.games.gurps.model.body import Limb, Location, Posture
from grapple_fsm.games.gurps.model.effects import Commitment, Count, Defence, Defences, Edge, Hands
from grapple_fsm.games.gurps.model.gear import (
    Armour,
    Cover,
    DiceAndAdds,
    Item,
    Level,
    NaturalWeapon,
    Resistance,
)
from grapple_fsm.games.gurps.model.state import Bond, Means, OpenTurn, PendingAttack

# fmt: off
SKILLS = [
    "judo", "wrestling", "sumo", "brawling", "karate", "boxing", "acrobatics", "escape",
    "arm_lock", "leg_lock", "choke_hold", "neck_snap", "scissors_hold", "handcuffing",
    "judo_throw", "sacrifice_throw", "sweep", "sweeping_kick", "ground_fighting",
    "kicking", "back_kick", "elbow_strike", "knee_strike", "head_butt", "stamp_kick",
]
TRAITS = [
    "combat_reflexes", "high_pain_threshold", "doesnt_breathe", "constriction", "tireless",
    "extra_attack", "no_groin",
]
# fmt: on

Condition = Literal[
    "dead",
    "mortally_wounded",
    "stunned",
    "suffocating",
    "unconscious",
    "crippled:left_arm",
    "crippled:right_arm",
    "crippled:left_leg",
    "crippled:right_leg",
    "crippled:left_hand",
    "crippled:right_hand",
    "crippled:left_foot",
    "crippled:right_foot",
]
Attribute = Annotated[int, Meta(ge=0, le=10_000)]
Reserve = Annotated[int, Meta(ge=1, le=10**6)]
Foes = Annotated[tuple[FighterName, ...], Meta(max_length=MAX_FIGHTERS)]
Speed = Annotated[float, Meta(ge=0, le=10_000)]
Pounds = Annotated[float, Meta(ge=0, le=10**12)]
Skills = Annotated[dict[Annotated[Name, hint(words=SKILLS)], Level], Meta(max_length=1000)]
Traits = Annotated[tuple[Annotated[Name, hint(words=TRAITS)], ...], Meta(max_length=1000)]
Items = Annotated[dict[ItemName, Item], Meta(max_length=1000)]


class FighterSpec(engine.FighterSpec, frozen=True, kw_only=True):
    """A GURPS fighter. Every field may be left out."""

    st: Annotated[Attribute, hint("Strength.")] = 10
    dx: Annotated[Attribute, hint("Dexterity.")] = 10
    iq: Annotated[Attribute, hint("Intelligence.")] = 10
    ht: Annotated[Attribute, hint("Health.")] = 10
    hp: Annotated[Reserve | None, hint("Hit Points when unhurt. By default ST.")] = None
    fp: Annotated[Reserve | None, hint("Fatigue Points when rested. By default HT.")] = None
    will: Annotated[Attribute | None, hint("Will. By default IQ.")] = None
    hp_lost: Annotated[Count, hint("Hit Points already lost.")] = 0
    fp_lost: Annotated[Count, hint("Fatigue Points already lost.")] = 0
    speed: Annotated[Speed | None, hint("Basic Speed. By default (DX+HT)/4.")] = None
    move: Annotated[Count | None, hint("Basic Move. By default the whole part of speed.")] = None
    dodge: Annotated[Level | None, hint("Dodge, with any bonus. By default speed + 3.")] = None
    sm: Annotated[int, Meta(ge=-100, le=100), hint("Size Modifier.")] = 0
    arms: Annotated[Hands, hint("Arms, or anything else that can grip.")] = 2
    weight: Annotated[Pounds, hint("Body weight in pounds.")] = 150.0
    load: Annotated[Pounds, hint("Pounds carried.")] = 0.0
    lifting_st: Annotated[
        int, Meta(ge=-10_000, le=10_000), hint("Added to ST for contests and Basic Lift.")
    ] = 0
    thrust: Annotated[DiceAndAdds | None, hint("Such as `1d+2`. By default from ST.")] = None
    swing: Annotated[DiceAndAdds | None, hint("Such as `3d-1`. By default from ST.")] = None
    skills: Annotated[Skills, hint("Final levels of skills and techniques.")] = {}
    dr: Annotated[
        dict[Cover, Resistance | Armour] | Resistance,
        hint("Damage resistance by location, or for `all`. A number is rigid armour."),
    ] = {}
    items: Annotated[Items, hint("What is carried, by name.")] = {}
    attacks: Annotated[
        dict[ItemName, NaturalWeapon], Meta(max_length=100), hint("Natural weapons, by name.")
    ] = {}
    traits: Annotated[Traits, hint("Advantages. Those without rules here are only kept.")] = ()
    posture: Annotated[Posture | None, hint("By default standing, or lying if pinned.")] = None
    hex: Annotated[Hex, hint("Axial coordinates, one yard to a hex.")] = (0, 0)
    conditions: Annotated[
        tuple[Condition, ...], Meta(max_length=20), hint("Such as `stunned`.")
    ] = ()
    shock: Annotated[int, Meta(ge=-20, le=20), hint("The shock penalty on the next turn.")] = 0
    shock_carry: Annotated[Count, hint("HP lost toward the next point of shock.")] = 0
    wounds: Annotated[dict[Limb, Count], hint("HP lost from each limb so far.")] = {}
    all_out: Annotated[bool, hint("Has no defence until their next turn.")] = False
    parried: Annotated[
        Foes, hint("Whom a parry has laid open to an arm lock on the next turn.")
    ] = ()
    next_escape: Annotated[
        Count | None, hint("The first second in which they may try to break a pin again.")
    ] = None
    airless: Annotated[Count, hint("Seconds without air so far.")] = 0
    last_choked: Annotated[Count | None, hint("The last second counted as airless.")] = None
    groin_shock: Annotated[
        int, Meta(ge=0, le=20), hint("More shock, from a blow to the groin.")
    ] = 0
    groin_carry: Annotated[Count, hint("HP lost toward the next point of that.")] = 0
    shock_due: Annotated[Count, hint("HP lost in this turn, whose shock waits for the next.")] = 0
    committed: Annotated[Commitment | None, hint("Made a committed attack last turn.")] = None
    all_out_defense: Annotated[Defence | None, hint("What All-Out Defense adds to.")] = None
    defences: Annotated[Defences | None, hint("Those tried since their last turn.")] = None
    evaluate: Annotated[Edge | None, hint("Turns of Evaluate that count on the next turn.")] = None
    feint: Annotated[Edge | None, hint("What a feint takes off defences next turn.")] = None
    behind: Annotated[Foes, hint("Whom they have got behind.")] = ()
    evaded: Annotated[Foes, hint("Those of them who have had no turn since.")] = ()
    throwable: Annotated[
        Foes | None, hint("Whom they parried with Judo. By default as `parried`, if Judo is best.")
    ] = None
    escape_at: Annotated[Count | None, hint("The first second in which to `slip_bonds`.")] = None


class GrappleSpec(Data, frozen=True, kw_only=True):
    """A grip that is already in place."""

    holder: Annotated[FighterName, hint("Who grips.")]
    held: Annotated[FighterName, hint("Who is gripped.")]
    at: Annotated[
        Location | None, hint("By default the torso; the neck if choked; the right arm if locked.")
    ] = None
    hands: Annotated[Hands | None, hint("By default 2, or all that are left. A bond has 0.")] = None
    state: Annotated[
        Literal["grappled", "pinned", "choked", "locked", "bound"] | None,
        hint("By default grappled, or choked for a choke hold."),
    ] = None
    choke_hold: Annotated[bool, hint("Whether the choke is a choke hold.")] = False
    lost_attempts: Annotated[Count, hint("Attempts to break this lock that were lost.")] = 0
    new: Annotated[bool, hint("Made in the present turn, so too new for a follow-up.")] = False
    with_: Annotated[Means, hint("What grips. Only hands need `hands`.")] = field(
        name="with", default="hands"
    )
    item: Annotated[
        ItemName | None, hint("The item in the held fighter's hand that is grabbed.")
    ] = None
    wrists: Annotated[int, Meta(ge=0, le=1), hint("1 if one wrist is cuffed.")] = 0
    pain: Annotated[int, Meta(ge=0, le=100), hint("A lock's pain: 2 for −2.")] = 0
    bond: Annotated[Bond, hint("What a bound fighter is in.")] = "ropes"


class Setup(engine.Setup[FighterSpec, GrappleSpec], frozen=True, kw_only=True):
    """The opening of a GURPS fight."""

    time: Annotated[Count, hint("The second in which play starts.")] = 1
    turn: Annotated[FighterName | None, hint("Who moves first. By default the fastest.")] = None
    open_turn: Annotated[OpenTurn | None, hint("What has been done in the present turn.")] = None
    attack: Annotated[PendingAttack | None, hint("A hit that still awaits its defence.")] = None
    first_turn: Annotated[
        bool | None, hint("With free turns: no turn has started yet. By default, if none `acted`.")
    ] = None
