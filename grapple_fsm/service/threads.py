"""Blocking work, off the event loop. `run_in_executor` would cost more than judging a move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import PATIENCE_SECONDS

# Enough to overlap the waits for a disk or a distant Redis.
THREADS = 16

T = TypeVar("T")
_Job = tuple["asyncio.Future[Any]", Callable[..., Any], tuple[Any, ...]]


class Threads:
    def __init__(self, count: int = THREADS) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._waiting_since: dict[asyncio.Future[Any], float] = {}
        for _ in range(count):
            Thread(target=self._work, name="grapple-store", daemon=True).start()

    def run(self, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
        future: asyncio.Future[T] = self._loop.create_future()
        self._waiting_since[future] = monotonic()
        self._jobs.put((future, work, arguments))
        return future

    def give_up_on_overdue(self) -> None:
        """A silent store makes each job wait its turn to time out. Spare them the queue."""
        overdue = monotonic() - PATIENCE_SECONDS
        for future, since in list(self._waiting_since.items()):
            if since < overdue:
                self._settle(future, None, StoreUnreachable("The store did not answer in time."))

    def _work(self) -> None:
        while True:
            self._do(*self._jobs.get())

    def _do(self, future: "asyncio.Future[T]", work: Callable[..., T], arguments: Any) -> None:
        value = failure = None
        try:
            if not future.done():
                value = work(*arguments)
        except Exception as error:
            failure = error
        # At shutdown, the loop may have closed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._settle, future, value, failure)

    def _settle(self, future: "asyncio.Future[Any]", value: Any, failure: Exception | None) -> None:
        self._waiting_since.pop(future, None)
        if future.done():
            return
        if failure:
            future.set_exception(failure)
        else:
            future.set_result(value)
