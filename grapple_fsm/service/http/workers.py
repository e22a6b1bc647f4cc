"""An application's workers: one for each event loop that calls it, which is nearly always one."""

import asyncio
import logging
from contextvars import Context
from functools import partial
from threading import Event, Lock, Thread

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.service.http.gate import Gate
from grapple_fsm.service.http.worker import Worker
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.logs import log_outage
from grapple_fsm.service.settings import Settings

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5


class Workers:
    """Each starts with its loop's first request, and ends with that loop."""

    def __init__(self, settings: Settings) -> None:
        self.gate = Gate(settings)
        self._backend = Backend(settings)
        self._running: dict[asyncio.AbstractEventLoop, tuple[Worker, asyncio.Task[None]]] = {}
        self._listener: Thread | None = None
        self._closing = Event()
        self._lock = Lock()

    def current(self) -> Worker:
        loop = asyncio.get_running_loop()
        if loop not in self._running:
            worker = Worker(self._backend, self.gate, self._changed_by)
            # The task outlives this request, so it must not carry the request's context.
            task = loop.create_task(worker.run(), context=Context())
            task.add_done_callback(lambda _: self._running.pop(loop))
            self._running[loop] = worker, task
            with self._lock:
                if self._listener is None:
                    self._listener = Thread(target=self._listen, name="grapple-store", daemon=True)
                    self._listener.start()
        return self._running[loop][0]

    async def stop_current(self) -> None:
        if running := self._running.get(asyncio.get_running_loop()):
            running[1].cancel()
            await asyncio.wait([running[1]])

    def close(self, seconds: float = 0) -> None:
        """Let go of the store, and wait this long for that."""
        self._closing.set()
        if seconds and self._listener:
            self._listener.join(seconds)

    def _changed_by(self, changer: Worker | None, encounter: str, n: int = -1) -> None:
        for worker, _ in list(self._running.values()):
            if worker is not changer:
                worker.feeds.wake(encounter, n)

    def _listen(self) -> None:
        """Once the store answers, say how it could lose moves, and hear of others' changes."""
        while not self._closing.is_set():
            try:
                for warning in self._backend.store.warnings():
                    logger.warning(warning)
                with self._backend.store.watching(partial(self._changed_by, None)):
                    self._closing.wait()
            except StoreUnreachable as error:
                log_outage(error)
                self._closing.wait(_RETRY_SECONDS)
        self._backend.close()
