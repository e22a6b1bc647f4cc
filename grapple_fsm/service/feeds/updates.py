"""Records as the service sends them. Each is encoded once, however many it goes to."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from msgspec import Raw, Struct
from msgspec.json import Encoder

from grapple_fsm.engine.fields import hint
from grapple_fsm.errors import DamagedLog
from grapple_fsm.log.chain import Entry
from grapple_fsm.referee.history import History, Step
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.ruling import Ruling, opening_ruling, ruling
from grapple_fsm.service.settings import MEGABYTE

PAGE_RECORDS = 200
PAGE_BYTES = 2 * MEGABYTE

Hash = Annotated[str, hint("The SHA-256 of record `n`: a receipt for the log up to it.")]
State = Annotated[dict[str, Any], hint("The fight after record `n`.")]

_encode = Encoder().encode


class Message(Struct, frozen=True):
    """One record: the reply to its move, an event of the feed, and an item of a page."""

    n: int
    head: Hash
    record: Annotated[Raw, hint("The stored bytes of the record, whose SHA-256 is `head`.")]
    ruling: Ruling
    state: State


class Update(NamedTuple):
    """`data` is the `Message` of the record that leads from the hash `prev` to `moment`."""

    moment: AnyMoment
    prev: str | None
    data: bytes


class Subscription(NamedTuple):
    """A seat's wish for the records after number `after`, made when the log was at `moment`."""

    history: LiveHistory
    moment: AnyMoment
    seat: str
    token: str
    after: int


def update_of(history: History, step: Step | Accepted) -> Update:
    # Nothing is marked as struck, so that a record's message never changes.
    said = ruling(history.rules, step.record, step.entry.hash)
    return Update(step.moment, step.record.prev, _message(history, step.entry, said, step.moment))


def updates_after(
    history: History, after: int | AnyMoment, to: int, limit: int = PAGE_RECORDS
) -> list[Update]:
    """One page of the records after a number or a moment, going no further than number `to`."""
    n = after if isinstance(after, int) else after.n
    page: list[Update] = []
    size = 0
    for update in _updates(history, after, min(to, n + limit)) if n < to else ():
        page.append(update)
        if (size := size + len(update.data)) >= PAGE_BYTES:
            break
    if n < to and not page:
        raise DamagedLog(n + 1, "it is missing")
    return page


def _updates(history: History, after: int | AnyMoment, to: int) -> Iterator[Update]:
    if after == -1:
        entry = next(history.entries.read(0, 1))
        said = opening_ruling(history.rules, history.opening, entry.hash)
        yield Update(history.start, None, _message(history, entry, said, history.start))
    before = history.folded_to(max(after, 0)) if isinstance(after, int) else after
    for step in history.walk(before, to):
        yield update_of(history, step)


def _message(history: History, entry: Entry, said: Ruling, moment: AnyMoment) -> bytes:
    state = history.rules.view(moment.fight)
    return _encode(Message(entry.n, entry.hash, Raw(entry.data), said, state))
