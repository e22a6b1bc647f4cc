"""The moves that a state follows from: what is left of a log once its corrections are applied."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grapple_fsm.dice.named import RollName, Thrown
from grapple_fsm.referee.corrections import dice_of, played
from grapple_fsm.referee.events import Rewound
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.rules.moves import Move


class Standing(NamedTuple):
    """A move of the game. For an overruling, `move` is the overruled move with its verdict."""

    n: int
    move: Move
    record: AnyRecord
    before: AnyMoment
    after: AnyMoment

    @property
    def dice(self) -> dict[RollName, Thrown]:
        return dice_of(self.record.events)


def standing(
    history: History, until: AnyMoment | None = None, after: AnyMoment | None = None
) -> Iterator[Standing]:
    """The moves that lead to `until` (by default the present), oldest first.

    Rewinds, salts and the close are not among them. `after` skips the records up to that moment.
    """
    until = until or history.latest
    before = after or history.start
    struck = until.ledger.struck()[::-1]
    for _, record, moment in history.walk(before, until.n):
        while struck and struck[-1].stop <= record.n:
            struck.pop()
        if not (struck and record.n in struck[-1]) and (move := played(record)) is not None:
            yield Standing(record.n, move, record, judged_in(before, record), moment)
        before = moment


def judged_in(previous: AnyMoment, record: AnyRecord) -> AnyMoment:
    """The moment before a record, with the fight that its move was judged in.

    That is the fight that the previous record left, unless this one overrules an earlier move.
    """
    first = record.events[0] if record.events else None
    return replace(previous, fight=first.state) if isinstance(first, Rewound) else previous
