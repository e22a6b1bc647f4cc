"""The limits on a connection that uvicorn lacks."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from grapple_fsm.service.settings import BODY_SECONDS, MAX_HEADERS


class BoundedHttp(HttpToolsProtocol):
    """Uvicorn's fast parser would buffer headers of any size for any time, from anyone."""

    # How much has come of a request whose headers are still incomplete.
    _header_bytes: int | None = None
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(BODY_SECONDS, transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lift_deadline()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._header_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        self._lift_deadline()
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._header_bytes is not None:
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADERS:
                self.send_400_response("The headers are too large.")
        # Any data stops uvicorn's own clock, even the rest of a request that it has answered.
        is_between_requests = self.cycle is None or self.cycle.response_complete
        if self._deadline is None and (self._header_bytes is not None or is_between_requests):
            self._deadline = self.loop.call_later(BODY_SECONDS, self.transport.close)

    def _lift_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
