"""The state of a GURPS fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from grapple_fsm import engine
from grapple_fsm.engine import Data, FighterName, ItemName, Name, hint
from grapple_fsm.games.gurps.house_rules import HouseRules
from grapple_fsm.games.gurps.model.body import Limb, Location, Posture
from grapple_fsm.games.gurps.model.effects import (
    AllOut,
    Commitment,
    Count,
    Defence,
    Defences,
    Edge,
    Hands,
)
from grapple_fsm.games.gurps.model.gear import Armour, Cover, Item, NaturalWeapon

Facing = Literal["front", "side", "behind", "unseen"]
Deception = Annotated[int, Meta(ge=0, le=100)]
Means = Literal["hands", "legs", "mouth", "body"]
Bond = Literal["ropes", "cuffs"]


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    """A fighter with every default filled in. The fields are described in `FighterSpec`."""

    bookkeeping = ("defences", "throwable", "evaded", "escape_at")

    st: int
    dx: int
    iq: int
    ht: int
    hp: int
    fp: int
    will: int
    hp_lost: int
    fp_lost: int
    speed: float
    move: int
    dodge: int
    sm: int
    arms: int
    weight: float
    load: float
    lifting_st: int
    thrust: str | None
    swing: str | None
    skills: dict[str, int]
    dr: dict[Cover, Armour]
    items: dict[str, Item]
    traits: tuple[str, ...]
    posture: Posture
    conditions: tuple[str, ...]
    shock: int
    shock_carry: int
    wounds: dict[Limb, int]
    all_out: bool
    parried: tuple[str, ...]
    next_escape: int | None
    airless: int
    last_choked: int | None
    attacks: dict[str, NaturalWeapon] = {}
    groin_shock: int = 0
    groin_carry: int = 0
    shock_due: int = 0
    committed: Commitment | None = None
    all_out_defense: Defence | None = None
    defences: Defences | None = None
    evaluate: Edge | None = None
    feint: Edge | None = None
    behind: tuple[str, ...] = ()
    evaded: tuple[str, ...] = ()
    throwable: tuple[str, ...] | None = None
    escape_at: int | None = None

    @property
    def hp_left(self) -> int:
        return self.hp - self.hp_lost

    @property
    def fp_left(self) -> int:
        return self.fp - self.fp_lost

    @property
    def dead(self) -> bool:
        return "dead" in self.conditions

    @property
    def out(self) -> bool:
        """Unconscious or dead."""
        return "unconscious" in self.conditions or "dead" in self.conditions

    @property
    def stunned(self) -> bool:
        return "stunned" in self.conditions

    @property
    def in_hand(self) -> dict[str, Item]:
        return {name: item for name, item in self.items.items() if item.hand}

    def crippled(self, *parts: str) -> bool:
        """Whether any of these parts is crippled."""
        return bool(self.conditions) and any(f"crippled:{p}" in self.conditions for p in parts)


class Grapple(engine.Grapple, frozen=True, kw_only=True):
    choke_hold: bool = False
    lost_attempts: int = 0
    new: bool = False
    with_: Means = field(name="with", default="hands")
    item: str | None = None
    wrists: int = 0
    pain: int = 0
    bond: Bond = "ropes"

    @property
    def means(self) -> str:
        if self.state == "bound":
            return self.bond
        return "" if self.with_ == "hands" else f"the {self.with_}"

    @property
    def remarks(self) -> tuple[str, ...]:
        seen = {
            "a choke hold": self.choke_hold,
            f"grabbing the {self.item}": self.item,
            "one wrist cuffed": self.wrists,
            f"−{self.pain} for pain": self.pain,
        }
        return tuple(words for words, is_so in seen.items() if is_so)


class PendingAttack(Data, frozen=True, kw_only=True):
    """An attack that has hit, as it was declared. Its target owes a defence."""

    by: FighterName
    do: Annotated[Name, hint("The move.", names="move")]
    target: FighterName
    at: Location = "torso"
    hands: Annotated[Hands, hint("The hands that a grapple uses.")] = 2
    with_: Annotated[ItemName | None, hint("What a strike uses.")] = field(
        name="with", default=None
    )
    from_: Facing = field(name="from", default="front")
    deceptive: Deception = 0
    strong: Annotated[bool, hint("Whether it is all-out for damage.")] = False
    feint: Annotated[Count, hint("What a feint takes off the defence.")] = 0
    shock: Annotated[Count, hint("The attacker's shock, if a contest is to follow.")] = 0
    interrupts: Annotated[
        FighterName | None, hint("If it was let through out of turn, whose turn goes on after it.")
    ] = None
    # Not `Name | Hex`: msgspec 0.23 crashes on a union of bounded text and a fixed tuple.
    details: Annotated[
        dict[Name, bool | int | str | tuple[int, ...]], hint("The move's other fields.")
    ] = {}


class OpenTurn(Data, frozen=True, kw_only=True):
    """A turn in which the fighter has moved, and may move again."""

    lock_damaged: Annotated[bool, hint("Whether `lock_damage` has been used.")] = False
    second_attack: Annotated[bool, hint("Whether a second attack is still to come.")] = False
    all_out: Annotated[AllOut | None, hint("The first attack's option.")] = None
    rapid_strike: Annotated[bool, hint("The first attack's option.")] = False


class Fight(engine.Fight[Fighter, Grapple, HouseRules], frozen=True, kw_only=True):
    open_turn: OpenTurn | None
    attack: PendingAttack | None
    # With free turns: the next turn to start is the fight's first, which costs nobody FP.
    first_turn: bool

    @property
    def full(self) -> bool:
        """Whether the finer rules of close combat apply."""
        return self.house_rules.close_combat == "full"

    @property
    def awaited(self) -> str | None:
        return self.attack.do if self.attack else None

    @property
    def whose_turn(self) -> str | None:
        """Who is taking a turn, even while `turn` names a defender."""
        return (self.attack.interrupts or self.attack.by) if self.attack else self.turn

    def open_turn_of(self, name: str) -> OpenTurn | None:
        return self.open_turn if self.open_turn and self.whose_turn == name else None


Scene = engine.Scene[Fight]
