"""Where a request's work is done, so that no table's reading holds up another's moves."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable, Iterator
from functools import partial
from time import thread_time
from typing import Any, NamedTuple, TypeVar, cast

from anyio import CapacityLimiter, to_thread

from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.processes import Process
from grapple_fsm.service.runtime.shares import Budgets, Turns
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import for_another_process

PROCESSES = 2
# Starting a process again costs about this much, so a job that nobody waits for gets as long.
_GRACE_SECONDS = 1
# After each piece of a stream, its encounter rests this many times as long as the piece took.
_REST = 3

T = TypeVar("T")
# It and its result may be pickled. It is given the backend of the process that it runs in.
Job = Callable[[Backend], T]
# Awaits long work, and cancels it if nobody is left to take the answer.
Wait = Callable[[Coroutine[Any, Any, Any]], Awaitable[Any]]


class Asker(NamedTuple):
    encounter: str
    caller: Hashable


class Jobs:
    def __init__(self, backend: Backend, threads: Threads) -> None:
        self._backend = backend
        self._threads = threads
        self._processes = [Process() for _ in range(PROCESSES)]
        self._idle = [*self._processes]
        self._places = asyncio.Semaphore(PROCESSES)
        self._limiter = CapacityLimiter(PROCESSES)
        self._turns = Turns(1)
        self._stream_turns = Turns(1)
        self._budgets = Budgets()

    async def read(self, asker: Asker, kind: str, job: Job[T], wait: Wait | None = None) -> T:
        """In a thread, unless this asker's reads of this kind have been taking too much CPU."""
        account = asker, kind
        if done := await self._threads.run(asker.encounter, self._if_affordable, account, job):
            return cast(T, done[0])
        long = self.long(asker, partial(_timed, job), is_read=True)
        value, seconds = await (wait(long) if wait else long)
        self._budgets.charge(account, seconds)
        return cast(T, value)

    async def long(self, asker: Asker, job: Job[T], *, is_read: bool) -> T:
        """Encounters take turns, and so do the seats of each. Cancelling it gives up its place."""
        async with self._turns[asker], self._turns[asker.encounter], self._places:
            process = self._idle.pop()
            running = asyncio.create_task(
                to_thread.run_sync(self._do, process, job, limiter=self._limiter)
            )
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                await asyncio.wait([running], timeout=_GRACE_SECONDS)
                if is_read and not running.done():
                    process.interrupt()
                await asyncio.gather(running, return_exceptions=True)
                raise
            finally:
                self._idle.append(process)

    async def stream(self, encounter: str, pieces: Iterator[T]) -> AsyncIterator[T]:
        """It cannot go to another process, so an encounter's streams share a part of one thread."""
        while True:
            async with self._stream_turns[encounter]:
                piece, seconds = await self._threads.run(None, _timed, next, pieces, None)
                await asyncio.sleep(_REST * seconds)
            if piece is None:
                return
            yield piece

    def close(self) -> None:
        for process in self._processes:
            process.close()

    def _do(self, process: Process, job: Job[T]) -> T:
        settings = for_another_process(self._backend.settings, self._backend.store)
        value: T = process.do(settings, job) if settings else job(self._backend)
        return value

    def _if_affordable(self, account: Hashable, job: Job[T]) -> tuple[T] | None:
        if self._budgets.overdrawn_for(account):
            return None
        value, seconds = _timed(job, self._backend)
        self._budgets.charge(account, seconds)
        return (value,)


def _timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    began = thread_time()
    return work(*arguments), thread_time() - began
