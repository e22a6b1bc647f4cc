"""All that serves the requests of one event loop."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from time import perf_counter

from grapple_fsm.service.feeds.hub import Feeds
from grapple_fsm.service.feeds.watcher import Subscription
from grapple_fsm.service.http.call import Request
from grapple_fsm.service.http.gate import Gate
from grapple_fsm.service.http.moves import Moves
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes import MOVE, NEED_NO_STORE, ROUTES
from grapple_fsm.service.runtime import metrics
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.batches import Batches
from grapple_fsm.service.runtime.jobs import Asker, Jobs, Wait
from grapple_fsm.service.runtime.shares import Quota
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import MAX_BODY

logger = logging.getLogger(__name__)

MAX_WAITING = 100
MAX_DOWNLOADS = 32


class Worker:
    """`changed` is told of each encounter that this worker changes."""

    def __init__(
        self, backend: Backend, gate: Gate, changed: Callable[["Worker", str], None]
    ) -> None:
        self.settings = backend.settings
        self.gate = gate
        self._threads = Threads()
        self.downloads = Quota(MAX_DOWNLOADS, "long replies that it has not finished reading")
        self._waiting = Quota(MAX_WAITING, "long requests waiting")
        self._storeless_threads = Threads()
        self._backend = backend
        self._changed = changed
        # Moves never queue behind reads, such as the backlogs of a crowd that reconnects.
        move_threads = Threads()
        self._batches = Batches(backend, move_threads)
        self._moves = Moves(backend, move_threads, self._batches)
        self.jobs = Jobs(backend, self._threads)
        self.feeds = Feeds(self.settings, self._threads, self.jobs, self._batches)

    async def run(self) -> None:
        """Until cancelled."""
        try:
            await asyncio.gather(self.feeds.poll(), self.feeds.beat())
        finally:
            self.jobs.close()
            await self._batches.close()

    async def answer(self, route: Route, request: Request, wait: Wait) -> Reply:
        encounter = request.params.get("id", "")
        asker = Asker(encounter, request.caller)
        job = partial(_answer, _INDEXES[route.method, route.path], request)
        if route.heavy or len(request.body) > MAX_BODY:
            with self._waiting.held(asker):
                # Only a caller who is let in may join the queue.
                await self._threads.run(encounter, route.admit, route.call(self._backend, request))
                reply: Reply = await wait(
                    self.jobs.long(asker, job, is_read=route.access == "read")
                )
        elif route is MOVE:
            return await self.move(request)
        elif route.access == "read" and not route.streams:
            reply = await self.jobs.read(asker, route.path, job, wait)
        else:
            threads = self._storeless_threads if route.handler in NEED_NO_STORE else self._threads
            reply = await threads.run(encounter, job, self._backend)
        if isinstance(reply.body, Subscription):
            self.feeds.check_room(reply.body)
        elif route.access in ("gm", "owner") and route.method != "GET":
            self.feeds.changed(encounter)
            self._changed(self, encounter)
        return reply

    async def move(self, request: Request) -> Reply:
        encounter = request.params["id"]
        reply = await self._moves.answer(request)
        if reply.update:
            self.feeds.changed(encounter, reply.update)
            self._changed(self, encounter)
        return reply

    def report(self, route: Route | None, encounter: str | None, status: int, began: float) -> None:
        """Count and log an answer. Nothing of the URL is kept but the encounter's id."""
        method, path = (route.method, route.path) if route else ("other", "other")
        seconds = perf_counter() - began
        metrics.count_request(method, path, status, seconds)
        if self.settings.access_log:
            # Until the store has vouched for an id, it could be a token in the wrong place.
            encounter = encounter if status < 400 or status in (409, 422) else None
            facts = {"method": method, "route": path, "encounter": encounter, "status": status}
            logger.info("request", extra={**facts, "ms": round(seconds * 1000, 2)})


_INDEXES = {(route.method, route.path): index for index, route in enumerate(ROUTES)}


def _answer(index: int, request: Request, backend: Backend) -> Reply:
    """It may run in another process, to which a route can be sent only as its place."""
    return ROUTES[index].answer(ROUTES[index].call(backend, request))
