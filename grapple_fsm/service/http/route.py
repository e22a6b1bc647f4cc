"""What a route declares."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.json import encode

from grapple_fsm.service.http.call import Call, Request
from grapple_fsm.service.http.reply import JSON, Reply
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.seats.access import Access
from grapple_fsm.service.settings import MAX_BODY


class Route(NamedTuple):
    """One line of the table that drives routing, access and the OpenAPI document.

    The handler runs off the event loop, and its docstring documents the route. It returns a
    `Reply`, or a value of type `reply` to be sent as JSON. Any access but `open` and `key` needs
    `{id}` in the path.
    """

    method: str
    path: str
    handler: Callable[[Call], object]
    access: Access
    # A type, or for each status the type or types.
    reply: Any = None
    # A struct whose fields are the query's parameters.
    query: Any = None
    # For the document: a type, or a function that lists the types. `bytes` is a file.
    body: Any = None
    max_body: int = MAX_BODY
    # The first is that of a plain return value. Errors are documented from the other fields.
    statuses: tuple[int, ...] = (200,)
    media_type: str = JSON
    # Work that grows with the log runs in another process.
    heavy: bool = False
    # Its reply is sent bit by bit, so it never runs in another process.
    streams: bool = False
    documented: bool = True

    def call(self, backend: Backend, request: Request) -> Call:
        return Call(backend, request, self.access, self.query)

    @property
    def is_seated(self) -> bool:
        """Whether it is about one encounter, in which the caller has a seat."""
        return self.access not in ("open", "key")

    def admit(self, call: Call) -> None:
        # A move is guarded by its append, which saves asking the store first.
        is_admitted = self.access == "move" and call.admit_as_last_seen()
        if not is_admitted and self.is_seated:
            call.admit()

    def answer(self, call: Call) -> Reply:
        self.admit(call)
        value = self.handler(call)
        return value if isinstance(value, Reply) else Reply(encode(value), status=self.statuses[0])
