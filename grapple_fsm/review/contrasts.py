"""Where two states of one fight part.

Only stored fields count. House rules and bookkeeping do not, nor does what users see worked out
from the fields, which would follow a supposed value around with no move going differently.
"""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.state import AnyFight
from grapple_fsm.review.values import View, between
from grapple_fsm.review.wording import briefly


class Contrast(Struct, frozen=True):
    """One value of the state, as it was and as it would be.

    `path` is like `turn`, `Bors.hp_lost` or, for a grapple's state, `Anna>Bors@neck`.
    """

    path: str
    was: Any
    now: Any

    @property
    def numeric(self) -> bool:
        """Whether it is a matter of degree. A number that is not there counts as one."""
        return all(each is None or type(each) in (int, float) for each in (self.was, self.now))

    @property
    def offset(self) -> float:
        """How far apart two numbers are."""
        return float((self.now or 0) - (self.was or 0))

    def is_as_wide_as(self, other: "Contrast") -> bool:
        """Whether it is the same contrast, or that of two numbers which have kept in step."""
        return self.offset == other.offset if self.numeric and other.numeric else self == other

    def __str__(self) -> str:
        return f"{self.path}: {briefly(self.now)} instead of {briefly(self.was)}"


def contrasts(was: AnyFight, now: AnyFight) -> list[Contrast]:
    found = between(_stored(was, now), _stored(now, was))
    return [Contrast(each.path, each.before, each.after) for each in found]


def _stored(fight: AnyFight, other: AnyFight) -> View:
    """Fighters who are the same in both are left out, since there may be many."""
    differing = {
        name: replace(fighter, **dict.fromkeys(fighter.bookkeeping))
        for name, fighter in fight.fighters.items()
        if fighter != other.fighters.get(name)
    }
    stored: View = msgspec.to_builtins(
        replace(fight, fighters=differing, house_rules=None, had_rivals=None)
    )
    return stored
