"""Bodies in and replies out, in the terms of ASGI."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from typing import Any

from starlette.types import Receive, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from grapple_fsm.errors import GrappleError
from grapple_fsm.service.gate import Headers
from grapple_fsm.service.problems import Denied
from grapple_fsm.service.routing import Reply
from grapple_fsm.service.settings import BODY_SECONDS, MAX_HEADERS
from grapple_fsm.service.threads import Threads
from grapple_fsm.service.watcher import End, Watcher

FAREWELL_SECONDS = 1

_EVENT_STREAM = {b"content-type": b"text/event-stream", b"x-accel-buffering": b"no"}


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


async def read_body(receive: Receive, headers: Headers, limit: int) -> bytes:
    size, chunks = 0, []
    declared = int(headers.get(b"content-length", 0))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while max(size, declared) <= limit:
                message = await receive()
                if message["type"] != "http.request":
                    raise Denied(400, "The connection closed before the body ended.")
                chunks.append(message["body"])
                size += len(chunks[-1])
                if size <= limit and not message["more_body"]:
                    return b"".join(chunks)
    except TimeoutError:
        raise Denied(408, f"The body did not arrive within {BODY_SECONDS} seconds.") from None
    raise Denied(413, f"The body is larger than this route's limit of {limit:,} bytes.")


def headers_of(reply: Reply, common: Headers) -> list[tuple[bytes, bytes]]:
    headers = common | {name.encode(): value.encode() for name, value in reply.headers.items()}
    if reply.status != 204:
        headers[b"content-type"] = reply.media_type.encode()
        if isinstance(reply.body, bytes):
            headers[b"content-length"] = b"%d" % len(reply.body)
    return list(headers.items())


async def send_chunks(send: Send, chunks: Iterator[bytes], threads: Threads) -> None:
    """If the store fails, the reply is left unfinished, so nobody takes it for the whole."""
    with suppress(GrappleError):
        while chunk := await threads.run(next, chunks, b""):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})


async def send_events(watcher: Watcher, common: Headers, receive: Receive, send: Send) -> None:
    async def pump() -> None:
        async for batch in watcher.batches():
            # An imported record may have line breaks between its tokens.
            events = [
                b"id: %d\ndata: %b\n\n" % (each.moment.n, each.data.replace(b"\r", b" "))
                for each in batch
            ]
            body = b"".join(events) or b": still here\n\n"
            await send({"type": "http.response.body", "body": body, "more_body": True})

    async def listen() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    headers = list((common | _EVENT_STREAM).items())
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    if end := await until_ended(watcher, pump(), listen()):
        code, reason = end.value
        farewell = f": {code} {reason}\n\n".encode()
        await send_if_heard(send, {"type": "http.response.body", "body": farewell})


async def until_ended(watcher: Watcher, *jobs: Coroutine[Any, Any, None]) -> End | None:
    """Run a feed's jobs until the server ends it, or until one stops because the client left."""
    tasks = [asyncio.create_task(job) for job in jobs]
    endings: list[asyncio.Future[Any]] = [watcher.ended, *tasks]
    try:
        done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for each in done:
        with suppress(OSError):
            each.result()
    return watcher.ended.result() if watcher.ended.done() else None


async def send_if_heard(send: Send, message: dict[str, Any]) -> None:
    """A client that has stopped reading is not waited for."""
    with suppress(TimeoutError, OSError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            await send(message)
