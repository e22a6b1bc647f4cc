"""The moves of an Exalted fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm.engine.fields import FighterName, Hex, ItemName, Name, hint
from grapple_fsm.engine.moves import GmMove, Move
from grapple_fsm.games.exalted.fighter import (
    FLOW_LIKE_BLOOD,
    PUNCH,
    Boost,
    BoostedRoll,
    DamageType,
)
from grapple_fsm.games.exalted.state import Careless, Dv, Stunt

DEFENCES = ("dodge", "parry", "grapple", "cover", "none")

Target = Annotated[FighterName | None, hint("Who it is aimed at, if more than one fighter fits.")]


class Clinch(Move, frozen=True, kw_only=True, tag="clinch"):
    """Try to seize a fighter within a yard."""

    rule = "clinch"
    target: Target = None
    stunt: Stunt = 0


class Strike(Move, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon or a punch."""

    rule = "attack"
    target: Target = None
    weapon: Annotated[ItemName, hint("The weapon.")] = field(default=PUNCH, name="with")
    careless: Careless = False
    stunt: Stunt = 0


class Defend(Move, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack. The attacker's dice go with this move."""

    rule = "defend"
    defence: Annotated[Name, hint("The defence.", words=list(DEFENCES))] = field(name="with")
    stunt: Stunt = 0


class InClinch(Move, frozen=True, kw_only=True):
    target: Annotated[FighterName | None, hint("The foe in the clinch. Never needed.")] = None


class Struggle(InClinch, frozen=True, kw_only=True, tag="struggle"):
    """Roll for control of the clinch. The held fighter sends it, with both sides' dice."""

    rule = "struggle"
    intend: Annotated[
        Literal["break"] | None, hint("Commit to breaking away, after a cover, slam or jump.")
    ] = None
    stunt: Stunt = 0


class Hold(InClinch, frozen=True, kw_only=True, tag="hold"):
    """Option: hamper the foe's next control roll. Two in a row pin."""

    rule = "hold"


class Bind(InClinch, frozen=True, kw_only=True, tag="bound"):
    """Option: tie up a pinned foe and leave the clinch."""

    rule = "bound"


class Break(InClinch, frozen=True, kw_only=True, tag="break"):
    """Option: end the clinch."""

    rule = "break"


class Crush(InClinch, frozen=True, kw_only=True, tag="crush"):
    """Option: squeeze for Strength plus net successes, bashing and piercing."""

    rule = "crush"


class Wrench(InClinch, frozen=True, kw_only=True, tag="wrench"):
    """Option: roll one die of lethal damage that nothing soaks."""

    rule = "wrench"


class Throw(InClinch, frozen=True, kw_only=True, tag="throw"):
    """Option: throw the foe away, or to the ground."""

    rule = "throw"
    how: Annotated[Literal["away", "down"], hint("Through the air, or straight down.")] = "away"
    to: Annotated[Hex | None, hint("Where the foe lands: by default, far along +q.")] = None


class Cover(InClinch, frozen=True, kw_only=True, tag="cover"):
    """Option: shelter behind the foe until the next control roll."""

    rule = "cover"


class Slam(Move, frozen=True, kw_only=True, tag="slam"):
    """Option: swing the foe at someone outside the clinch."""

    rule = "slam"
    target: Target = None
    careless: Careless = False
    stunt: Stunt = 0


class Go(InClinch, frozen=True, kw_only=True, tag="move"):
    """Move before an action or, as an option, take the whole clinch along."""

    rule = "move"
    to: Annotated[Hex | None, hint("Where to. Needed unless positions are off.")] = None
    how: Annotated[
        Literal["walk", "jump", "dash"], hint("A holder who can carry the foe may jump.")
    ] = "walk"


class FlowLikeBlood(Move, frozen=True, kw_only=True, tag=FLOW_LIKE_BLOOD):
    """Activate Flow Like Blood, as an action or as an option."""

    rule = FLOW_LIKE_BLOOD


class Charm(Move, frozen=True, kw_only=True, tag="charm"):
    """Use a charm, at any moment."""

    rule = "charm"
    name: Annotated[Name, hint("What the charm is called.")]
    type: Annotated[
        Literal["reflexive", "supplemental", "simple", "extra_action", "permanent"],
        hint("The charm's type, which decides whether it works in a clinch."),
    ]
    dice: Annotated[Boost, hint("Dice for the next attack or control roll.", gm_only=True)] = 0
    successes: Annotated[Boost, hint("Successes for that roll.", gm_only=True)] = 0
    applies: Annotated[BoostedRoll | None, hint("The only kind of roll that it is for.")] = None
    clinch: Annotated[bool, hint("The charm is made for clinches.", gm_only=True)] = False
    dv: Annotated[Dv | None, hint("A DV that it allows in the clinch.", gm_only=True)] = None


class Join(Move, frozen=True, kw_only=True, tag="join"):
    """Pile into a clinch, against a fighter who is alone on their side."""

    rule = "join"
    target: Target = None


class Withdraw(Move, frozen=True, kw_only=True, tag="withdraw"):
    """Step out of a dogpile before its control roll."""

    rule = "join"


class Untie(Move, frozen=True, kw_only=True, tag="untie"):
    """Free a bound fighter. The game master sends it for a stunt or a charm."""

    rule = "bound"
    by_gm = True
    target: Target = None


class Rise(Move, frozen=True, kw_only=True, tag="rise"):
    """Get up from prone."""

    rule = "turn"


class Pass(Move, frozen=True, kw_only=True, tag="pass"):
    """Wait for three ticks."""

    rule = "turn"


class Injure(GmMove, frozen=True, kw_only=True, tag="injure"):
    """Take health levels from a fighter, past all soak."""

    rule = "injury"
    target: Target = None
    levels: Annotated[int, Meta(ge=0, le=10**4), hint("Health levels lost.")]
    type: Annotated[DamageType, hint("The kind of damage.")] = "bashing"


class Release(GmMove, frozen=True, kw_only=True, tag="release"):
    """End a clinch or someone's bonds. Give only what is needed to single out one."""

    holder: Annotated[FighterName | None, hint("Who has the grapple.")] = None
    target: Annotated[FighterName | None, hint("Who is held.")] = None
    at: Annotated[Literal["torso"], hint("Every clinch is at the torso.")] = "torso"
