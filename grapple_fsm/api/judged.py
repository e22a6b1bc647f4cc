"""What a caller gets back for an accepted move."""

from typing import Any

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.review.ruling import Ruling, ruling


class Judged:
    """An accepted move, number `n`. Printing it prints its ruling.

    `head` is a receipt for the log up to it, and `repeated` says that the log already held it.
    """

    def __init__(self, rules: AnyRules, accepted: Accepted) -> None:
        self.n, self.head, self.repeated = accepted.entry.n, accepted.entry.hash, accepted.repeated
        self._rules, self._accepted = rules, accepted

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
