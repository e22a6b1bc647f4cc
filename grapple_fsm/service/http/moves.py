"""The way of a move. A small, plain one goes from the client to Redis on the event loop."""

import asyncio
from time import thread_time

from grapple_fsm.errors import GrappleError
from grapple_fsm.service.http.call import Call, Request
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.routes import MOVE
from grapple_fsm.service.http.routes.moves import accepted_reply
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.batches import Batches
from grapple_fsm.service.runtime.jobs import Asker
from grapple_fsm.service.runtime.shares import Budgets
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import KILOBYTE

# A longer move would take long enough to read that it held up the loop.
_SMALL = 4 * KILOBYTE


class Moves:
    def __init__(self, backend: Backend, threads: Threads, batches: Batches) -> None:
        self._backend = backend
        self._threads = threads
        self._batches = batches
        # Only moves that are turned away are charged, so play itself is never slowed.
        self._waste = Budgets()

    async def answer(self, request: Request) -> Reply:
        asker = Asker(request.params["id"], request.caller)
        while pause := self._waste.overdrawn_for(asker):
            await asyncio.sleep(pause)
        call, began = MOVE.call(self._backend, request), thread_time()
        if len(call.body) <= _SMALL and call.admit_as_last_seen() and not call.query.dry_run:
            if not (proposed := call.history.propose(call.submission)):
                self._waste.charge(asker, thread_time() - began)
            elif await self._batches.append(call.history, *proposed):
                return accepted_reply(call, proposed[1])
        return await self._threads.run(asker.encounter, self._alone, asker, call)

    def _alone(self, asker: Asker, call: Call) -> Reply:
        began = thread_time()
        try:
            return MOVE.answer(call)
        except GrappleError:
            self._waste.charge(asker, thread_time() - began)
            raise
