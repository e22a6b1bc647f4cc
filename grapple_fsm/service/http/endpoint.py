"""One request, from its headers to the end of its reply."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from time import perf_counter

from starlette import requests
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from grapple_fsm.errors import GrappleError
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.feeds.events import send_events
from grapple_fsm.service.feeds.hub import HEARTBEAT_SECONDS
from grapple_fsm.service.feeds.watcher import End, Subscription, Watcher
from grapple_fsm.service.http import sockets, wire
from grapple_fsm.service.http.call import Request
from grapple_fsm.service.http.problems import problem
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.worker import Worker
from grapple_fsm.service.http.workers import Workers
from grapple_fsm.service.seats.credentials import caller_of
from grapple_fsm.service.settings import CHUNK_BYTES, Settings

# A client that ignores Retry-After could otherwise fill the loop with its refusals.
_HOLD_SECONDS = 0.05


@dataclass(eq=False)
class Endpoint:
    """With no route, it answers what none of the `others` took."""

    workers: Workers
    route: Route | None
    others: Sequence[BaseRoute] = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, worker, route = perf_counter(), self.workers.current(), self.route
        connection = (requests.Request if scope["type"] == "http" else WebSocket)(
            scope, receive, send
        )
        encounter = connection.path_params["id"] if route and route.is_seated else None
        with ExitStack() as held:
            try:
                worker.gate.check(connection)
                if route is None:
                    raise _unrouted(scope, self.others)
                request = await _request(worker.settings, route, connection, encounter)
                reply = await worker.answer(route, request, partial(wire.unless_gone, receive))
                if route.access == "read" and _is_long(reply):
                    held.enter_context(worker.downloads.held((encounter, request.caller)))
            except Exception as error:
                reply = problem(error, encounter=encounter, route=route and route.path)
            worker.report(route, encounter, reply.status, began)
            if reply.status == 429:
                await asyncio.sleep(_HOLD_SECONDS)
            await _send(worker, reply, connection, receive, send)


async def _request(
    settings: Settings, route: Route, connection: requests.HTTPConnection, encounter: str | None
) -> Request:
    caller = await caller_of(settings, connection, route.access, encounter)
    body = await wire.read_body(connection, route.max_body)
    # A host's own prefix may have parameters too.
    params = {
        name: each for name, each in connection.path_params.items() if "{" + name in route.path
    }
    resumed, scope = connection.headers.get("last-event-id", ""), connection.scope
    prefix, key = scope.get("root_path", ""), connection.headers.get("idempotency-key", "")
    return Request(params, scope["query_string"], caller, body, resumed, prefix, key)


def _is_long(reply: Reply) -> bool:
    body = reply.body
    return len(body) > CHUNK_BYTES if isinstance(body, bytes) else isinstance(body, Iterator)


async def _send(
    worker: Worker, reply: Reply, connection: requests.HTTPConnection, receive: Receive, send: Send
) -> None:
    scope, body = connection.scope, reply.body
    if isinstance(body, Subscription):
        with worker.feeds.watching(body) as watcher, ExitStack() as chores:
            if worker.settings.authenticate:
                asking = asyncio.create_task(_ask_again(worker.settings, connection, watcher))
                chores.callback(asking.cancel)
            if scope["type"] == "websocket":
                await sockets.converse(worker, watcher, connection, receive, send)
            else:
                await wire.send_start(send, reply)
                await send_events(watcher, wire.until_gone(receive), send)
    elif _is_long(reply):
        chunks = _chunks(worker, connection.path_params.get("id", ""), body)
        await wire.send_start(send, reply)
        # After a failure the reply is left unfinished, so that nobody takes it for the whole.
        with suppress(GrappleError, OSError):
            await wire.unless_gone(receive, wire.send_chunks(send, chunks))
    elif scope["type"] == "http" or "websocket.http.response" in scope.get("extensions", ()):
        await wire.response(reply)(scope, receive, send)
    else:
        await send({"type": "websocket.close"})


async def _chunks(
    worker: Worker, encounter: str, body: bytes | Iterator[bytes]
) -> AsyncIterator[bytes]:
    if isinstance(body, bytes):
        yield body
        return
    async for chunk in worker.jobs.stream(encounter, body):
        yield chunk


async def _ask_again(
    settings: Settings, connection: requests.HTTPConnection, watcher: Watcher
) -> None:
    """A host can take a seat away, and has no way to say so."""
    wanted = watcher.subscription
    caller = wanted.caller
    try:
        while caller == wanted.caller:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            caller = await caller_of(settings, connection, "read", wanted.history.id)
        watcher.end(End.SEAT)
    except Exception as error:
        is_fault = problem(error, encounter=wanted.history.id).status >= 500
        watcher.end(End.HOST if is_fault else End.SEAT)


def _unrouted(scope: Scope, routes: Sequence[BaseRoute]) -> Denied:
    if near := [each for each in routes if each.matches(scope)[0] is Match.PARTIAL]:
        methods = ", ".join(sorted({m for route in near for m in getattr(route, "methods", ())}))
        return Denied(405, f"This route takes {methods}.", {"allow": methods})
    if any(each.matches({**scope, "type": "websocket"})[0] is Match.FULL for each in routes):
        upgrade = {"upgrade": "websocket", "connection": "upgrade"}
        return Denied(426, "Open this as a WebSocket. The same feed over HTTP is …/feed.", upgrade)
    return Denied(404, f"There is no such route. {scope.get('root_path', '')}/docs lists them.")
