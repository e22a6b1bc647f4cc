"""An encounter as it stood after one record."""

from typing import Any, Generic

from msgspec import Struct

from grapple_fsm.engine.events import Event, Rolled, S
from grapple_fsm.engine.judging import fold
from grapple_fsm.errors import DamagedLog
from grapple_fsm.referee.events import Closed, Rewound, Salted
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.referee.schema import AnyRecord

RECENT_REWINDS = 128
_LOG_MOVES = frozenset(LOG_MOVES)


class Ledger(Struct, frozen=True):
    """What the log has settled for good. Unlike the fight, no rewind takes it back."""

    salts: tuple[Salted, ...] = ()
    rolled: bool = False
    # (the record that rewound, the move it went back to), oldest first. Only the latest are
    # here, or every snapshot would repeat them all: `History.struck` finds the rest.
    rewinds: tuple[tuple[int, int], ...] = ()
    closed: Closed | None = None

    def after(self, n: int, events: list[Event]) -> "Ledger":
        salts, rolled, rewinds, closed = self.salts, self.rolled, self.rewinds, self.closed
        for event in events:
            match event:
                case Salted():
                    salts = (*salts, event)
                case Rolled():
                    rolled = True
                case Rewound():
                    rewinds = (*rewinds, (n, event.to))[-RECENT_REWINDS:]
                case Closed():
                    closed = event
        return Ledger(salts, rolled, rewinds, closed)


class Moment(Struct, Generic[S], frozen=True):
    n: int
    head: str
    fight: S
    ledger: Ledger

    def after(self, record: AnyRecord, head: str) -> "Moment[S]":
        """Fold one stored record."""
        return self.reaching(folded(self.fight, record.n, record.events), record, head)

    def reaching(self, fight: S, record: AnyRecord, head: str) -> "Moment[S]":
        """The moment after a record whose events are already folded into `fight`."""
        ledger = self.ledger
        if not ledger.rolled or type(record.move) in _LOG_MOVES:
            ledger = ledger.after(record.n, record.events)
        return Moment(record.n, head, fight, ledger)


AnyMoment = Moment[Any]


def folded(fight: Any, n: int, events: list[Event]) -> Any:
    try:
        return fold(fight, events)
    except (LookupError, AttributeError, TypeError, ValueError):
        # Stored events are well formed, but a forged one can name a fighter who is not there.
        raise DamagedLog(n, "its events do not fit the state before it") from None
