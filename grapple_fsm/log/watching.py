"""The thread that turns a store's changes into wake-ups."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import Wake

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.2

# Yields a list of (encounter, n) once it is listening, then several times a second.
Listen = Callable[[], Iterator[list[tuple[str, int]]]]


@contextmanager
def watch(listen: Listen, wake: Wake) -> Iterator[None]:
    """Listens until closed, starting again whenever the store has been away."""
    tried, closing = Event(), Event()

    def relay() -> None:
        while not closing.is_set():
            try:
                for changes in listen():
                    tried.set()
                    if closing.is_set():
                        return
                    _deliver(changes, wake)
            except StoreUnreachable as error:
                logger.debug("No wake-ups for now. %s", error)
            finally:
                tried.set()
            closing.wait(_RETRY_SECONDS)

    thread = Thread(target=relay, name="grapple-wake-ups", daemon=True)
    thread.start()
    try:
        tried.wait()
        yield
    finally:
        closing.set()
        thread.join()


def _deliver(changes: list[tuple[str, int]], wake: Wake) -> None:
    for encounter, n in changes:
        try:
            wake(encounter, n)
        except Exception:
            logger.exception("A wake-up for %s failed.", encounter)
