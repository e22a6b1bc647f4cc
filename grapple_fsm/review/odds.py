"""Exact odds of a move, taken from the code that judges it."""

from typing import Any

from msgspec import Struct

from grapple_fsm.referee.history import History
from grapple_fsm.rules.moves import Move
from grapple_fsm.rules.protocol import AnyRules
from grapple_fsm.rules.state import AnyFight


class DefenceOdds(Struct, frozen=True):
    """`success` is that the attack lands against this defence."""

    move: dict[str, Any]
    text: str
    success: float
    exact: str
    gives_ground: bool
    best: bool


class Odds(Struct, frozen=True):
    """`success` is the chance of what `question` says, and `exact` the same as a fraction.

    `tie` is the chance of a contest that nobody wins. `n` is the number of a past move.
    """

    text: str
    question: str
    success: float
    exact: str
    tie: float
    defences: list[DefenceOdds]
    n: int | None = None


def odds_of(rules: AnyRules, fight: AnyFight, move: Move) -> Odds:
    raise NotImplementedError


def odds_at(history: History, n: int) -> Odds:
    raise NotImplementedError
