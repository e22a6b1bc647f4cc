"""What a Redis URL says about how to connect."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from redis.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from grapple_fsm.errors import BadInput, StoreUnreachable
from grapple_fsm.log.store import PATIENCE_SECONDS, StoreUnfit

_OPTIONS = re.compile(r"db|username|password|client_name|socket_(connect_)?timeout|ssl_\w+")


@dataclass(frozen=True)
class Address:
    # The URL without its password.
    shown: str
    is_cluster: bool
    options: dict[str, Any] = field(repr=False)

    @classmethod
    def parse(cls, url: str, shown: str) -> Self:
        scheme, _, rest = url.partition("://")
        plain, cluster, _ = scheme.lower().partition("+cluster")
        # Errors from parsing can quote a password, so none of their text is passed on.
        try:
            address = cls(shown, bool(cluster), _options(f"{plain}://{rest}"))
            address.connection()
        except (ValueError, TypeError, RedisError):
            raise BadInput(
                "The Redis URL cannot be read. Write redis://[user:password@]host[:port][/db] or "
                "unix:///path, percent-encode the password, and use only the options db, "
                "username, password, client_name, socket_timeout, socket_connect_timeout and, "
                "with rediss://, ssl_*."
            ) from None
        if cluster and address.options.get("db"):
            raise BadInput("Redis Cluster has only database 0. Leave the number out of the URL.")
        return address

    def of_node(self, host: str, port: int) -> Self:
        return replace(self, options={**self.options, "host": host, "port": port})

    def connection(self) -> AbstractConnection:
        """One that has not connected yet. Version 2 of the protocol gives replies one shape."""
        options = dict(self.options)
        kind: type[AbstractConnection] = options.pop("connection_class", Connection)
        return kind(**options, protocol=2, driver_info=None)

    def unreachable(self, why: object) -> StoreUnreachable:
        text = " ".join(str(why).split()).rstrip(".")
        # A server's error can quote the command that it was sent.
        if isinstance(why, ResponseError) and (password := self.options.get("password")):
            text = text.replace(password, "***").partition(", with args")[0]
        kind = StoreUnfit if isinstance(why, AuthenticationError) else StoreUnreachable
        return kind(f"Cannot use the Redis store {self.shown}: {text}.")

    def unfit(self, why: str) -> StoreUnfit:
        return StoreUnfit(*self.unreachable(why).args)


def _options(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if parts.scheme == "unix":
        has_place = bool(parts.path) and not parts.hostname
    else:
        has_place = bool(parts.hostname) and bool(re.fullmatch(r"/?[0-9]*/?", parts.path))
    names = parse_qs(parts.query, keep_blank_values=True)
    if not has_place or parts.fragment or not all(map(_OPTIONS.fullmatch, names)):
        raise ValueError
    # Sockets encode the host so, and fail with an error of no use if they cannot.
    (parts.hostname or "").encode("idna")
    options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    patience = options.setdefault("socket_timeout", PATIENCE_SECONDS)
    waits = (patience, options.setdefault("socket_connect_timeout", patience))
    if not all(0 < seconds <= 3600 for seconds in waits):
        raise ValueError
    return options
