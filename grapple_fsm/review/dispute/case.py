"""One way in which the disputed move could have gone. Half-remembered dice make several."""

from collections.abc import Mapping
from typing import NamedTuple

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.review.attempts import Attempt, SameDice

# A half-remembered roll: its move's number in a fight file, and its name.
RollAt = tuple[int, str]
Values = Mapping[RollAt, frozenset[int]]


class Case(NamedTuple):
    """A move with exact dice, the state before it, and how it was judged.

    `values` are those of the half-remembered rolls that can lead to this case.
    """

    fight: AnyFight
    move: Move
    judged: Attempt
    values: Values = {}

    def roller(self) -> SameDice:
        return SameDice(self.judged.events, self.move.rolls)
