"""The state of an Exalted fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm import engine
from grapple_fsm.engine import Data, FighterName, ItemName, Name, hint
from grapple_fsm.games.exalted.house_rules import HouseRules
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.numbers import NUMBERS

Dv = Literal["dodge", "parry"]
Owed = Literal["struggle", "option"]
# The options that still matter at the next control roll. Any other counts as `none`.
LastOption = Literal["none", "hold", "cover", "slam", "jump"]
Stunt = Annotated[int, Meta(ge=0, le=3), hint("The rating of a stunt.", gm_only=True)]
Careless = Annotated[bool, hint("The attacker does not mind hitting the target's living cover.")]


class CharmDv(Data, frozen=True):
    """A DV that a charm lets a fighter use until the clinch's next control roll."""

    fighter: FighterName
    dv: Dv


class PendingAttack(Data, frozen=True, kw_only=True):
    """An attack as it was declared."""

    kind: Annotated[Name, hint("The move that made it.", names="move")] = "attack"
    attacker: FighterName
    target: FighterName
    weapon: Annotated[ItemName | None, hint("The weapon of an `attack`.")] = field(
        default=None, name="with"
    )
    stunt: Stunt = 0
    careless: Careless = False
    details: Annotated[
        dict[Name, bool | int | str | tuple[int, ...]], hint("The move's other fields.")
    ] = {}


class Grapple(engine.Grapple, frozen=True, kw_only=True):
    """A clinch, named for the leaders of its two sides, or the bonds that one left behind."""

    at: str = "torso"
    hands: int = 2
    # The clinch next comes up on `tick`, just ahead of `attacker` in the order.
    attacker: str
    tick: int = 0
    holds: int = 0
    last_option: LastOption = "none"
    # The side that has more than one fighter, leader included, in the order that they came in.
    dogpile: tuple[str, ...] = ()
    charm_dvs: tuple[CharmDv, ...] = ()
    owed: Owed | None = None
    net_successes: int = 0
    must_break: bool = False
    # The ticks from one control roll to the next, fixed when the clinch forms.
    speed: int = NUMBERS["clinch.speed"].value

    @property
    def gives_cover(self) -> bool:
        return self.last_option in ("cover", "slam")

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.side_of(self.holder), *self.side_of(self.held))

    @property
    def larger_side(self) -> tuple[str, ...]:
        return self.dogpile

    @property
    def outnumbered(self) -> str:
        """Whoever is not in the dogpile. One against one, that is the holder."""
        return self.held if self.holder in self.dogpile else self.holder

    def side_of(self, name: str) -> tuple[str, ...]:
        return self.dogpile if name in self.dogpile else (name,)


class Fight(engine.Fight[Fighter, Grapple, HouseRules], frozen=True, kw_only=True):
    # The attack whose target owes `defend`.
    pending_attack: PendingAttack | None

    @property
    def awaited(self) -> str | None:
        return self.pending_attack.kind if self.pending_attack else None

    @property
    def the_attack(self) -> PendingAttack:
        assert self.pending_attack is not None
        return self.pending_attack

    def clinch_of(self, name: str) -> Grapple | None:
        for each in self.grapples:
            if each.state != "bound" and (name in (each.holder, each.held) or name in each.dogpile):
                return each
        return None

    def clinch_held_by(self, name: str) -> Grapple | None:
        clinch = self.clinch_of(name)
        return clinch if clinch and clinch.holder == name else None

    def the_clinch(self, name: str) -> Grapple:
        """The clinch of a fighter who is known to be in one."""
        clinch = self.clinch_of(name)
        assert clinch is not None
        return clinch

    def bonds_of(self, name: str) -> Grapple | None:
        for each in self.grapples:
            if each.state == "bound" and each.held == name:
                return each
        return None

    def is_free(self, name: str) -> bool:
        """Neither in a clinch nor bound."""
        return self.clinch_of(name) is None and self.bonds_of(name) is None

    def is_owed(self, name: str, owed: str) -> bool:
        return self.owed == owed and self.turn == name


Scene = engine.Scene[Fight]
