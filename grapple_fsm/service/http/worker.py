"""All that one worker process holds while it serves."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from time import perf_counter

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.service.feeds.hub import Feeds
from grapple_fsm.service.feeds.updates import Subscription
from grapple_fsm.service.http.call import Call, Request
from grapple_fsm.service.http.gate import Gate
from grapple_fsm.service.http.problems import problem
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes import MOVE, NEED_NO_STORE, ROUTES
from grapple_fsm.service.http.routes.moves import accepted_reply
from grapple_fsm.service.runtime import metrics
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.batches import Batches
from grapple_fsm.service.runtime.logs import log_outage
from grapple_fsm.service.runtime.processes import Processes
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import KILOBYTE, MAX_BODY, Settings

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
# A longer move would take long enough to read that it held up the loop.
_SMALL_MOVE = 4 * KILOBYTE


class Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.gate = Gate(settings)
        self.threads = Threads()
        # Moves never queue behind reads, such as the backlogs of a crowd that reconnects.
        self._move_threads = Threads()
        self._storeless_threads = Threads()
        self.feeds = Feeds(settings, self.threads)
        self._backend = Backend(settings)
        self._batches = Batches(self._move_threads)
        self._processes = Processes(settings)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with ExitStack() as stack:
            stack.callback(self._backend.close)
            stack.callback(self._processes.close)
            for chore in (self._meet_store(stack), self.feeds.poll(), self.feeds.beat()):
                stack.callback(asyncio.create_task(chore).cancel)
            logger.info("worker started")
            yield
        logger.info("worker stopped")

    async def answer(self, route: Route, request: Request) -> Reply:
        call, encounter = route.call(self._backend, request), request.params.get("id", "")
        threads = self._storeless_threads if route.handler in NEED_NO_STORE else self.threads
        if route.heavy or len(request.body) > MAX_BODY:
            # Only a caller who is let in may join the queue.
            await threads.run(encounter, route.admit, call)
            reply = await self._processes.run(_answer, ROUTES.index(route), request)
        elif route is MOVE:
            reply = await self._move(call)
        else:
            reply = await threads.run(encounter, route.answer, call)
        if isinstance(reply.body, Subscription):
            self.feeds.check_room(reply.body)
        elif reply.update or (route.access in ("gm", "owner") and route.method != "GET"):
            self.feeds.changed(encounter, reply.update)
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

    async def _move(self, call: Call) -> Reply:
        is_plain = not call.request.query and len(call.body) <= _SMALL_MOVE
        is_known = is_plain and call.admit_as_last_seen()
        if is_known and (accepted := await self._batches.submit(call.history, call.submission)):
            return accepted_reply(call.history, accepted)
        return await self._move_threads.run(call.params["id"], MOVE.answer, call)

    async def _meet_store(self, stack: ExitStack) -> None:
        """Once the store answers, say how it could lose moves and listen for other workers."""
        while True:
            try:
                warnings = await self.threads.run(None, lambda: self._backend.store.warnings())
                break
            except StoreUnreachable as error:
                log_outage(error)
                await asyncio.sleep(_RETRY_SECONDS)
        for warning in warnings:
            logger.warning(warning)
        await asyncio.to_thread(stack.enter_context, self._backend.store.watching(self.feeds.wake))


def _answer(backend: Backend, index: int, request: Request) -> Reply:
    """In another process, from which only a reply can come back."""
    route = ROUTES[index]
    try:
        return route.answer(route.call(backend, request))
    except Exception as error:
        return problem(error, encounter=request.params.get("id"), route=route.path)
