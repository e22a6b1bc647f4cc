"""One open feed: its backlog from the store, then the live records, each once and in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from enum import Enum
from typing import Any

from starlette.websockets import WebSocketDisconnect, WebSocketDisconnected

from grapple_fsm.errors import DamagedLog, GrappleError, NotFound, StoreUnreachable
from grapple_fsm.log.store import Head
from grapple_fsm.service.feeds.updates import Subscription, Update, updates_after
from grapple_fsm.service.runtime import metrics
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.seats.tokens import seat_of
from grapple_fsm.service.settings import MEGABYTE

logger = logging.getLogger(__name__)

MAX_BEHIND_BYTES = 8 * MEGABYTE
_FAREWELL_SECONDS = 1

Job = Coroutine[Any, Any, None]


class End(Enum):
    """Why the server ended a feed: a WebSocket's close code, and the words for it."""

    TOKEN = 4401, "This token was replaced."
    DELETED = 4404, "This encounter was deleted."
    CHANGED = 4409, "The store no longer holds the log as it was sent."
    DAMAGED = 4500, "The stored log is damaged. The audit says where."
    SLOW = 1013, "This client fell too far behind. Resume from your last record."
    STORE = 1013, "The store did not answer. Resume from your last record."
    SHUTDOWN = 1012, "The server is stopping. Resume from your last record."

    @classmethod
    def after(cls, error: GrappleError, encounter: str) -> "End":
        if isinstance(error, DamagedLog):
            logger.error(str(error), extra={"encounter": encounter})
            return cls.DAMAGED
        if isinstance(error, StoreUnreachable):
            return cls.STORE
        return cls.DELETED if isinstance(error, NotFound) else cls.CHANGED


class Watcher:
    """Records up to number `backlog_to` are read from the store, and later ones are offered."""

    def __init__(self, subscription: Subscription, backlog_to: int, threads: Threads) -> None:
        self.subscription = subscription
        self.ended: asyncio.Future[End] = asyncio.get_running_loop().create_future()
        self._backlog_to = backlog_to
        self._threads = threads
        self._stamp: str | None = None
        self._queue: list[Update] = []
        self._queued_bytes = 0
        self._stirred = asyncio.Event()

    def check_token(self, head: Head) -> None:
        if head.stamp != self._stamp:
            self._stamp = head.stamp
            if seat_of(head, self.subscription.token) is None:
                self.end(End.TOKEN)

    def offer(self, update: Update) -> None:
        if self.ended.done() or update.moment.n <= self.subscription.after:
            return
        if self._queued_bytes > MAX_BEHIND_BYTES:
            metrics.DROPPED.inc()
            self.end(End.SLOW)
            return
        self._queue.append(update)
        self._queued_bytes += len(update.data)
        self._stirred.set()

    def nudge(self) -> None:
        """Make `batches` yield, if only an empty one."""
        self._stirred.set()

    def end(self, why: End) -> None:
        if not self.ended.done():
            self.ended.set_result(why)

    async def serve(self, pump: Job, listen: Job, farewell: Callable[[int, str], Job]) -> None:
        """Run a feed until the server ends it, or until a job stops because the client left."""
        tasks = [asyncio.create_task(pump), asyncio.create_task(listen)]
        endings: list[asyncio.Future[Any]] = [self.ended, *tasks]
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        with suppress(OSError, WebSocketDisconnect, WebSocketDisconnected):
            for each in done:
                each.result()
            if self.ended.done():
                # A client that has stopped reading is not waited for.
                await asyncio.wait_for(farewell(*self.ended.result().value), _FAREWELL_SECONDS)

    async def batches(self) -> AsyncIterator[list[Update]]:
        history, sent = self.subscription.history, self.subscription.after
        try:
            while sent < self._backlog_to:
                page = await self._threads.run(
                    history.id, updates_after, history, sent, self._backlog_to
                )
                sent = page[-1].moment.n
                yield page
        except GrappleError as error:
            self.end(End.after(error, history.id))
            return
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            batch, self._queue, self._queued_bytes = self._queue, [], 0
            yield batch
