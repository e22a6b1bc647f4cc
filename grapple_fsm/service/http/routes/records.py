"""Reading the log: one record, a page, the archive, or the feed."""

from collections.abc import Iterator

from msgspec import Raw

from grapple_fsm.errors import Conflict
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.log.chain import Entries
from grapple_fsm.service.feeds.updates import updates_after
from grapple_fsm.service.feeds.watcher import Subscription
from grapple_fsm.service.http.call import Call, converted
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.shapes import After, Page
from grapple_fsm.service.settings import CHUNK_BYTES, MEGABYTE

JSON_LINES = "application/jsonl"
_PAGE_BYTES = 2 * MEGABYTE


def one(call: Call) -> Reply:
    """Read one record, with its ruling and the state after it. Number 0 is the opening."""
    n, view = call.n, call.query.view
    call.history.check_number(n)
    return Reply(updates_after(call.history, n - 1, n, [view], _PAGE_BYTES)[0].message(view))


def page(call: Call) -> Page:
    """Read the log, a page at a time. With no `after`, it starts at record 0."""
    query, now = call.query, call.history.latest
    to = min(now.n, query.after + query.limit)
    updates = updates_after(call.history, query.after, to, ["full"], _PAGE_BYTES)
    reached = updates[-1].moment.n if updates else now.n
    records = [Raw(update.message("full")) for update in updates]
    return Page(now.n, now.head, records, reached if reached < now.n else None)  # type: ignore[arg-type]


def export(call: Call) -> Reply:
    """Download the archive: JSON Lines that replay and audit with no server."""
    history = call.history
    name = {"content-disposition": f'attachment; filename="{history.id}.jsonl"'}
    return Reply(_in_chunks(history.entries, history.head.n + 1), JSON_LINES, headers=name)


def feed(call: Call) -> Reply:
    """Follow the log as server-sent events.

    Each event's `id` is a record's number, and its `data` is a Message. `Last-Event-ID` wins over
    `after`. With neither, the feed starts at record 0. Past the log's end, the answer is 409.

    `/encounters/{id}/socket` sends the same messages over a WebSocket, which also takes moves.
    """
    after, now = call.query.after, call.history.latest
    if resumed := call.request.last_event_id:
        after = converted(resumed, After, "Last-Event-ID")
    if after > now.n:
        raise Conflict(now.n, now.head)
    wanted = Subscription(call.history, now, call.request.caller, call.seat, after, call.query.view)
    return Reply(wanted, "text/event-stream", headers={"x-accel-buffering": "no"})


def _in_chunks(entries: Entries, stop: int) -> Iterator[bytes]:
    """Each is read by itself, so that a client who stops reading leaves no page in memory."""
    start, count = 0, 8
    while start < stop:
        chunk = b"".join(archive_lines(entries.read(start, min(start + count, stop))))
        start += count
        count = max(1, min(2 * count, count * CHUNK_BYTES // (len(chunk) + 1)))
        yield chunk
