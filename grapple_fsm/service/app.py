"""The ASGI application. No framework stands between a move and its handler."""

import asyncio
import gc
import signal
from time import perf_counter
from types import FrameType

from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send

from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.errors import GrappleError
from grapple_fsm.referee.schema import record_decoder
from grapple_fsm.service import sockets, wire
from grapple_fsm.service.call import check_credentials
from grapple_fsm.service.gate import PREFLIGHT_HEADERS, Headers, bearer_token
from grapple_fsm.service.problems import Denied, problem
from grapple_fsm.service.processes import end_with_parent
from grapple_fsm.service.routes import ROUTES
from grapple_fsm.service.routing import Reply, Request, Route
from grapple_fsm.service.settings import Settings
from grapple_fsm.service.updates import Subscription
from grapple_fsm.service.worker import Worker

# With Python's own 700, the objects of moves in flight are walked again and again.
_YOUNG_OBJECTS = 20_000
_PATTERNS = [(compile_path(route.path)[0], route) for route in ROUTES]


class App:
    _worker: Worker

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        began, worker = perf_counter(), self._worker
        headers: Headers = dict(scope["headers"])
        address = scope["client"][0] if scope["client"] else ""
        route, params = _match(scope.get("method", "WEBSOCKET"), scope["path"])
        try:
            worker.gate.check(headers, address)
            if route is None:
                reply = _unrouted(scope, headers)
            else:
                request = await self._request(route, params, scope, headers, receive)
                reply = await worker.answer(route, request)
        except GrappleError as error:
            reply = problem(error)
        worker.report(route, params.get("id"), reply.status, began)
        common = worker.gate.reply_headers(headers)
        if not isinstance(reply.body, Subscription):
            await self._send(reply, common, scope, send)
            return
        with worker.feeds.watching(reply.body) as watcher:
            if scope["type"] == "websocket":
                await sockets.converse(worker, watcher, address, scope, receive, send)
            else:
                await wire.send_events(watcher, common, receive, send)

    async def _request(
        self, route: Route, params: dict[str, str], scope: Scope, headers: Headers, receive: Receive
    ) -> Request:
        token = bearer_token(headers) or sockets.offered_token(scope)
        check_credentials(self._settings, route, token)
        has_body = route.method in ("PUT", "POST")
        body = await wire.read_body(receive, headers, route.max_body) if has_body else b""
        resumed = headers.get(b"last-event-id", b"").decode("latin-1")
        return Request(params, scope["query_string"], token, body, resumed)

    async def _send(self, reply: Reply, common: Headers, scope: Scope, send: Send) -> None:
        kind = "http.response" if scope["type"] == "http" else "websocket.http.response"
        headers = wire.headers_of(reply, common)
        await send({"type": f"{kind}.start", "status": reply.status, "headers": headers})
        if isinstance(reply.body, bytes):
            await send({"type": f"{kind}.body", "body": reply.body})
        elif not isinstance(reply.body, Subscription):
            await wire.send_chunks(send, reply.body, self._worker.threads)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        end_with_parent()
        for name in NAMES:
            record_decoder(rule_set(name))
        # What is loaded by now lives for ever, so collections need not look at it.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        self._worker = Worker(self._settings)
        self._end_feeds_on_signal()
        async with self._worker.running():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_feeds_on_signal(self) -> None:
        """Uvicorn tells an application of shutdown only after its replies end, and no feed does."""
        loop = asyncio.get_running_loop()
        uvicorns = signal.getsignal(signal.SIGTERM)

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._worker.feeds.close)
            if callable(uvicorns):
                uvicorns(number, frame)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)


def _match(method: str, path: str) -> tuple[Route | None, dict[str, str]]:
    for pattern, route in _PATTERNS:
        if method in _methods(route) and (found := pattern.fullmatch(path)):
            return route, found.groupdict()
    return None, {}


def _methods(route: Route) -> tuple[str, ...]:
    is_plain_get = route.method == "GET" and route.media_type != "text/event-stream"
    return ("GET", "HEAD") if is_plain_get else (route.method,)


def _unrouted(scope: Scope, headers: Headers) -> Reply:
    routes = [route for pattern, route in _PATTERNS if pattern.fullmatch(scope["path"])]
    if not routes:
        return problem(Denied(404, "There is no such route. /docs lists them."))
    if scope.get("method") == "OPTIONS" and b"access-control-request-method" in headers:
        return Reply(b"", status=204, headers=PREFLIGHT_HEADERS)
    methods = ", ".join(dict.fromkeys(method for each in routes for method in _methods(each)))
    refusal = problem(Denied(405, f"This route takes {methods}."))
    return refusal._replace(headers={"allow": methods})
