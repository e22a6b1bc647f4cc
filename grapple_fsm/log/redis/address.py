"""What a Redis URL says about how to connect."""

import re
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import parse_qs, unquote, urlsplit

from redis.connection import Connection, parse_url
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from grapple_fsm.errors import BadInput, StoreUnreachable
from grapple_fsm.log.store import PATIENCE_SECONDS, StoreUnfit

Place = tuple[str, int]

_URL = re.compile(r"(\w+)\+?(\w*)://([^/?#]*@)?([^/?#]*)([^?#]*)\??([^#]*)")
_OPTIONS = re.compile(r"db|username|password|client_name|socket_(connect_)?timeout|ssl_\w+")
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
_FORMS = {
    "standalone": "redis://[user:password@]host[:port][/db] or unix:///path",
    "cluster": "redis+cluster://[user:password@]host[:port][,host[:port]]",
    "sentinel": "redis+sentinel://[user:password@]host[:port][,host[:port]]/service[/db]",
}


@dataclass(frozen=True)
class Address:
    # The URL without its passwords.
    shown: str
    # redis, rediss or unix.
    transport: str
    # As Redis names it: standalone, cluster or sentinel.
    mode: str
    places: list[Place]
    # The name by which Sentinel knows the primary.
    service: str
    # For redis-py: those of a connection that carries data, and of one to a Sentinel.
    options: dict[str, Any] = field(repr=False)
    sentinel_options: dict[str, Any] = field(repr=False)

    @classmethod
    def parse(cls, url: str, shown: str) -> Self:
        mode = url.partition("://")[0].lower().partition("+")[2] or "standalone"
        # Errors from parsing can quote a password, so none of their text is passed on.
        try:
            address = cls(shown, *_parts(url, mode))
        except (ValueError, TypeError, RedisError):
            more = f"{', '.join(_SENTINEL_OPTIONS)}, " if mode == "sentinel" else ""
            raise BadInput(
                f"The Redis URL cannot be read. Write {_FORMS[mode]}, percent-encode the password, "
                f"and use only the options db, username, password, {more}client_name, "
                "socket_timeout, socket_connect_timeout and, with rediss, ssl_*."
            ) from None
        if mode == "cluster" and address.options.pop("db", 0):
            raise BadInput("Redis Cluster has only database 0. Leave the number out of the URL.")
        return address

    def unreachable(self, why: object) -> StoreUnreachable:
        text = " ".join(str(why).split()).rstrip(".")
        # A server's error can quote the command that it was sent.
        if isinstance(why, ResponseError) and (password := self.options.get("password")):
            text = text.replace(password, "***").partition(", with args")[0]
        kind = StoreUnfit if isinstance(why, AuthenticationError) else StoreUnreachable
        return kind(f"Cannot use the Redis store {self.shown}: {text}.")

    def unfit(self, why: str) -> StoreUnfit:
        return StoreUnfit(*self.unreachable(why).args)


def with_places(url: str, places: list[Place]) -> str:
    """A URL that has been parsed, with these in place of its hosts."""
    hosts = ",".join(
        f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in places
    )
    return _URL.sub(lambda match: url[: match.start(4)] + hosts + url[match.end(4) :], url)


def _parts(url: str, mode: str) -> tuple[str, str, list[Place], str, Any, Any]:
    if not (match := _URL.fullmatch(url)):
        raise ValueError
    transport, _, login, hosts, path, query = match.groups("")
    transport, service = transport.lower(), ""
    names = set(parse_qs(query, keep_blank_values=True))
    if mode == "sentinel":
        service, slash, database = path.removeprefix("/").partition("/")
        path, names = slash + database, names.difference(_SENTINEL_OPTIONS)
    if transport == "unix":
        places, is_sound = [], bool(path) and not hosts
    else:
        places = [_place(each, 26379 if service else 6379) for each in hosts.split(",")]
        is_sound = bool(re.fullmatch(r"/?[0-9]*/?", path))
    is_sound &= bool(service) == (mode == "sentinel") and (len(places) < 2 or mode != "standalone")
    if not is_sound or not all(map(_OPTIONS.fullmatch, names)):
        raise ValueError
    options = _options(f"{transport}://{login}{path}?{query}")
    return transport, mode, places, unquote(service), *options


def _place(written: str, default_port: int) -> Place:
    parts = urlsplit(f"//{written.strip()}")
    host = unquote(parts.hostname or "")
    # Sockets encode the host so, and fail with an error of no use if they cannot.
    if not host.encode("idna"):
        raise ValueError
    return host, parts.port or default_port


def _options(url: str) -> tuple[dict[str, Any], dict[str, Any]]:
    # Version 2 of the protocol gives replies one shape.
    options: dict[str, Any] = {"protocol": 2, "driver_info": None}
    options |= parse_url(url)  # type: ignore[no-untyped-call]
    login = {name.removeprefix("sentinel_"): options.pop(name, None) for name in _SENTINEL_OPTIONS}
    patience = options.setdefault("socket_timeout", PATIENCE_SECONDS)
    waits = (patience, options.setdefault("socket_connect_timeout", patience))
    if not all(0 < seconds <= 3600 for seconds in waits):
        raise ValueError
    # It connects to nothing yet, but refuses an option that it does not know.
    options.pop("connection_class", Connection)(**options)
    # A silent Sentinel must leave time to ask the next.
    haste = {"socket_timeout": patience / 4, "socket_connect_timeout": waits[1] / 4}
    return options, options | login | haste | {"db": 0, "ssl": url.startswith("rediss")}
