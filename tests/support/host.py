"""Another program that has mounted the server, under uvicorn in a thread of this process."""

import socket
from contextlib import contextmanager
from threading import Thread
from types import SimpleNamespace

import uvicorn
from starlette.applications import Starlette

from tests.support.redis_servers import wait_until


def mounted(app, prefix="/games/grapple", framework=Starlette):
    host = framework()
    host.mount(prefix, app)
    return running(host, prefix)


@contextmanager
def running(host, prefix="", **options):
    """Yields something with a `url`, like a `Server`."""
    server = uvicorn.Server(
        uvicorn.Config(host, log_config=None, timeout_graceful_shutdown=1, **options)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}{prefix}", port=port)
        finally:
            server.should_exit = True
            thread.join()
