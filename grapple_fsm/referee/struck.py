"""The records that a state does not follow from."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from grapple_fsm.referee.moment import RECENT_REWINDS, Ledger


class Struck:
    def __init__(self, spans: Sequence[range] = ()) -> None:
        # In order. Each stops at the record that struck it.
        self.spans = spans
        self._stops = [span.stop for span in spans]

    def __contains__(self, n: int) -> bool:
        return self.by(n) is not None

    def by(self, n: int) -> int | None:
        """The correction that struck record `n`, if any did."""
        index = bisect_right(self._stops, n)
        return self._stops[index] if index < len(self.spans) and n in self.spans[index] else None


NOTHING_STRUCK = Struck()


def struck_in(ledger: Ledger, ledger_after: Callable[[int], Ledger]) -> Struck:
    """A ledger has only its latest rewinds, so the rest are found in those of earlier records."""
    return Struck(list(_newest_first(ledger, ledger_after))[::-1])


def _newest_first(ledger: Ledger, ledger_after: Callable[[int], Ledger]) -> Iterator[range]:
    reached = None
    while True:
        for n, to in reversed(ledger.rewinds):
            # A rewind that was itself struck strikes nothing.
            if reached is None or n <= reached:
                yield range(to + 1, n)
                # A forged one may claim to go forward.
                reached = max(0, min(to, n - 1))
        if not reached or len(ledger.rewinds) < RECENT_REWINDS:
            return
        ledger = ledger_after(reached)
