"""Moves that arrive together share one round trip to the store, and one wait for its disk.

So do the reads of what other workers have stored.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from functools import cached_property
from itertools import filterfalse
from typing import Generic, TypeVar

from grapple_fsm.log.chain import Entry
from grapple_fsm.log.store import Append, Appender, Behind, Head
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.threads import Threads

_MOST_TOGETHER = 100
_LONGEST_WAIT_SECONDS = 0.02
# Each takes a connection or a thread, and a silent server must not take them all.
_MOST_OUT = 4

Q = TypeVar("Q")
A = TypeVar("A")


class Batches:
    """Each server of a cluster has a lane, so that its trouble holds up only its own moves."""

    def __init__(self, backend: Backend, threads: Threads) -> None:
        self._backend = backend
        self._threads = threads
        self._appends: dict[Hashable, _Lane[Append, bool]]
        self._appends = defaultdict(lambda: _Lane(self._append_each, False))
        self._reads: dict[Hashable, _Lane[Behind, list[Entry]]]
        self._reads = defaultdict(lambda: _Lane(self._read_each, list[Entry]()))

    async def append(self, history: LiveHistory, after: Head, accepted: Accepted) -> bool:
        """Whether what `history.propose` gave is known to have landed."""
        lane = self._appends[history.store.lane(history.id)]
        if not await lane.join(Append(history.id, accepted.entry, after)):
            return False
        if not history.try_landed(after, accepted):
            await self._threads.run(history.id, history.landed, after, accepted)
        return True

    def read(self, history: LiveHistory, after: Head, to: int) -> Awaitable[list[Entry]]:
        """The entries from there to number `to`, or none if they cannot be had on the loop."""
        return self._reads[history.store.lane(history.id)].join(Behind(history.id, after, to))

    async def close(self) -> None:
        if (self._appends or self._reads) and self._appender:
            await self._appender.close()

    @cached_property
    def _appender(self) -> Appender | None:
        return self._backend.store.appender()

    async def _append_each(self, appends: list[Append]) -> list[bool]:
        if self._appender:
            return await self._appender.append_each(appends)
        return await self._threads.run(None, self._backend.store.append_each, appends)

    async def _read_each(self, readers: list[Behind]) -> list[list[Entry]]:
        return await self._appender.read_each(readers) if self._appender else [[]] * len(readers)


class _Lane(Generic[Q, A]):
    """What finds it full is answered at once, with `when_full`."""

    def __init__(self, send: Callable[[list[Q]], Awaitable[list[A]]], when_full: A) -> None:
        self._send = send
        self._when_full = when_full
        self._waiting: dict[asyncio.Future[A], Q] = {}
        self._out: set[asyncio.Task[None]] = set()

    def join(self, asked: Q) -> asyncio.Future[A]:
        answer: asyncio.Future[A] = asyncio.Future()
        if len(self._waiting) >= _MOST_TOGETHER:
            answer.set_result(self._when_full)
            return answer
        if not self._waiting:
            task = asyncio.create_task(self._gather_and_send(self._out.copy()))
            self._out.add(task)
            task.add_done_callback(self._out.discard)
        self._waiting[answer] = asked
        return answer

    async def _gather_and_send(self, out: set[asyncio.Task[None]]) -> None:
        if out:
            # Moves gather while a batch is out, but one slow batch does not hold up the next.
            patience = _LONGEST_WAIT_SECONDS if len(out) < _MOST_OUT else None
            await asyncio.wait(out, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        batch, self._waiting = self._waiting, {}
        try:
            outcomes = await self._send(list(batch.values()))
        except Exception as error:
            for answer in filterfalse(asyncio.Future.done, batch):
                answer.set_exception(error)
        else:
            for answer, outcome in zip(batch, outcomes, strict=True):
                if not answer.done():
                    answer.set_result(outcome)
