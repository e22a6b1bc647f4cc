"""The moves that a state follows from: what is left of a log once its corrections are applied."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine.dice.named import RollName, Thrown
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.referee.corrections import dice_of, overruling_in, played
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.snapshots import INTERVAL
from grapple_fsm.referee.struck import Struck
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.attempts import Attempt


class UnstruckMove(NamedTuple):
    """A move of the game. For an overruling, `move` is the overruled move with its verdict."""

    n: int
    move: Move
    record: AnyRecord
    before: AnyMoment
    after: AnyMoment

    @property
    def dice(self) -> dict[RollName, Thrown]:
        return dice_of(self.record.events)

    @property
    def text(self) -> str:
        return declared_text(self.move, self.record.events)

    def judged(self, rules: AnyRules) -> Attempt:
        return Attempt(rules, self.record.events, self.after.fight)


def unstruck_moves(
    history: History, until: AnyMoment | None = None, after: AnyMoment | None = None
) -> Iterator[UnstruckMove]:
    """The moves that lead to `until` (by default the present), oldest first.

    Rewinds, salts and the close are not among them. `after` skips the records up to that moment.
    """
    until = until or history.latest
    return _between(history, after or history.start, until.n, history.struck(until))


def unstruck_backwards(history: History, until: AnyMoment) -> Iterator[UnstruckMove]:
    """The same moves, newest first. Only the stretch of the log that is asked for is folded."""
    struck, end = history.struck(until), until.n
    while end > 0:
        start = (end - 1) // INTERVAL * INTERVAL
        yield from reversed(list(_between(history, history.folded_to(start), end, struck)))
        end = start


def judged_in(previous: AnyMoment, record: AnyRecord) -> AnyMoment:
    """The moment before a record, with the fight that its move was judged in.

    That is the fight that the previous record left, unless this one overrules an earlier move.
    """
    rewound = overruling_in(record)
    return replace(previous, fight=rewound.state) if rewound else previous


def _between(
    history: History, before: AnyMoment, to: int, struck: Struck
) -> Iterator[UnstruckMove]:
    for _, record, moment in history.walk(before, to):
        if record.n not in struck and (move := played(record)) is not None:
            yield UnstruckMove(record.n, move, record, judged_in(before, record), moment)
        before = moment
