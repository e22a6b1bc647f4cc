"""Long work, in other processes. In a thread it would hold the interpreter and starve moves."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache
from logging.config import dictConfig
from threading import Thread

from grapple_fsm.service.backend import Backend
from grapple_fsm.service.call import Call
from grapple_fsm.service.handling import handled
from grapple_fsm.service.logs import LOGGING
from grapple_fsm.service.problems import Denied
from grapple_fsm.service.routes import ROUTES
from grapple_fsm.service.routing import Reply, Request, Route
from grapple_fsm.service.settings import Settings

PROCESSES = 2
MAX_WAITING = 100
_NICENESS = 5


class Processes:
    """They start when they are first needed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, route: Route, request: Request) -> Reply:
        if self._waiting >= MAX_WAITING:
            raise Denied(429, f"{MAX_WAITING} long requests are waiting already. Try again soon.")
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(PROCESSES, spawn, _start)
        self._waiting += 1
        try:
            job = pool.submit(_handle, self._settings, ROUTES.index(route), request)
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Denied(503, "The process that had this request ended. Send it again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        for process in multiprocessing.active_children():
            process.kill()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def end_with_parent() -> None:
    """A child must not outlive a parent that was killed, least of all while it holds the port."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, name="grapple-parent", daemon=True).start()


def _start() -> None:
    # Ctrl-C reaches the whole group, and it is for the worker to stop this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    dictConfig(LOGGING)
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


_backend = cache(Backend)


def _handle(settings: Settings, route: int, request: Request) -> Reply:
    return handled(Call(_backend(settings), ROUTES[route], request))
