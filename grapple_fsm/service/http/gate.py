"""What every request passes first: its origin, its host and its sender's rate."""

from collections import Counter
from functools import lru_cache
from ipaddress import ip_address
from time import monotonic

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.settings import Settings


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._origins = {each.lower().rstrip("/") for each in settings.allow_origins}
        self._second = 0
        self._requests: Counter[str] = Counter()

    def with_cors(self, app: ASGIApp) -> ASGIApp:
        if not self._origins:
            return app
        return CORSMiddleware(
            app,
            allow_origins=self._origins,
            allow_methods=("GET", "POST", "PUT", "DELETE"),
            allow_headers=("Authorization", "Idempotency-Key", "Last-Event-ID"),
            expose_headers=("Retry-After", "Content-Disposition"),
            allow_credentials=self._settings.authenticate is not None,
        )

    def check(self, connection: HTTPConnection) -> None:
        host, origin = (connection.headers.get(name, "").lower() for name in ("host", "origin"))
        # A page can point a name of its own at 127.0.0.1, and then counts as the same origin.
        is_bare = not (self._settings.key or self._settings.is_mounted)
        if is_bare and host and not _names_loopback(host):
            raise Denied(403, "With no key, this server answers only to localhost. Set --key.")
        # CORS only hides the reply, and does nothing for a WebSocket.
        if origin and origin.partition("://")[2] != host and not self._origins & {origin, "*"}:
            option = "allow_origins" if self._settings.is_mounted else "--allow-origin"
            raise Denied(403, f"Pages from this origin are not allowed. See {option}.")
        self.count(connection)

    def count(self, connection: HTTPConnection) -> None:
        if (second := int(monotonic())) != self._second:
            self._second = second
            self._requests.clear()
        address = (connection.scope.get("client") or ("",))[0]
        self._requests[address] += 1
        if self._requests[address] > (most := self._settings.max_rate):
            raise Denied(429, f"One address may send {most} requests a second.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@lru_cache(maxsize=16)
def _names_loopback(host: str) -> bool:
    return is_loopback(host[1:].partition("]")[0] if host[0] == "[" else host.partition(":")[0])
