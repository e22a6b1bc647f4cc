"""What the application may do to a process that it has to itself."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
from collections.abc import Callable
from threading import Thread
from types import FrameType

from starlette.types import Receive, Scope, Send

from grapple_fsm.engine.registry import installed
from grapple_fsm.log.store import PATIENCE_SECONDS
from grapple_fsm.referee.schema import record_decoder
from grapple_fsm.service.http.app import App
from grapple_fsm.service.settings import Settings
from grapple_fsm.service.standalone.connections import answering

logger = logging.getLogger(__name__)

# With Python's own 700, the objects of moves in flight are walked again and again.
_YOUNG_OBJECTS = 20_000


class Standalone:
    """It is pickled for each worker, so the application is made only when that starts."""

    _app: App

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            with answering(scope):
                await self._app(scope, receive, send)
            return
        Thread(target=_end_with_parent, name="grapple-parent", daemon=True).start()
        for rules in installed():
            record_decoder(rules)
        self._app = App(self._settings)
        # What is loaded by now lives for ever, so collections need not look at it.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        _on_stop(self._app.workers.current().feeds.close)
        logger.info("worker started")
        await self._app(scope, receive, send)
        self._app.workers.close(PATIENCE_SECONDS)
        logger.info("worker stopped")


def _end_with_parent() -> None:
    """A worker must not outlive a parent that was killed, least of all while it holds the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _on_stop(end_feeds: Callable[[], None]) -> None:
    """Uvicorn tells an application of shutdown only after its replies end, and no feed does."""
    loop, uvicorns = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(end_feeds)
        if callable(uvicorns):
            uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
