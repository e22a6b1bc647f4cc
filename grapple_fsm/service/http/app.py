"""The ASGI application. It leaves alone all that belongs to the process as a whole."""

import weakref
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette import routing
from starlette.types import Receive, Scope, Send

from grapple_fsm.service.http.endpoint import Endpoint
from grapple_fsm.service.http.routes import FEED, ROUTES, SOCKET
from grapple_fsm.service.http.workers import Workers
from grapple_fsm.service.settings import Settings


class App:
    def __init__(self, settings: Settings) -> None:
        self.workers = workers = Workers(settings)
        weakref.finalize(self, workers.close)

        @asynccontextmanager
        async def lifespan(_: object) -> AsyncIterator[None]:
            workers.current()
            yield
            await workers.stop_current()

        routes: list[routing.BaseRoute] = []
        for route in ROUTES:
            if route is SOCKET:
                routes.append(routing.WebSocketRoute(route.path, Endpoint(workers, route)))
                continue
            own = routing.Route(route.path, Endpoint(workers, route), methods=[route.method])
            if route is FEED:
                own.methods = {"GET"}  # A HEAD of it would never end.
            routes.append(own)
        # Starlette's own 405 is not a problem document, and names the methods of one route only.
        rest = Endpoint(workers, None, routes)
        every = [*routes, routing.Route("/{path:path}", rest)]
        router = routing.Router(every, redirect_slashes=False, default=rest, lifespan=lifespan)
        self._routed = workers.gate.with_cors(router)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._routed(scope, receive, send)
