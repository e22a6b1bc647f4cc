"""The moves of GURPS, as they are written in a fight file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm.engine.fields import FighterName, Hex, ItemName, Name, hint
from grapple_fsm.engine.moves import GmMove, Move
from grapple_fsm.games.gurps.body import Location, Posture, Side
from grapple_fsm.games.gurps.gear import DamageType
from grapple_fsm.games.gurps.state import AllOut, Deception, Facing, Hands

ParrySkill = Literal["judo", "wrestling", "karate", "sumo", "brawling", "dx"]
From = Annotated[Facing, hint("Where the target sees it come from.", gm_only=["unseen"])]


class Aimed(Move, frozen=True, kw_only=True):
    target: Annotated[FighterName | None, hint("Whom. Leave out if only one fighter fits.")] = None

    @property
    def foe(self) -> str:
        """The target, once `targets.completed` has filled it in."""
        assert self.target is not None
        return self.target


class Attack(Aimed, frozen=True, kw_only=True):
    all_out: Annotated[
        AllOut | None, hint("Give up defence for +4 to hit, more damage or a second attack.")
    ] = None
    rapid_strike: Annotated[bool, hint("Attack twice this turn, at −6 each.")] = False
    deceptive: Annotated[Deception, hint("Take −2 to hit for each −1 to the defence.")] = 0
    wild_swing: Annotated[bool, hint("Attack a foe behind you: −5, and 9 at best.")] = False
    from_: From = field(name="from", default="front")


class OnGrip(Aimed, frozen=True, kw_only=True):
    at: Annotated[Location | None, hint("Which grip. Leave out if only one fits.")] = None


class Grab(Attack, frozen=True, kw_only=True, tag="grapple"):
    """Take hold of a foe within one yard."""

    rule = "grapple"
    at: Annotated[Location, hint("The part to grip.")] = "torso"
    hands: Annotated[Hands | None, hint("By default 2, or all that are free if fewer.")] = None


class ChokeHold(Attack, frozen=True, kw_only=True, tag="choke_hold"):
    """Cut off a foe's air from behind, with two hands and no injury."""

    rule = "choke_hold"
    from_: From = field(name="from", default="behind")


class ArmLock(Attack, frozen=True, kw_only=True, tag="arm_lock"):
    """Trap the arm of a foe whom you have just parried, or already grip."""

    rule = "arm_lock"
    at: Annotated[Location | None, hint("By default the arm you grip, else the right.")] = None


class Strike(Attack, frozen=True, kw_only=True, tag="attack"):
    """Punch, kick or use a weapon."""

    rule = "attack"
    at: Annotated[Location, hint("The part to hit.")] = "torso"
    with_: Annotated[ItemName, hint("`punch`, `kick`, `back_kick` or an item in hand.")] = field(
        name="with", default="punch"
    )
    limb: Annotated[Side | None, hint("Which hand or foot. By default one that can.")] = None
    back_kick: Annotated[bool, hint("The same as `with: back_kick`.")] = False

    @property
    def means(self) -> str:
        # `with` is read as an item's name, in which a space or a hyphen is kept as typed.
        spelt_out = self.with_.lower() in ("back kick", "back-kick")
        flagged = self.back_kick and self.with_ in ("punch", "kick")
        return "back_kick" if spelt_out or flagged else self.with_


class Defend(Move, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack that has hit."""

    rule = "defend"
    with_: Annotated[Literal["dodge", "parry", "block", "none"], hint("Which defence.")] = field(
        name="with", default="dodge"
    )
    item: Annotated[ItemName | None, hint("The weapon or shield. Leave out for bare hands.")] = None
    skill: Annotated[ParrySkill | None, hint("For a barehanded parry. By default the best.")] = None
    retreat: Annotated[Hex | None, hint("The hex to step back into, for a bonus.")] = None

    @property
    def gives_ground(self) -> bool:
        return self.retreat is not None


class Takedown(OnGrip, frozen=True, kw_only=True, tag="takedown"):
    """Bring a standing foe in your grip to the ground."""

    rule = "takedown"


class Pin(OnGrip, frozen=True, kw_only=True, tag="pin"):
    """Hold a lying or kneeling foe helpless."""

    rule = "pin"


class Choke(OnGrip, frozen=True, kw_only=True, tag="choke"):
    """Squeeze the neck that you grip, or the torso of a smaller foe."""

    rule = "choke"


class Twist(OnGrip, frozen=True, kw_only=True, tag="twist"):
    """Snap the neck or wrench the limb that you grip."""

    rule = "twist"


class Disarm(OnGrip, frozen=True, kw_only=True, tag="disarm"):
    """Make the arm or hand that you grip drop its item."""

    rule = "disarm"


class Bind(OnGrip, frozen=True, kw_only=True, tag="bind"):
    """Tie up a foe whom you have pinned."""

    rule = "bind"


class LockDamage(OnGrip, frozen=True, kw_only=True, tag="lock_damage"):
    """Hurt the arm that you have locked. A free action, once a turn."""

    rule = "lock_damage"


class Release(OnGrip, frozen=True, kw_only=True, tag="release"):
    """Let go. A free action. The game master can end anyone's grip."""

    rule = "holding"
    by_gm = True
    holder: Annotated[FighterName | None, hint("Whose grip, for the game master.")] = None


class Ease(OnGrip, frozen=True, kw_only=True, tag="ease"):
    """Relax a choke, lock or pin into a plain grip. A free action."""

    rule = "holding"


class Regrip(OnGrip, frozen=True, kw_only=True, tag="regrip"):
    """Change how many hands a grip uses. A free action."""

    rule = "holding"
    hands: Annotated[Hands, hint("The new total.")]


class BreakFree(Aimed, frozen=True, kw_only=True, tag="break_free"):
    """Tear loose from one holder."""

    rule = "break_free"
    to: Annotated[Hex | None, hint("The hex to step into once free.")] = None


class Untie(Aimed, frozen=True, kw_only=True, tag="untie"):
    """Undo every bond on a fighter."""

    rule = "bind"
    by_gm = True


class Walk(Move, frozen=True, kw_only=True, tag="move"):
    """Go to another hex, with anyone whom you can drag."""

    rule = "move"
    to: Annotated[Hex | None, hint("Where. Not needed with `positions: false`.")] = None


class ChangePosture(Move, frozen=True, kw_only=True, tag="posture"):
    """Go down, or rise one step: from lying to kneeling, or from kneeling to standing."""

    rule = "move"
    to: Annotated[Posture, hint("The new posture.")]


class Ready(Move, frozen=True, kw_only=True, tag="ready"):
    """Take a carried item in hand, or switch an advantage on or off."""

    rule = "move"
    item: Annotated[ItemName | None, hint("The item to take in hand.")] = None
    advantage: Annotated[Name | bool | None, hint("The advantage to switch.")] = None


class Unhurried(Aimed, frozen=True, kw_only=True):
    """A maneuver that a grapple leaves no room for. Its effect is up to the game master."""

    rule = "move"


class Aim(Unhurried, frozen=True, kw_only=True, tag="aim"):
    """Spend the turn aiming. Any bonus is one of the game master's modifiers."""


class Feint(Unhurried, frozen=True, kw_only=True, tag="feint"):
    """Spend the turn on a feint. Any penalty is one of the game master's modifiers."""


class Concentrate(Unhurried, frozen=True, kw_only=True, tag="concentrate"):
    """Spend the turn on a mental task."""


class Wait(Unhurried, frozen=True, kw_only=True, tag="wait"):
    """Spend the turn waiting for an opening."""


class Pass(Move, frozen=True, kw_only=True, tag="pass"):
    """Do nothing, or forgo a second attack. A stunned fighter then rolls to recover."""

    rule = "turn"


class Injure(GmMove, frozen=True, kw_only=True, tag="injure"):
    """Apply damage from outside the grapple, through armour and the injury rules."""

    rule = "injury"
    target: Annotated[FighterName, hint("Who is hurt.")]
    damage: Annotated[int, Meta(ge=0, le=10**6), hint("The damage before DR.")]
    type: Annotated[DamageType, hint("The type of damage.")] = "cr"
    at: Annotated[Location, hint("The part that is hit.")] = "torso"


FREE_ACTIONS = (Release, Ease, Regrip, LockDamage)
FOLLOW_UP_MANEUVERS = (Takedown, Pin, Choke, Twist, Disarm, Bind)
