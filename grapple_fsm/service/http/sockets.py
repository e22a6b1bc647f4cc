"""The WebSocket: a feed that also takes moves."""

from time import perf_counter

import msgspec
from starlette.websockets import WebSocket

from grapple_fsm.errors import BadInput
from grapple_fsm.service.feeds.watcher import Watcher
from grapple_fsm.service.http.call import Request
from grapple_fsm.service.http.problems import problem
from grapple_fsm.service.http.routes import MOVE
from grapple_fsm.service.http.shapes import SocketMove, SocketReply
from grapple_fsm.service.http.wire import SECURITY_HEADERS
from grapple_fsm.service.http.worker import Worker

SUBPROTOCOL = "grapple"

_HEADERS = [(name.encode(), value.encode()) for name, value in SECURITY_HEADERS.items()]
_decode = msgspec.json.Decoder(SocketMove).decode


async def converse(worker: Worker, watcher: Watcher, socket: WebSocket) -> None:
    async def pump() -> None:
        async for batch in watcher.batches():
            for update in batch:
                await socket.send_text(update.data.decode())

    async def listen() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            data = message.get("text") or message.get("bytes") or b""
            await socket.send_text((await _answer(worker, watcher, socket, data)).decode())

    chosen = SUBPROTOCOL if SUBPROTOCOL in socket.scope.get("subprotocols", ()) else None
    await socket.accept(chosen, _HEADERS)
    await watcher.serve(pump(), listen(), socket.close)


async def _answer(worker: Worker, watcher: Watcher, socket: WebSocket, data: str | bytes) -> bytes:
    began, n = perf_counter(), None
    encounter, token = watcher.subscription.history.id, watcher.subscription.token
    try:
        sent = _socket_move(data)
        n, query = sent.n, b"dry_run=true" if sent.dry_run else b""
        worker.gate.count(socket)
        request = Request({"id": encounter, "n": str(n)}, query, token, bytes(sent.move))
        reply = await worker.answer(MOVE, request)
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
