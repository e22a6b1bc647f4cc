"""Requests in and replies out, in the terms of ASGI."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Send

from grapple_fsm.errors import GrappleError
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import BODY_SECONDS

SECURITY_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


def token_of(connection: HTTPConnection) -> str:
    """A browser cannot give a WebSocket headers, so it offers the subprotocol `bearer.TOKEN`."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and token.strip():
        return token.strip()
    offers = (each for each in connection.scope.get("subprotocols", ()) if each[:7] == "bearer.")
    return next(offers, "").removeprefix("bearer.")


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
    await send(
        {"type": "http.response.start", "status": 200, "headers": response(reply).raw_headers}
    )


async def send_chunks(send: Send, chunks: Iterator[bytes], threads: Threads) -> None:
    """If the store fails, the reply is left unfinished, so nobody takes it for the whole."""
    with suppress(GrappleError):
        while chunk := await threads.run(None, next, chunks, b""):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
