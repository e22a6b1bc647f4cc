"""What every move carries, and the moves that every rule set has."""

from typing import Annotated, Any, ClassVar, Generic

from msgspec import Meta

from grapple_fsm.engine.fields import (
    GM,
    GM_RULE,
    Data,
    FighterName,
    GivenRolls,
    HouseRuleValues,
    Name,
    NewFighterName,
    RollLabel,
    Text,
    Time,
    hint,
)
from grapple_fsm.engine.score import Term
from grapple_fsm.engine.state import FighterSpec
from grapple_fsm.engine.trial import Verdict


class Modifier(Data, frozen=True):
    """The game master's own change to one roll."""

    roll: RollLabel
    value: Annotated[int, Meta(ge=-100, le=100)]
    reason: Text = "game master"
    external: Annotated[bool, hint("In a pool, change the successes and not the dice.")] = False


class Move(Data, frozen=True, kw_only=True, tag_field="do"):
    """What a fighter, or the game master, tries."""

    # The heading of the rules that describes the move.
    rule: ClassVar[str]
    by_fighter: ClassVar[bool] = True
    by_gm: ClassVar[bool] = False

    by: Annotated[FighterName, hint("Who moves: a fighter, or `gm`.")]
    rolls: Annotated[GivenRolls, hint("Dice rolled at the table, as results or faces.")] = {}
    modifiers: Annotated[
        tuple[Modifier, ...], Meta(max_length=20), hint("Changes to rolls.", gm_only=True)
    ] = ()
    verdicts: Annotated[
        dict[RollLabel, Verdict],
        Meta(max_length=20),
        hint("What a roll counts as, whatever it shows.", gm_only=True),
    ] = {}
    allow: Annotated[Text | None, hint("Why a refusal is waived.", gm_only=True)] = None
    time: Annotated[Time | None, hint("With free turns, the game time.", gm_only=True)] = None
    reason: Annotated[Text | None, hint("Why. The game master must give one.")] = None
    ref: Annotated[Text | None, hint("The caller's own label for the move.")] = None

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def gives_ground(self) -> bool:
        """Whether this defence pays for a bonus with a step. Odds list those apart."""
        return False

    def modifiers_for(self, roll: str, *, external: bool = False) -> list[Term]:
        return [
            Term(each.value, each.reason, GM)
            for each in self.modifiers
            if each.roll == roll and each.external == external
        ]


class GmMove(Move, frozen=True, kw_only=True):
    rule = GM_RULE
    by_fighter = False
    by_gm = True


class Other(Move, frozen=True, kw_only=True, tag="other"):
    """Spend a turn on something that these rules do not cover."""

    rule = "turn"
    note: Annotated[Text, hint("What the fighter does.")]


class Adjust(GmMove, frozen=True, kw_only=True, tag="adjust"):
    """Change any of a fighter's fields, such as their wounds or posture."""

    target: Annotated[FighterName, hint("Who is changed.")]
    set: Annotated[dict[str, Any], hint("New values, each replacing the old.", partial="fighter")]


class Enter(GmMove, Generic[FighterSpec], frozen=True, kw_only=True, tag="enter"):
    """Bring a new fighter into the fight."""

    target: Annotated[NewFighterName, hint("Their name.")]
    fighter: Annotated[FighterSpec | None, hint("Their fields, as in an opening.")] = None


class Leave(GmMove, frozen=True, kw_only=True, tag="leave"):
    """Take a fighter out of the fight. Their grapples end, but whoever they tied stays bound."""

    target: Annotated[FighterName, hint("Who leaves.")]


class Correction(GmMove, frozen=True, kw_only=True):
    who: Annotated[Name | None, hint("The person who made the correction.")] = None


class ChangeHouseRules(Correction, frozen=True, kw_only=True, tag="house_rule"):
    """Change house rules from here on."""

    set: Annotated[HouseRuleValues, hint("The house rules that change.")]
