"""Items, armour, and the notation of damage."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm.engine import Data, ItemName, hint
from grapple_fsm.games.gurps.model.body import Location, Side

DamageType = Literal["cr", "cut", "imp", "burn", "pi-", "pi", "pi+", "pi++"]
Hand = Literal["right_hand", "left_hand", "both", "extra_hand"]
Cover = Literal["all", "arm", "hand", "leg", "foot", Location]

_DICE = "(?:1[0-9]{3}|[1-9][0-9]{0,2})d6?"
_ADDS = "([+-][0-9]{1,4})?"
DAMAGE = re.compile(rf"^(thr|sw|{_DICE}){_ADDS} ?(cr|cut|imp|burn|pi(?:-|\+\+?)?)?$")
_REACH = "^(?:(?:[Cc]|[0-9]{1,3})(?: ?[,-] ?[0-9]{1,3}){0,9}|[Rr]anged)$"

Level = Annotated[int, Meta(ge=-100, le=20_000)]
Resistance = Annotated[int, Meta(ge=0, le=10**6)]
DiceAndAdds = Annotated[str, Meta(pattern=f"^{_DICE}{_ADDS}$"), hint(notation=True)]
DamageNotation = Annotated[str, Meta(pattern=DAMAGE.pattern), hint(notation=True)]
Reach = Annotated[str, Meta(pattern=_REACH)] | Annotated[int, Meta(ge=1, le=999)]

_SIDES: dict[Hand | None, tuple[Side, ...]] = {
    "right_hand": ("right",),
    "left_hand": ("left",),
    "both": ("right", "left"),
}


class Armour(Data, frozen=True):
    """Damage resistance, by what gives it."""

    natural: Annotated[Resistance, hint("Hide, scales or shell.")] = 0
    rigid: Annotated[Resistance, hint("Plate and the like.")] = 0
    flexible: Annotated[Resistance, hint("Mail or leather: no help against a lock.")] = 0


class _Reaching(Data, frozen=True):
    @property
    def ranged(self) -> bool:
        return self._reach.lower() == "ranged"

    @property
    def close(self) -> bool:
        """Whether it can be used in close combat."""
        return self._reach[0] in "Cc"

    @property
    def yards(self) -> int:
        """Its longest reach. Reach C alone is 0."""
        return max(map(int, re.findall("[0-9]+", self._reach)), default=0)

    @property
    def _reach(self) -> str:
        return str(getattr(self, "reach", "C"))


class NaturalWeapon(_Reaching, frozen=True):
    """Fangs, claws, horns and the like, or another way to use an item."""

    skill: Annotated[Level, hint("The level that attacks with it.")]
    damage: Annotated[DamageNotation, hint("Such as `thr-1 cut` or `1d+1 cr`.")]
    reach: Annotated[Reach, hint("`C`, `1`, `C,1` or `1-3`.")] = "C"
    part: Annotated[
        Literal["mouth", "hand", "foot", "body"], hint("It has the needs of a bite, punch or kick.")
    ] = "body"
    item: Annotated[
        ItemName | None, hint("The item that makes it, which must be in hand. Then no `part`.")
    ] = None


class Item(_Reaching, frozen=True):
    """Something carried. A weapon has a skill and damage, and a shield has a block."""

    hand: Annotated[Hand | None, hint("Where it is held. Leave out if it is only carried.")] = None
    skill: Annotated[Level | None, hint("The level that attacks and parries with it.")] = None
    damage: Annotated[
        DamageNotation | None, hint("Such as `thr-1 imp`, `sw+1 cut` or `2d pi`.")
    ] = None
    reach: Annotated[Reach, hint("`C`, `1`, `C,1`, `1-3` or `ranged`.")] = "1"
    block: Annotated[Level | None, hint("A shield's Block, before `db` and Combat Reflexes.")] = (
        None
    )
    parry: Annotated[Level | None, hint("Its Parry, likewise. By default 3 + half its skill.")] = (
        None
    )
    db: Annotated[int, Meta(ge=0, le=100), hint("Its bonus to every defence from the front.")] = 0

    @property
    def sides(self) -> tuple[Side, ...]:
        return _SIDES.get(self.hand, ())

    @property
    def swung(self) -> bool:
        return (self.damage or "").startswith("sw")
