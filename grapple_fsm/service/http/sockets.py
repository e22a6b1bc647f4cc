"""The WebSocket: a feed that also takes moves."""

import asyncio
from time import perf_counter

import msgspec
from starlette.requests import HTTPConnection
from starlette.types import Receive, Send

from grapple_fsm.errors import BadInput
from grapple_fsm.service.feeds.watcher import Watcher
from grapple_fsm.service.http.call import Request
from grapple_fsm.service.http.problems import problem
from grapple_fsm.service.http.routes import MOVE
from grapple_fsm.service.http.shapes import SocketMove, SocketReply
from grapple_fsm.service.http.wire import SECURITY_HEADERS
from grapple_fsm.service.http.worker import Worker
from grapple_fsm.service.seats.credentials import caller_of

SUBPROTOCOL = "grapple"

_HEADERS = [(name.encode(), value.encode()) for name, value in SECURITY_HEADERS.items()]
_decode = msgspec.json.Decoder(SocketMove).decode


async def converse(
    worker: Worker, watcher: Watcher, socket: HTTPConnection, receive: Receive, send: Send
) -> None:
    """It speaks ASGI itself, since each move passes here four times."""

    async def pump() -> None:
        async for batch in watcher.batches():
            for _, message in batch:
                await send({"type": "websocket.send", "text": message.decode()})

    async def listen() -> None:
        while (message := await receive())["type"] == "websocket.receive":
            data = message.get("text") or message.get("bytes") or b""
            reply = await _answer(worker, watcher, socket, data)
            # The feeds write first, so the other players do not wait for this reply.
            await asyncio.sleep(0)
            await send({"type": "websocket.send", "text": reply.decode()})

    async def close(code: int, reason: str) -> None:
        await send({"type": "websocket.close", "code": code, "reason": reason})

    chosen = SUBPROTOCOL if SUBPROTOCOL in socket.scope.get("subprotocols", ()) else None
    await receive()
    await send({"type": "websocket.accept", "subprotocol": chosen, "headers": _HEADERS})
    await watcher.serve(pump(), listen(), close)


async def _answer(
    worker: Worker, watcher: Watcher, socket: HTTPConnection, data: str | bytes
) -> bytes:
    began, n = perf_counter(), None
    settings, wanted = worker.settings, watcher.subscription
    encounter, caller = wanted.history.id, wanted.caller
    try:
        sent = _socket_move(data)
        n, query = sent.n, b"view=%b&dry_run=%d" % (wanted.view.encode(), sent.dry_run)
        worker.gate.count(socket)
        if settings.authenticate:
            caller = await caller_of(settings, socket, MOVE.access, encounter)
        request = Request({"id": encounter, "n": str(n)}, query, caller, bytes(sent.move))
        reply = await worker.move(request)
    except Exception as error:
        reply = problem(error, encounter=encounter, route=MOVE.path)
    worker.report(MOVE, encounter, reply.status, began)
    assert isinstance(reply.body, bytes)
    return msgspec.json.encode(SocketReply(n, reply.status, msgspec.Raw(reply.body)))


def _socket_move(data: str | bytes) -> SocketMove:
    try:
        return _decode(data)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInput(f'Send {{"n": NUMBER, "move": MOVE}}. {error}.') from None
