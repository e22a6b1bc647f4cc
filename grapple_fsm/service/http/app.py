"""The ASGI application."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from starlette import routing
from starlette.requests import HTTPConnection
from starlette.requests import Request as HttpRequest
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.feeds.events import send_events
from grapple_fsm.service.feeds.updates import Subscription
from grapple_fsm.service.http import sockets, wire
from grapple_fsm.service.http.call import Request
from grapple_fsm.service.http.problems import problem
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes import FEED, ROUTES, SOCKET
from grapple_fsm.service.http.worker import Worker
from grapple_fsm.service.seats.access import check_credentials


def application(worker: Worker) -> ASGIApp:
    routes: list[routing.BaseRoute] = []
    for route in ROUTES:
        if route is SOCKET:
            routes.append(routing.WebSocketRoute(route.path, _Endpoint(worker, route)))
        else:
            routes.append(
                own := routing.Route(route.path, _Endpoint(worker, route), methods=[route.method])
            )
            if route is FEED:
                own.methods = {"GET"}  # A HEAD of it would never end.
    # Starlette's own 405 is not a problem document, and names the methods of one route only.
    rest = _Endpoint(worker, None, routes)
    routes.append(routing.Route("/{path:path}", rest))
    return worker.gate.with_cors(routing.Router(routes, redirect_slashes=False, default=rest))


@dataclass
class _Endpoint:
    worker: Worker
    route: Route | None
    siblings: Sequence[routing.BaseRoute] = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, worker = perf_counter(), self.worker
        connection = (HttpRequest if scope["type"] == "http" else WebSocket)(scope, receive, send)
        encounter = connection.path_params.get("id")
        try:
            reply = await self._reply(connection)
        except Exception as error:
            reply = problem(error, encounter=encounter, route=self.route and self.route.path)
        worker.report(self.route, encounter, reply.status, began)
        if isinstance(reply.body, bytes):
            await wire.response(reply)(scope, receive, send)
        elif not isinstance(reply.body, Subscription):
            await wire.send_start(send, reply)
            await wire.send_chunks(send, reply.body, worker.threads)
        else:
            with worker.feeds.watching(reply.body) as watcher:
                if isinstance(connection, WebSocket):
                    await sockets.converse(worker, watcher, connection)
                else:
                    await wire.send_start(send, reply)
                    await send_events(watcher, receive, send)

    async def _reply(self, connection: HTTPConnection) -> Reply:
        worker, route, token = self.worker, self.route, wire.token_of(connection)
        worker.gate.check(connection)
        if route is None:
            return _unrouted(connection.scope, self.siblings)
        check_credentials(worker.settings, route.access, token)
        body = await wire.read_body(connection, route.max_body)
        query, resumed = (
            connection.scope["query_string"],
            connection.headers.get("last-event-id", ""),
        )
        return await worker.answer(
            route, Request(connection.path_params, query, token, body, resumed)
        )


def _unrouted(scope: Scope, routes: Sequence[routing.BaseRoute]) -> Reply:
    near = [each for each in routes if each.matches(scope)[0] is routing.Match.PARTIAL]
    if not near:
        raise Denied(404, "There is no such route. /docs lists them.")
    methods = ", ".join(sorted({each for route in near for each in getattr(route, "methods", ())}))
    return problem(Denied(405, f"This route takes {methods}."))._replace(headers={"allow": methods})
