"""What a caller gets back for an accepted move."""

from typing import Any

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.review.ruling import Ruling, ruling


class Judged:
    """An accepted move. Printing it prints its ruling."""

    def __init__(self, rules: AnyRules, accepted: Accepted) -> None:
        self._rules = rules
        self._accepted = accepted

    @property
    def n(self) -> int:
        return self._accepted.entry.n

    @property
    def head(self) -> str:
        """The record's hash: a receipt for the log up to this move."""
        return self._accepted.entry.hash

    @property
    def repeated(self) -> bool:
        """Whether the log already held this very move under its number."""
        return self._accepted.repeated

    @property
    def ruling(self) -> Ruling:
        return ruling(self._rules, self._accepted.record, self.head)

    @property
    def state(self) -> dict[str, Any]:
        """The state just after this move."""
        return self._rules.view(self._accepted.moment.fight)

    def __str__(self) -> str:
        return str(self.ruling)

    def __repr__(self) -> str:
        return f"<Judged move {self.n}: {self.ruling.text}>"
