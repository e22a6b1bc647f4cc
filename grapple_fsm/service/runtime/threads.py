"""Blocking work, in Starlette's threads, under limits of our own."""

from collections.abc import Callable
from contextlib import nullcontext
from time import monotonic
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import PATIENCE_SECONDS
from grapple_fsm.service.runtime.shares import Turns

# Enough to overlap the waits for a disk or a distant Redis.
THREADS = 16
# More would only queue for the encounter's lock, and keep threads from other tables.
_FOR_ONE_ENCOUNTER = 2

T = TypeVar("T")


class Threads:
    def __init__(self) -> None:
        self._limiter = CapacityLimiter(THREADS)
        self._turns = Turns(_FOR_ONE_ENCOUNTER)
        self._last_outage = 0.0

    async def run(self, encounter: str | None, work: Callable[..., T], *arguments: Any) -> T:
        asked = monotonic()

        def unless_overdue() -> T:
            # A silent store would make each job in the queue wait its turn to time out.
            if self._last_outage - asked > PATIENCE_SECONDS:
                raise StoreUnreachable("The store did not answer in time.")
            try:
                return work(*arguments)
            except StoreUnreachable:
                self._last_outage = monotonic()
                raise

        async with self._turns[encounter] if encounter else nullcontext():
            return await to_thread.run_sync(unless_overdue, limiter=self._limiter)
