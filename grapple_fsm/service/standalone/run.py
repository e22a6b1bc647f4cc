"""Binding the port and running the workers."""

import os
import signal
import socket
import sys
from contextlib import closing, suppress
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from grapple_fsm.errors import BadInput
from grapple_fsm.log.urls import open_store
from grapple_fsm.service.http.gate import is_loopback
from grapple_fsm.service.runtime.backend import unless_away
from grapple_fsm.service.runtime.logs import LOGGING
from grapple_fsm.service.runtime.metrics import SHARED_FOLDER
from grapple_fsm.service.settings import MAX_BODY, Settings, check_settings, for_another_process
from grapple_fsm.service.standalone.connections import BoundedHttp
from grapple_fsm.service.standalone.process import Standalone

SHUTDOWN_SECONDS = 10
# Longer than the idle time of common proxies, so that it is they who close a connection.
_KEEP_ALIVE_SECONDS = 75
_UNREAD_SECONDS = 60
_OPEN_FILES = 65_536
_BACKLOG = 4096


def listening(settings: Settings) -> socket.socket:
    """Take the port. Raises `BadInput`."""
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
        Standalone(settings),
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


def checked(settings: Settings) -> Settings:
    """The settings to give each worker. Raises `BadInput` or `StoreUnfit`."""
    if not settings.key and not is_loopback(settings.host):
        raise BadInput(
            f"Others could reach {settings.host or 'every address'}, so the server needs a key. "
            "Set GRAPPLE_KEY or --key."
        )
    check_settings(settings)
    with unless_away(), closing(open_store(settings.store, wait_for=settings.wait_for)) as store:
        store.ping()
        if shared := for_another_process(settings, store):
            return shared
        if settings.workers > 1:
            raise BadInput("Workers cannot share a store in memory. Use one, or another --store.")
    return settings


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
