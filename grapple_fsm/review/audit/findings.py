"""What an audit reports."""

from typing import Literal

from msgspec import Struct

from grapple_fsm.engine.dice.named import Faces

Status = Literal["pass", "fail", "unverifiable"]
MOST_LISTED = 1000


class Finding(Struct, frozen=True):
    n: int
    message: str


class Findings:
    """Counts every finding, and lists the first `MOST_LISTED`."""

    def __init__(self) -> None:
        self.listed: list[Finding] = []
        self.count = 0

    def add(self, n: int, message: str) -> None:
        self.count += 1
        if self.count <= MOST_LISTED:
            self.listed.append(Finding(n, message))


class CheckResult(Struct, frozen=True):
    status: Status
    summary: str
    findings: list[Finding] = []


class StruckRoll(Struct, frozen=True):
    n: int
    name: str
    faces: Faces | None
    result: int


class Audit(Struct, frozen=True):
    """Three verdicts on a log. `n` and `head` are those of the last record that could be read.

    `drift` holds the moves that another revision of the rules judged differently. They fail the
    `rules` verdict, but are kept apart from its findings, which are signs of tampering.
    """

    ok: bool
    first_bad: int | None
    n: int | None
    head: str | None
    chain: CheckResult
    dice: CheckResult
    rules: CheckResult
    drift: list[Finding]
    struck_dice: list[StruckRoll]
