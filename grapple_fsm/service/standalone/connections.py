"""Uvicorn would buffer headers of any size for any time, from anyone. This stands before it."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from starlette.types import Scope
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from grapple_fsm.service.settings import BODY_SECONDS, MAX_HEADERS

_KEY = "grapple.connection"
_TOO_LARGE = (
    b"HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n"
    b"The headers are too large."
)


class BoundedHttp(asyncio.Protocol):
    """An upgrade to a WebSocket gives the transport another protocol, and ends this one's part."""

    _transport: asyncio.Transport

    def __init__(self, *, app_state: dict[str, Any], **options: Any) -> None:
        uvicorns: Any = AutoHTTPProtocol
        self._http: asyncio.Protocol = uvicorns(app_state=app_state | {_KEY: self}, **options)
        self._parser = HttpRequestParser(self)
        # How much has come of a request whose headers are still incomplete.
        self._header_bytes: int | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._answering = 0

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._http.connection_made(transport)
        self._set_deadline()

    def data_received(self, data: bytes) -> None:
        # Any data stops uvicorn's own clock, even the rest of a request that it has answered.
        if not self._answering:
            self._set_deadline()
        with suppress(HttpParserError, HttpParserUpgrade):
            self._parser.feed_data(data)
        self._http.data_received(data)
        if self._header_bytes is not None:
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADERS:
                self._transport.write(_TOO_LARGE)
                self._transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self._lift_deadline()
        self._http.connection_lost(error)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def on_message_begin(self) -> None:
        self._header_bytes = 0

    def on_headers_complete(self) -> None:
        self._header_bytes = None

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._lift_deadline()
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1

    def _set_deadline(self) -> None:
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(
                BODY_SECONDS, self._transport.close
            )

    def _lift_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None


def answering(scope: Scope) -> AbstractContextManager[None]:
    """While the application has a request, its own limits apply in place of the deadline."""
    connection: BoundedHttp = scope["state"][_KEY]
    return connection.answering()
