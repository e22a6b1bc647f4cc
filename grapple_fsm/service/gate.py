"""What every request passes before it is routed: its origin, its host and its sender's rate."""

from collections import Counter
from functools import lru_cache
from ipaddress import ip_address
from time import monotonic

from grapple_fsm.service.problems import Denied
from grapple_fsm.service.settings import Settings

Headers = dict[bytes, bytes]

SECURITY_HEADERS: Headers = {
    b"cache-control": b"no-store",
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'",
    b"cross-origin-opener-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"referrer-policy": b"no-referrer",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
}
PREFLIGHT_HEADERS = {
    "access-control-allow-methods": "GET, POST, PUT, DELETE",
    "access-control-allow-headers": "Authorization, Content-Type, Last-Event-ID",
    "access-control-max-age": "600",
}


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._origins = {each.lower().rstrip("/").encode() for each in settings.allow_origins}
        self._second = 0
        self._requests: Counter[str] = Counter()

    def check(self, headers: Headers, address: str) -> None:
        host, origin = headers.get(b"host", b"").lower(), headers.get(b"origin")
        # A page can point a name of its own at 127.0.0.1, and then counts as the same origin.
        if host and not self._settings.key and not _names_loopback(host):
            raise Denied(403, "With no key, this server answers only to localhost. Set --key.")
        if origin and origin.lower().partition(b"://")[2] != host and not self._allows(origin):
            raise Denied(403, "Pages from this origin are not allowed. See --allow-origin.")
        self.count(address)

    def count(self, address: str) -> None:
        if (second := int(monotonic())) != self._second:
            self._second = second
            self._requests.clear()
        self._requests[address] += 1
        if self._requests[address] > (most := self._settings.max_rate):
            raise Denied(429, f"One address may send {most} requests a second.")

    def reply_headers(self, headers: Headers) -> Headers:
        origin = headers.get(b"origin")
        if not (origin and self._allows(origin)):
            return SECURITY_HEADERS
        return SECURITY_HEADERS | {
            b"access-control-allow-origin": origin,
            b"access-control-expose-headers": b"Retry-After, Content-Disposition",
            b"vary": b"Origin",
        }

    def _allows(self, origin: bytes) -> bool:
        return origin.lower() in self._origins or b"*" in self._origins


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def bearer_token(headers: Headers) -> str | None:
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    return token.strip().decode("latin-1") if scheme.lower() == b"bearer" else None


@lru_cache(maxsize=16)
def _names_loopback(host: bytes) -> bool:
    name = host[1:].partition(b"]")[0] if host.startswith(b"[") else host.partition(b":")[0]
    return is_loopback(name.decode("latin-1"))
