"""Rolls, and the questions that they settle, as data.

Judging, odds and overrulings all read the same `Trial`, so they cannot disagree.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from grapple_fsm.engine.dice.named import Dice, Faces
from grapple_fsm.engine.score import Score

Verdict = Literal["critical_success", "success", "tie", "failure", "critical_failure"]
SUCCESSES: tuple[Verdict, ...] = ("critical_success", "success")
FAILURES: tuple[Verdict, ...] = ("failure", "critical_failure")

# A failed `gate` stops the move before its `main` trial. An `aftermath` follows from the result.
Role = Literal["gate", "main", "aftermath"]


def from_the_other_side(verdict: Verdict) -> Verdict:
    """A contest's verdict as the opponent sees it."""
    opposites: dict[Verdict, Verdict] = {"success": "failure", "failure": "success"}
    return opposites.get(verdict, verdict)


class Grade(NamedTuple):
    """What one roll means by itself. `success` is None for a roll with nothing to beat."""

    success: bool | None = None
    margin: int | None = None
    remark: str | None = None


def _ungraded(result: int, faces: Faces | None) -> Grade:
    return Grade()


class Roll(Struct, frozen=True):
    """A roll that is about to be made. With no dice it is not made, and its result is 0."""

    fighter: str
    purpose: str
    dice: Dice
    # The target number, or the pool as it was built.
    score: Score | None = None
    grade: Callable[[int, Faces | None], Grade] = _ungraded
    # What is added to the result afterwards, for the record: the judge applies it.
    external: Score = Score()


class Decision(NamedTuple):
    """A trial's verdict, and by how much."""

    verdict: Verdict
    margin: int
    # What each roll came to. The scene fills these in.
    results: tuple[int, ...] = ()

    @property
    def won(self) -> bool:
        return self.verdict in SUCCESSES

    @property
    def lost(self) -> bool:
        return self.verdict in FAILURES


class Trial(Struct, frozen=True):
    """A question for the dice. Its verdict is from the side of the first roll's fighter."""

    rule: str
    rolls: tuple[Roll, ...]
    # Takes one result per roll. A frozen struct, so that equal judges share their odds.
    judge: Callable[..., Decision]
    role: Role = "main"
    # The critical verdicts that change what happens, if any do.
    criticals: tuple[Verdict, ...] = ()
    # A tie is rolled again until this many exchanges have been made.
    exchanges: int = 1
    # Whether the margin bears on a later trial, so that odds must tell margins apart.
    by_margin: bool = False

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """What the game master may rule it to be."""
        tie: tuple[Verdict, ...] = ("tie",) if len(self.rolls) > 1 else ()
        return ("success", *tie, "failure", *self.criticals)
