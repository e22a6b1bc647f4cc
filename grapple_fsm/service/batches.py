"""Moves that arrive together share one round trip to the store, and one wait for its disk.

Only the plain case is settled here: a fighter's next move in an encounter that this worker has in
memory, which the rules accept and the store takes. Any other goes on alone, to the route's handler.
"""

import asyncio
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from grapple_fsm.errors import GrappleError, StoreUnreachable
from grapple_fsm.log.store import Append
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.service.backend import Backend
from grapple_fsm.service.call import Call
from grapple_fsm.service.logs import log_outage
from grapple_fsm.service.problems import problem
from grapple_fsm.service.routes.moves import stored_reply
from grapple_fsm.service.routing import Reply
from grapple_fsm.service.settings import KILOBYTE
from grapple_fsm.service.threads import Threads

# A longer move would take long enough to read that it held up the rest.
_LONGEST = 4 * KILOBYTE
_MOST_TOGETHER = 100
_LONGEST_WAIT_SECONDS = 0.02
# Each takes a thread, and a silent server must not take them all.
_MOST_OUT = 4


class _Proposal(NamedTuple):
    stored: LiveHistory
    append: Append
    accepted: Accepted


class Batches:
    """Each server of a cluster has a lane, so that its trouble holds up only its own moves."""

    def __init__(self, backend: Backend, threads: Threads) -> None:
        self._backend = backend
        self._lanes: dict[Hashable, _Lane] = defaultdict(partial(_Lane, backend, threads))

    async def join(self, call: Call) -> Reply | None:
        """The move's reply, or None if it must go on alone."""
        stored = self._backend.as_last_seen(call.params["id"])
        if stored is None or call.request.query or len(call.body) > _LONGEST:
            return None
        return await self._lanes[stored.store.lane(stored.id)].join(call)


class _Lane:
    _timer: asyncio.Handle

    def __init__(self, backend: Backend, threads: Threads) -> None:
        self._backend = backend
        self._threads = threads
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Call, asyncio.Future[Reply | None]]] = []
        self._out = 0

    async def join(self, call: Call) -> Reply | None:
        if len(self._waiting) >= _MOST_TOGETHER:
            return None
        if not self._waiting and self._out < _MOST_OUT:
            # Moves gather while a batch is out, but one slow batch does not hold up the next.
            wait = _LONGEST_WAIT_SECONDS if self._out else 0
            self._timer = self._loop.call_later(wait, self._start)
        reply: asyncio.Future[Reply | None] = self._loop.create_future()
        self._waiting.append((call, reply))
        return await reply

    def _start(self) -> None:
        self._timer.cancel()
        self._out += 1
        batch, self._waiting = self._waiting, []
        calls, replies = zip(*batch, strict=True)

        def hand_out(done: asyncio.Future[list[Reply | None]]) -> None:
            self._out -= 1
            if self._waiting:
                self._start()
            failure = done.exception()
            for index, reply in enumerate(replies):
                if not reply.done():
                    reply.set_result(_after(failure) if failure else done.result()[index])

        self._threads.run(_settled, self._backend, calls).add_done_callback(hand_out)


def _settled(backend: Backend, calls: tuple[Call, ...]) -> list[Reply | None]:
    proposals = {
        index: proposal for index, call in enumerate(calls) if (proposal := _proposal(call))
    }
    replies: list[Reply | None] = [None] * len(calls)
    appends = [each.append for each in proposals.values()]
    landings = backend.store.append_each(appends) if appends else []
    for (index, (stored, append, accepted)), has_landed in zip(
        proposals.items(), landings, strict=True
    ):
        if has_landed:
            stored.landed(append.after, accepted)
            replies[index] = stored_reply(stored, accepted)
    return replies


def _proposal(call: Call) -> _Proposal | None:
    with suppress(GrappleError):
        if call.admit_as_last_seen():
            stored = call.stored
            if proposed := stored.propose(call.submission):
                head, accepted = proposed
                return _Proposal(stored, Append(stored.id, accepted.entry, head), accepted)
    return None


def _after(failure: BaseException) -> Reply | None:
    """Sending a move again is safe, so after any other fault each finds its own answer."""
    if isinstance(failure, StoreUnreachable):
        log_outage(failure)
        return problem(failure)
    return None
