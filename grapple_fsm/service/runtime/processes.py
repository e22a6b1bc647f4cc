"""Long work, in other processes. In a thread it would hold the interpreter and starve moves."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache
from logging.config import dictConfig
from threading import Thread
from typing import Any, TypeVar

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.logs import LOGGING
from grapple_fsm.service.settings import Settings

PROCESSES = 2
MAX_WAITING = 100
_NICENESS = 5

T = TypeVar("T")


class Processes:
    """They start when they are first needed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """`work` is given that process's own `Backend` before the arguments."""
        if self._waiting >= MAX_WAITING:
            raise Denied(429, f"{MAX_WAITING} long requests are waiting already. Try again soon.")
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(PROCESSES, spawn, _start)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(_do, self._settings, work, *arguments))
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


def _do(settings: Settings, work: Callable[..., T], *arguments: Any) -> T:
    return work(_backend(settings), *arguments)
