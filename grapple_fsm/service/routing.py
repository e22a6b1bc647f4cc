"""What a route declares, what its handler is given, and what it may return."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from grapple_fsm.service.settings import MAX_BODY

if TYPE_CHECKING:
    from grapple_fsm.service.call import Call
    from grapple_fsm.service.updates import Subscription, Update

JSON = "application/json"

# open: anyone. key: the server's key, if it has one. read: any of the encounter's tokens.
# move: any but the spectator's. gm: the game master's. owner: the game master's, or the key.
Access = Literal["open", "key", "read", "move", "gm", "owner"]


class Route(NamedTuple):
    """One line of the table that drives routing, access and the OpenAPI document.

    The handler runs off the event loop, and its docstring documents the route. It returns a
    `Reply`, or a value of type `reply` to be sent as JSON. Any access but `open` and `key` needs
    `{id}` in the path.
    """

    method: str
    path: str
    handler: "Callable[[Call], object]"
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
    # Work that grows with the log runs in another process, so it cannot return a stream.
    heavy: bool = False
    documented: bool = True


class Request(NamedTuple):
    params: Mapping[str, str]
    query: bytes
    token: str | None
    body: bytes = b""
    last_event_id: str | None = None


class Reply(NamedTuple):
    """`headers` are in lower case, and replace the security headers of the same names."""

    body: "bytes | Iterator[bytes] | Subscription"
    media_type: str = JSON
    status: int = 200
    headers: Mapping[str, str] = {}
    # The record that the request stored, for this worker's watchers.
    update: "Update | None" = None
