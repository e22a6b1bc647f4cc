"""Half-remembered dice: what somebody recalls of a roll, in place of its number."""

import re
from typing import Self

from msgspec import Struct

from grapple_fsm.engine.trial import Grade
from grapple_fsm.files.coerce.scalars import MINUS_SIGNS

_SUCCESS = ("success", "succeeded", "made", "made it", "hit", "passed")
_FAILURE = ("failure", "failed", "fail", "missed", "miss", "missed it")
_OUTCOMES = dict.fromkeys(_SUCCESS, True) | dict.fromkeys(_FAILURE, False)
_OUTCOME = re.compile(r"([a-z ]+?)(?: by (\d{1,6}))?")
_SPAN = re.compile(r"(\d{1,6}) ?(?:-|to|\.\.) ?(\d{1,6})")


class HalfRemembered(Struct, frozen=True):
    text: str
    success: bool | None = None
    margin: int | None = None
    span: tuple[int, int] | None = None

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Read `success`, `failure`, `made by 3`, `missed by 2`, `10-12` or `unknown`."""
        text = " ".join(text.translate(MINUS_SIGNS).casefold().replace("_", " ").split())
        if found := _SPAN.fullmatch(text):
            low, high = sorted(map(int, found.groups()))
            return cls(f"{low}-{high}", span=(low, high))
        text = text.replace("-", " ")
        if text in ("unknown", "?"):
            return cls("unknown")
        if (found := _OUTCOME.fullmatch(text)) and found[1] in _OUTCOMES:
            return cls(text, _OUTCOMES[found[1]], int(found[2]) if found[2] else None)
        return None

    @property
    def needs_target(self) -> bool:
        """Whether it only makes sense for a roll that has a number to beat."""
        return self.success is not None

    def fits(self, result: int, reading: Grade) -> bool:
        if self.span:
            return self.span[0] <= result <= self.span[1]
        if self.success is None:
            return True
        if reading.success is not self.success:
            return False
        return self.margin is None or (
            reading.margin is not None and abs(reading.margin) == self.margin
        )
