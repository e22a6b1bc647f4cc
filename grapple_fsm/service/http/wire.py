"""Requests in and replies out, in the terms of ASGI."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Send

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.settings import BODY_SECONDS, CHUNK_BYTES

SECURITY_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}

T = TypeVar("T")


async def read_body(request: HTTPConnection, limit: int) -> bytes:
    if not isinstance(request, Request) or request.method not in ("PUT", "POST"):
        return b""
    body = bytearray()
    try:
        if int(request.headers.get("content-length", 0)) <= limit:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        break
                else:
                    return bytes(body)
    except ClientDisconnect:
        raise Denied(400, "The connection closed before the body ended.") from None
    except TimeoutError:
        raise Denied(408, f"The body did not arrive within {BODY_SECONDS} seconds.") from None
    raise Denied(413, f"The body is larger than this route's limit of {limit:,} bytes.")


def response(reply: Reply) -> Response:
    """It has a body and a length only if the reply's is whole."""
    typed = {} if reply.status == 204 else {"content-type": reply.media_type}
    headers = {**SECURITY_HEADERS, **typed, **reply.headers}
    if isinstance(reply.body, bytes):
        return Response(reply.body, reply.status, headers)
    return StreamingResponse((), reply.status, headers)


async def send_start(send: Send, reply: Reply) -> None:
    headers = response(reply).raw_headers
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})


async def send_chunks(send: Send, chunks: AsyncIterator[bytes]) -> None:
    """The server copies whatever it is given, so it gets more only as the client reads."""
    async for chunk in chunks:
        for start in range(0, len(chunk), CHUNK_BYTES):
            body = chunk[start : start + CHUNK_BYTES]
            async with asyncio.timeout(BODY_SECONDS):
                await send({"type": "http.response.body", "body": body, "more_body": True})
    await send({"type": "http.response.body"})


async def until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def unless_gone(receive: Receive, work: Coroutine[Any, Any, T]) -> T:
    """Await the work, or cancel it when its client leaves."""
    working, gone = asyncio.create_task(work), asyncio.create_task(until_gone(receive))
    try:
        done, _ = await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        working.cancel()
    if working not in done:
        raise Denied(400, "The connection closed before the answer was ready.")
    return working.result()
