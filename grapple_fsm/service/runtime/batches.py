"""Moves that arrive together share one round trip to the store, and one wait for its disk."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from itertools import filterfalse

from grapple_fsm.log.store import Append, Appender, Head
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.threads import Threads

_MOST_TOGETHER = 100
_LONGEST_WAIT_SECONDS = 0.02
# Each takes a connection or a thread, and a silent server must not take them all.
_MOST_OUT = 4


Send = Callable[[list[Append]], Awaitable[list[bool]]]


class Batches:
    """Each server of a cluster has a lane, so that its trouble holds up only its own moves."""

    def __init__(self, backend: Backend, threads: Threads) -> None:
        self._backend = backend
        self._threads = threads
        self._appender: Appender | None = None
        self._lanes: dict[Hashable, _Lane] = defaultdict(lambda: _Lane(self._append_each))

    async def append(self, history: LiveHistory, after: Head, accepted: Accepted) -> bool:
        """Whether what `history.propose` gave is known to have landed."""
        lane = self._lanes[history.store.lane(history.id)]
        if not await lane.join(Append(history.id, accepted.entry, after)):
            return False
        if not history.try_landed(after, accepted):
            await self._threads.run(history.id, history.landed, after, accepted)
        return True

    async def close(self) -> None:
        if self._appender:
            await self._appender.close()

    async def _append_each(self, appends: list[Append]) -> list[bool]:
        store = self._backend.store
        self._appender = self._appender or store.appender()
        if self._appender:
            return await self._appender.append_each(appends)
        return await self._threads.run(None, store.append_each, appends)


class _Lane:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._waiting: dict[asyncio.Future[bool], Append] = {}
        self._out: set[asyncio.Task[None]] = set()

    def join(self, append: Append) -> asyncio.Future[bool]:
        landed: asyncio.Future[bool] = asyncio.Future()
        if len(self._waiting) >= _MOST_TOGETHER:
            landed.set_result(False)
            return landed
        if not self._waiting:
            task = asyncio.create_task(self._gather_and_send(self._out.copy()))
            self._out.add(task)
            task.add_done_callback(self._out.discard)
        self._waiting[landed] = append
        return landed

    async def _gather_and_send(self, out: set[asyncio.Task[None]]) -> None:
        if out:
            # Moves gather while a batch is out, but one slow batch does not hold up the next.
            patience = _LONGEST_WAIT_SECONDS if len(out) < _MOST_OUT else None
            await asyncio.wait(out, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        batch, self._waiting = self._waiting, {}
        try:
            outcomes = await self._send(list(batch.values()))
        except Exception as error:
            for landed in filterfalse(asyncio.Future.done, batch):
                landed.set_exception(error)
        else:
            for landed, outcome in zip(batch, outcomes, strict=True):
                if not landed.done():
                    landed.set_result(outcome)
