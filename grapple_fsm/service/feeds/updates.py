"""Records as the service sends them. Each is worded only if someone asks, and then once."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

from msgspec import Raw, Struct
from msgspec.json import Encoder

from grapple_fsm.engine.fields import hint
from grapple_fsm.errors import DamagedLog
from grapple_fsm.log.chain import Entry
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.review.ruling import Ruling, opening_ruling, ruling

Hash = Annotated[str, hint("The SHA-256 of record `n`: a receipt for the log up to it.")]
State = Annotated[dict[str, Any], hint("The fight after record `n`.")]
View = Annotated[
    Literal["full", "lean"], hint("A `lean` message has only `n`, `head` and `record`.")
]

_encode = Encoder().encode


class LeanMessage(Struct, frozen=True):
    """One record, with `?view=lean`."""

    n: int
    head: Hash
    record: Annotated[Raw, hint("The stored bytes of the record, whose SHA-256 is `head`.")]


class Message(LeanMessage, frozen=True):
    """One record: the reply to its move, an event of the feed, and an item of a page."""

    ruling: Ruling
    state: State


class Update:
    """The record that leads from the hash `prev` to `moment`. With no `record`, the opening."""

    __slots__ = ("_entry", "_history", "_messages", "_record", "moment", "prev")

    def __init__(
        self, history: History, entry: Entry, record: AnyRecord | None, moment: AnyMoment
    ) -> None:
        self.moment = moment
        self.prev = record.prev if record else None
        self._history = history
        self._entry = entry
        self._record = record
        self._messages: dict[View, bytes] = {}

    def message(self, view: View) -> bytes:
        if view not in self._messages:
            n, head, data = self._entry
            lean = n, head, Raw(data)
            shape = LeanMessage(*lean) if view == "lean" else Message(*lean, *self._worded())
            self._messages[view] = _encode(shape)
        return self._messages[view]

    def _worded(self) -> tuple[Ruling, dict[str, Any]]:
        # Nothing is marked as struck, so that a record's message never changes.
        rules, head = self._history.rules, self._entry.hash
        if self._record:
            return ruling(rules, self._record, head), rules.view(self.moment.fight)
        return opening_ruling(rules, self._history.opening, head), rules.view(self.moment.fight)


def updates_after(
    history: History, after: int | AnyMoment, to: int, views: Collection[View], most_bytes: int
) -> list[Update]:
    """One page of the records after a number or a moment, going no further than number `to`."""
    n = after if isinstance(after, int) else after.n
    page: list[Update] = []
    size = 0
    for update in _updates(history, after, to) if n < to else ():
        page.append(update)
        if (size := size + sum(len(update.message(view)) for view in views)) >= most_bytes:
            break
    if n < to and not page:
        raise DamagedLog(n + 1, "it is missing")
    return page


def _updates(history: History, after: int | AnyMoment, to: int) -> Iterator[Update]:
    if after == -1:
        yield Update(history, next(history.entries.read(0, 1)), None, history.start)
    before = history.folded_to(max(after, 0)) if isinstance(after, int) else after
    for step in history.walk(before, to):
        yield Update(history, *step)
