"""A client for `grapple serve` that retries moves and resumes feeds."""

import random
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Self
from urllib.parse import quote

import httpx
import msgspec

from grapple_fsm import errors
from grapple_fsm.errors import NotAllowed

__all__ = ["Client", "NotAllowed", "Seat", "ServerUnreachable"]

Json = dict[str, Any]

_PASSING = (408, 429, 502, 503, 504)
# How a feed ends when resuming it would not help, though the server would take the request.
_DAMAGED = b": 4500 "
# A feed that is quiet for three heartbeats has died.
_FEED_TIMEOUT = httpx.Timeout(10, read=45)


class ServerUnreachable(errors.StoreUnreachable):
    """No answer came in time. A move may have landed; repeating it by number is safe."""


class Client:
    """Give the URL of each server on one store.

    A request has failed after `timeout` silent seconds, and is retried for `patience` seconds.
    """

    def __init__(
        self,
        url: str,
        *others: str,
        key: str | None = None,
        patience: float = 60,
        timeout: float = 30,
    ) -> None:
        self._urls = [_server_url(each) for each in (url, *others)]
        self._url = self._urls[0]
        self._key = key
        self._patience = patience
        self._http = httpx.Client(timeout=timeout, limits=httpx.Limits(max_connections=None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def create(self, fight: Mapping[str, Any]) -> Json:
        """Open an encounter, exactly once. Raises `AlreadyExists` if its `id` is taken."""
        once = {"Idempotency-Key": secrets.token_hex(32)}
        return self._request("POST", "/encounters", _bearer(self._key) | once, fight)

    def seat(self, encounter: str, token: str) -> "Seat":
        return Seat(self, f"/encounters/{quote(encounter, safe='')}", token)

    def _request(
        self, method: str, path: str, headers: dict[str, str], body: Any = None, **query: Any
    ) -> Json:
        params = {name: value for name, value in query.items() if value is not None}
        outage = _Outage(self)
        while True:
            url = self._url
            try:
                reply = self._http.request(
                    method, url + path, json=body, params=params, headers=headers
                )
                answer: Json = _checked(reply).json()
                return answer
            except (httpx.TransportError, ServerUnreachable) as failure:
                outage.wait(url, failure)

    def _events(self, path: str, token: str, after: int) -> Iterator[Json]:
        outage = _Outage(self)
        while True:
            url, headers = self._url, {**_bearer(token), "Last-Event-ID": str(after)}
            try:
                with self._http.stream(
                    "GET", url + path, headers=headers, timeout=_FEED_TIMEOUT
                ) as reply:
                    _checked(reply)
                    outage.end()
                    for message in _messages(reply):
                        after = message["n"]
                        yield message
                    raise ServerUnreachable("The feed ended.")
            except (httpx.TransportError, ServerUnreachable) as failure:
                outage.wait(url, failure)


class Seat:
    """One token's view of one encounter. Replies are the server's JSON, and errors are raised."""

    def __init__(self, client: Client, path: str, token: str) -> None:
        self._client = client
        self._path = path
        self._token = token

    def show(self, at: int | None = None) -> Json:
        return self._request("GET", "", at=at)

    def legal_moves(self, fighter: str | None = None) -> Json:
        return self._request("GET", "/legal-moves", fighter=fighter)

    def advice(self, fighter: str | None = None) -> Json:
        """`moves` are best first, and each `move` is ready to send as number `n` + 1."""
        return self._request("GET", "/advice", fighter=fighter)

    def move(self, n: int, move: Mapping[str, Any], *, dry_run: bool = False) -> Json:
        """Make move number `n`, exactly once. Raises `Refused` or `Conflict`."""
        return self._request("PUT", f"/moves/{n}", move, dry_run=dry_run or None)

    def follow(self, after: int = -1, *, head: str | None = None) -> Iterator[Json]:
        """Each record after number `after`, once and in order, up to and including the close.

        Raises `Conflict` or `DamagedLog` if the store has lost records that were already given.
        `head` is that of record `after`, so that a program which restarts is told so too.
        """
        now = self.show()
        if after == now["n"] and head not in (None, now["head"]):
            raise errors.Conflict(now["n"], now["head"])
        if after == now["n"] and now["closed"]:
            return
        for message in self._client._events(f"{self._path}/feed", self._token, after):
            if head not in (None, message["record"].get("prev")):
                raise errors.DamagedLog(message["n"] - 1, "it is not the record that was sent")
            head = message["head"]
            yield message
            if message["ruling"]["do"] == "close":
                return

    def close(self) -> Json:
        """End the encounter, and reveal the secret of its fair dice."""
        return self._request("POST", "/close", {})

    def audit(self, receipt: str | None = None) -> Json:
        return self._request("GET", "/audit", receipt=receipt)

    def _request(self, method: str, path: str, body: Any = None, **query: Any) -> Json:
        return self._client._request(method, self._path + path, _bearer(self._token), body, **query)


class _Outage:
    """A run of failures."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.end()

    def end(self) -> None:
        self._began: float | None = None
        self._pause = 0.02

    def wait(self, url: str, failure: Exception) -> None:
        """Pause and turn to the next server, or raise once patience has run out."""
        client, now = self._client, time.monotonic()
        self._began = self._began or now
        if now - self._began >= client._patience:
            raise ServerUnreachable(f"No answer from {url}: {failure}") from failure
        client._url = client._urls[(client._urls.index(url) + 1) % len(client._urls)]
        time.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(2 * self._pause, 1)


def _server_url(text: str) -> str:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            return str(url).rstrip("/")
    raise errors.BadInput("A server's URL is http://host:port, or the same with https.")


def _bearer(token: str | None) -> dict[str, str]:
    token = (token or "").strip()
    if not (token.isascii() and token.isprintable()):
        raise errors.BadInput("A token or a key is one line of ASCII.")
    return {"Authorization": f"Bearer {token}"} if token else {}


def _messages(reply: httpx.Response) -> Iterator[Json]:
    # `iter_lines` would also split at the Unicode line breaks that a text may hold.
    partial = b""
    for chunk in reply.iter_bytes():
        *lines, partial = (partial + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                yield msgspec.json.decode(line[5:])
            elif line.startswith(_DAMAGED):
                raise errors.GrappleError(line.removeprefix(_DAMAGED).decode())


def _checked(reply: httpx.Response) -> httpx.Response:
    if reply.is_success:
        return reply
    reply.read()
    is_ours = reply.headers.get("content-type") == "application/problem+json"
    raise _error(reply.status_code, reply.json() if is_ours else {})


def _error(status: int, said: Json) -> errors.GrappleError:
    detail = said.get("detail", f"The server answered {status}.")
    if "rule" in said:
        needs = [errors.NeededRoll(**each) for each in said.get("needs", ())]
        return errors.Refused(said["rule"], detail, needs)
    if "head" in said:
        return errors.Conflict(said["n"], said["head"])
    if status in _PASSING:
        return ServerUnreachable(detail)
    if status in (401, 403):
        return NotAllowed(detail)
    if status >= 500:
        return errors.GrappleError(detail)
    kind = {404: errors.NotFound, 409: errors.AlreadyExists}.get(status, errors.BadInput)
    return kind(*([errors.Problem(**each) for each in said.get("errors", ())] or [detail]))
