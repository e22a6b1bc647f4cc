"""Binding the port and running the workers."""

import asyncio
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from tempfile import TemporaryDirectory
from types import FrameType

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.supervisors import Multiprocess

from grapple_fsm.engine.registry import installed
from grapple_fsm.errors import BadInput, StoreUnreachable
from grapple_fsm.log.store import StoreUnfit
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.schema import record_decoder
from grapple_fsm.service.connections import BoundedHttp
from grapple_fsm.service.http.app import application
from grapple_fsm.service.http.gate import is_loopback
from grapple_fsm.service.http.worker import Worker
from grapple_fsm.service.runtime.logs import LOGGING
from grapple_fsm.service.runtime.metrics import SHARED_FOLDER
from grapple_fsm.service.runtime.processes import end_with_parent
from grapple_fsm.service.settings import MAX_BODY, Settings

SHUTDOWN_SECONDS = 10
# Longer than the idle time of common proxies, so that it is they who close a connection.
_KEEP_ALIVE_SECONDS = 75
_UNREAD_SECONDS = 60
_OPEN_FILES = 65_536
_BACKLOG = 4096
# With Python's own 700, the objects of moves in flight are walked again and again.
_YOUNG_OBJECTS = 20_000


def listening(settings: Settings) -> socket.socket:
    """Check the settings and take the port. Raises `BadInput`."""
    _check(settings)
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        place = (settings.host, settings.port)
        listener = socket.create_server(place, family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadInput(
            f"Cannot listen on {settings.host} port {settings.port}: {cause}. "
            "Choose another --host or --port."
        ) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise a dropped client that never reads again would keep its connection for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_SECONDS * 1000)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(settings: Settings, listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    _allow_many_connections()
    config = uvicorn.Config(
        _Standalone(settings),
        http=BoundedHttp,
        interface="asgi3",
        lifespan="on",
        workers=settings.workers,
        backlog=_BACKLOG,
        log_config=LOGGING,
        access_log=False,
        server_header=False,
        ws_max_size=MAX_BODY,
        ws_per_message_deflate=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
    )
    if settings.workers == 1:
        # Uvicorn raises the signal again once it has stopped, but this is a clean exit.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        uvicorn.Server(config).run([listener])
        return
    with TemporaryDirectory(prefix="grapple-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        Multiprocess(config, [listener]).run()


class _Standalone:
    """The application, in a process that it has to itself."""

    _app: ASGIApp

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await self._app(scope, receive, send)
            return
        await receive()
        end_with_parent()
        for rules in installed():
            record_decoder(rules)
        # What is loaded by now lives for ever, so collections need not look at it.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        worker = Worker(self._settings)
        self._app = application(worker)
        _on_stop(worker.feeds.close)
        async with worker.running():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})


def _on_stop(end_feeds: Callable[[], None]) -> None:
    """Uvicorn tells an application of shutdown only after its replies end, and no feed does."""
    loop, uvicorns = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(end_feeds)
        if callable(uvicorns):
            uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _check(settings: Settings) -> None:
    if not settings.key and not is_loopback(settings.host):
        raise BadInput(
            f"Others could reach {settings.host or 'every address'}, so the server needs a key. "
            "Set GRAPPLE_KEY or --key."
        )
    if settings.key and not all("!" <= character <= "~" for character in settings.key):
        raise BadInput("The key travels in a header, so it must be ASCII with no spaces.")
    for origin in settings.allow_origins:
        scheme, _, host = origin.rstrip("/").partition("://")
        if origin != "*" and not (scheme and host and "/" not in host):
            raise BadInput(f"{origin!r} is not an origin, such as https://table.example.")
    # A store that is only away is waited for. A URL that can never work is not.
    try:
        with closing(open_store(settings.store, wait_for=settings.wait_for)) as store:
            store.ping()
    except StoreUnfit:
        raise
    except StoreUnreachable:
        pass


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
