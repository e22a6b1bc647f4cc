"""Trying every other value of every house rule on one move."""

from typing import Any, Literal

from msgspec import Struct

from grapple_fsm.referee.history import History, Step
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.account import Account, Refusal
from grapple_fsm.review.whatif import Contrast
from grapple_fsm.rules.house_rules import Value
from grapple_fsm.rules.protocol import AnyRules

Effect = Literal["unchanged", "numbers", "flips", "refuses", "allows", "needs_die"]


class Closeness(Struct, frozen=True):
    """`flips_at` is the nearest result of this roll alone that changes the outcome, if any does."""

    roll: str
    result: int
    flips_at: int | None
    distance: int | None
    text: str


class Reading(Struct, frozen=True):
    """The move under one other value of one house rule."""

    house_rule: str
    value: Value
    question: str
    effect: Effect
    text: str
    ruling: Account | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    closeness: list[Closeness]


class Dispute(Struct, frozen=True):
    """`answer` is one sentence, and `stands` says that no reading or remembered die changes it.

    A refused move has a `refusal` in place of its `ruling`. `recalled` is only there for a fight
    file with half-remembered dice.
    """

    n: int
    answer: str
    stands: bool
    ruling: Account | None
    refusal: Refusal | None
    closeness: list[Closeness]
    readings: list[Reading]
    recalled: Any = None


def dispute(history: History, n: int) -> Dispute:
    raise NotImplementedError


def dispute_step(rules: AnyRules, before: AnyMoment, step: Step) -> Dispute:
    raise NotImplementedError
