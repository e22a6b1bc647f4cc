"""The WebSocket: a feed that also takes moves."""

from time import perf_counter

import msgspec
from starlette.types import Receive, Scope, Send

from grapple_fsm.errors import BadInput, GrappleError
from grapple_fsm.service.gate import SECURITY_HEADERS
from grapple_fsm.service.problems import problem
from grapple_fsm.service.routes import MOVE
from grapple_fsm.service.routing import Request
from grapple_fsm.service.shapes import SocketMove, SocketReply
from grapple_fsm.service.watcher import Watcher
from grapple_fsm.service.wire import send_if_heard, until_ended
from grapple_fsm.service.worker import Worker

# A browser cannot set headers, so it offers the subprotocols `grapple` and `bearer.TOKEN`.
SUBPROTOCOL = "grapple"
_BEARER = "bearer."

_decode = msgspec.json.Decoder(SocketMove).decode


def offered_token(scope: Scope) -> str | None:
    offers = (each for each in scope.get("subprotocols", ()) if each.startswith(_BEARER))
    return next(offers, "").removeprefix(_BEARER) or None


async def converse(
    worker: Worker, watcher: Watcher, address: str, scope: Scope, receive: Receive, send: Send
) -> None:
    async def say(data: bytes) -> None:
        await send({"type": "websocket.send", "text": data.decode()})

    async def pump() -> None:
        async for batch in watcher.batches():
            for update in batch:
                await say(update.data)

    async def listen() -> None:
        while (message := await receive())["type"] != "websocket.disconnect":
            if message["type"] == "websocket.receive":
                data = message.get("text") or message.get("bytes") or b""
                await say(await _answer(worker, watcher, address, data))

    chosen = SUBPROTOCOL if SUBPROTOCOL in scope.get("subprotocols", ()) else None
    headers = list(SECURITY_HEADERS.items())
    await send({"type": "websocket.accept", "subprotocol": chosen, "headers": headers})
    if end := await until_ended(watcher, pump(), listen()):
        code, reason = end.value
        await send_if_heard(send, {"type": "websocket.close", "code": code, "reason": reason})


async def _answer(worker: Worker, watcher: Watcher, address: str, data: str | bytes) -> bytes:
    began, n = perf_counter(), None
    encounter, token = watcher.subscription.stored.id, watcher.subscription.token
    try:
        sent = _socket_move(data)
        n, query = sent.n, b"dry_run=true" if sent.dry_run else b""
        worker.gate.count(address)
        request = Request({"id": encounter, "n": str(n)}, query, token, bytes(sent.move))
        reply = await worker.answer(MOVE, request)
    except GrappleError as error:
        reply = problem(error)
    worker.report(MOVE, encounter, reply.status, began)
    assert isinstance(reply.body, bytes)
    return msgspec.json.encode(SocketReply(n, reply.status, msgspec.Raw(reply.body)))


def _socket_move(data: str | bytes) -> SocketMove:
    try:
        return _decode(data)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInput(f'Send {{"n": NUMBER, "move": MOVE}}. {error}.') from None
