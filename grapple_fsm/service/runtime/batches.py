"""Moves that arrive together share one round trip to the store, and one wait for its disk."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from grapple_fsm.log.store import Append, Head
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.submission import Submission
from grapple_fsm.service.runtime.threads import Threads

_MOST_TOGETHER = 100
_LONGEST_WAIT_SECONDS = 0.02
# Each takes a thread, and a silent server must not take them all.
_MOST_OUT = 4


class _Proposal(NamedTuple):
    history: LiveHistory
    after: Head
    accepted: Accepted


class Batches:
    """Each server of a cluster has a lane, so that its trouble holds up only its own moves."""

    def __init__(self, threads: Threads) -> None:
        self._lanes: dict[Hashable, _Lane] = defaultdict(lambda: _Lane(threads))

    async def submit(self, history: LiveHistory, sent: Submission) -> Accepted | None:
        """Only the plain case is settled here. After None, `history.settle` has the answer."""
        if proposed := history.propose(sent):
            lane = self._lanes[history.store.lane(history.id)]
            if await lane.join(_Proposal(history, *proposed)):
                return proposed[1]
        return None


class _Lane:
    _next: asyncio.Task[list[bool]]

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._waiting: list[_Proposal] = []
        self._out: set[asyncio.Task[list[bool]]] = set()

    async def join(self, proposal: _Proposal) -> bool:
        if (place := len(self._waiting)) >= _MOST_TOGETHER:
            return False
        if not place:
            self._next = asyncio.create_task(self._send())
        self._waiting.append(proposal)
        return (await asyncio.shield(self._next))[place]

    async def _send(self) -> list[bool]:
        if self._out:
            # Moves gather while a batch is out, but one slow batch does not hold up the next.
            patience = _LONGEST_WAIT_SECONDS if len(self._out) < _MOST_OUT else None
            await asyncio.wait(self._out, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        batch, self._waiting = self._waiting, []
        self._out.add(self._next)
        self._next.add_done_callback(self._out.discard)
        return await self._threads.run(None, _appended, batch)


def _appended(batch: list[_Proposal]) -> list[bool]:
    appends = [Append(history.id, accepted.entry, after) for history, after, accepted in batch]
    landings = batch[0].history.store.append_each(appends)
    for (history, after, accepted), has_landed in zip(batch, landings, strict=True):
        if has_landed:
            history.landed(after, accepted)
    return landings
