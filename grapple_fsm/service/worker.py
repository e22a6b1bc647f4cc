"""All that one worker process holds while it serves."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from time import perf_counter

from grapple_fsm.errors import GrappleError, StoreUnreachable
from grapple_fsm.service import metrics
from grapple_fsm.service.backend import Backend
from grapple_fsm.service.batches import Batches
from grapple_fsm.service.call import Call
from grapple_fsm.service.feeds import Feeds
from grapple_fsm.service.gate import Gate
from grapple_fsm.service.handling import handled
from grapple_fsm.service.logs import log_outage
from grapple_fsm.service.problems import problem
from grapple_fsm.service.processes import Processes
from grapple_fsm.service.routes import MOVE, NEED_NO_STORE
from grapple_fsm.service.routing import Reply, Request, Route
from grapple_fsm.service.settings import MAX_BODY, Settings
from grapple_fsm.service.threads import Threads
from grapple_fsm.service.updates import Subscription

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5


class Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.gate = Gate(settings)
        self.threads = Threads()
        # Moves never queue behind reads, such as the backlogs of a crowd that reconnects.
        self._move_threads = Threads()
        self._storeless_threads = Threads(2)
        self.feeds = Feeds(settings, self.threads)
        self._backend = Backend(settings)
        self._batches = Batches(self._backend, self._move_threads)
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
        call, threads = Call(self._backend, route, request), self._threads_for(route)
        is_long = route.heavy or len(request.body) > MAX_BODY
        try:
            # Before a long request joins the queue, its token is checked here.
            reply = (route is MOVE and await self._batches.join(call)) or await threads.run(
                handled, call, is_long
            )
            if is_long and reply.status == 200:
                reply = await self._processes.run(route, request)
            if isinstance(reply.body, Subscription):
                self.feeds.check_room(reply.body)
        except GrappleError as error:
            return problem(error)
        if reply.status == 503:
            threads.give_up_on_overdue()
        elif reply.update or (route.access in ("gm", "owner") and route.method != "GET"):
            self.feeds.changed(request.params["id"], reply.update)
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

    def _threads_for(self, route: Route) -> Threads:
        if route.access == "move":
            return self._move_threads
        return self._storeless_threads if route.handler in NEED_NO_STORE else self.threads

    async def _meet_store(self, stack: ExitStack) -> None:
        """Once the store answers, say how it could lose moves and listen for other workers."""
        while True:
            try:
                warnings = await self.threads.run(lambda: self._backend.store.warnings())
                break
            except StoreUnreachable as error:
                log_outage(error)
                await asyncio.sleep(_RETRY_SECONDS)
        for warning in warnings:
            logger.warning(warning)
        await asyncio.to_thread(stack.enter_context, self._backend.store.watching(self.feeds.wake))
