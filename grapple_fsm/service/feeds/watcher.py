"""One open feed: its backlog from the store, then the live records, each once and in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from grapple_fsm.errors import DamagedLog, GrappleError, NotFound, StoreUnreachable
from grapple_fsm.log.store import Head, not_found
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.feeds.updates import Update, View, updates_after
from grapple_fsm.service.runtime import metrics
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.jobs import Asker, Jobs
from grapple_fsm.service.seats.callers import Caller
from grapple_fsm.service.settings import KILOBYTE, MEGABYTE

logger = logging.getLogger(__name__)

MAX_BEHIND_BYTES = 8 * MEGABYTE
# A client that reads nothing leaves one page in memory, and a seat may have many feeds.
PAGE_RECORDS, PAGE_BYTES = 100, 128 * KILOBYTE
_FAREWELL_SECONDS = 1

Chore = Coroutine[Any, Any, None]
# Each record's number, and its message.
Batch = list[tuple[int, bytes]]


class Subscription(NamedTuple):
    """A seat's wish for the records after number `after`, made when the log was at `moment`."""

    history: LiveHistory
    moment: AnyMoment
    caller: Caller
    seat: str
    after: int
    view: View


class End(Enum):
    """Why the server ended a feed: a WebSocket's close code, and the words for it."""

    TOKEN = 4401, "This token was replaced."
    SEAT = 4401, "This seat is no longer yours."
    DELETED = 4404, "This encounter was deleted."
    CHANGED = 4409, "The store no longer holds the log as it was sent."
    DAMAGED = 4500, "The stored log is damaged. The audit says where."
    SLOW = 1013, "This client fell too far behind. Resume from your last record."
    STORE = 1013, "The store did not answer. Resume from your last record."
    HOST = 1013, "Your seat could not be checked. Resume from your last record."
    SHUTDOWN = 1012, "The server is stopping. Resume from your last record."

    @classmethod
    def after(cls, error: GrappleError, encounter: str) -> "End":
        if isinstance(error, DamagedLog):
            logger.error(str(error), extra={"encounter": encounter})
            return cls.DAMAGED
        if isinstance(error, StoreUnreachable | Denied):
            return cls.STORE
        return cls.DELETED if isinstance(error, NotFound) else cls.CHANGED


class Watcher:
    """Records up to number `backlog_to` are read from the store, and later ones are offered."""

    def __init__(self, subscription: Subscription, backlog_to: int, jobs: Jobs) -> None:
        self.subscription = subscription
        self.ended: asyncio.Future[End] = asyncio.get_running_loop().create_future()
        self._backlog_to = backlog_to
        self._jobs = jobs
        self._stamp: str | None = None
        self._queue: Batch = []
        self._queued_bytes = 0
        self._stirred = asyncio.Event()

    def check_token(self, head: Head) -> None:
        if head.stamp != self._stamp:
            self._stamp = head.stamp
            if self.subscription.caller.seat_at(head) is None:
                self.end(End.TOKEN)

    def offer(self, update: Update) -> None:
        if self.ended.done() or update.moment.n <= self.subscription.after:
            return
        if self._queued_bytes > MAX_BEHIND_BYTES:
            metrics.DROPPED.inc()
            self.end(End.SLOW)
            return
        message = update.message(self.subscription.view)
        self._queue.append((update.moment.n, message))
        self._queued_bytes += len(message)
        self._stirred.set()

    def nudge(self) -> None:
        """Make `batches` yield, if only an empty one."""
        self._stirred.set()

    def end(self, why: End) -> None:
        if not self.ended.done():
            self.ended.set_result(why)

    async def serve(
        self, pump: Chore, listen: Chore, farewell: Callable[[int, str], Chore]
    ) -> None:
        """Run a feed until the server ends it, or until a job stops because the client left."""
        tasks = [asyncio.create_task(pump), asyncio.create_task(listen)]
        endings: list[asyncio.Future[Any]] = [self.ended, *tasks]
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        with suppress(OSError):
            for each in done:
                each.result()
            if self.ended.done():
                # A client that has stopped reading is not waited for.
                await asyncio.wait_for(farewell(*self.ended.result().value), _FAREWELL_SECONDS)

    async def batches(self) -> AsyncIterator[Batch]:
        history, _, caller, _, sent, view = self.subscription
        try:
            while sent < self._backlog_to:
                to = min(self._backlog_to, sent + PAGE_RECORDS)
                job = partial(_backlog, history.id, history.head.life, sent, to, view)
                page = await self._jobs.read(Asker(history.id, caller), "backlog", job)
                sent = page[-1][0]
                yield page
        except GrappleError as error:
            self.end(End.after(error, history.id))
            return
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            batch, self._queue, self._queued_bytes = self._queue, [], 0
            yield batch


def _backlog(encounter: str, life: str, after: int, to: int, view: View, backend: Backend) -> Batch:
    history = backend.current(encounter)
    if history.head.life != life:
        raise not_found(encounter)
    page = updates_after(history, after, to, [view], PAGE_BYTES)
    return [(update.moment.n, update.message(view)) for update in page]
