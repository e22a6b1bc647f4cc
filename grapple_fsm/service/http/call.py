"""One request as its handler sees it: who sent it, about which encounter, and with what."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qs

import msgspec

from grapple_fsm.errors import BadInput, GrappleError, Problem, WrongSeat
from grapple_fsm.files.moves import decode_json
from grapple_fsm.files.seats import seat_move
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.submission import Submission
from grapple_fsm.service.http.shapes import Number
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.seats.access import Access, admitted, has_seat
from grapple_fsm.service.seats.callers import Caller

T = TypeVar("T")


class Request(NamedTuple):
    params: Mapping[str, str]
    query: bytes
    caller: Caller
    body: bytes = b""
    last_event_id: str = ""
    # What a host has put before every path.
    prefix: str = ""
    idempotency_key: str = ""


class Call:
    """On a route about one encounter, `history` is up to date and `seat` is the caller's."""

    history: LiveHistory
    seat: str
    _submission: Submission | None = None

    def __init__(self, backend: Backend, request: Request, access: Access, query_type: Any) -> None:
        self.backend = backend
        self.request = request
        self.params = request.params
        self.body = request.body
        # The caller's seat at a head. It stops a move whose token that head no longer honours.
        # As a method it would tie this call to its submission, and only the collector free them.
        self.guard = partial(admitted, backend.settings, access, request.caller)
        self._query_type = query_type

    @property
    def query(self) -> Any:
        """The query, as the struct that the route declares."""
        return _query(self.request.query, self._query_type)

    @property
    def n(self) -> int:
        """The `{n}` of the path."""
        return _number(self.params["n"])

    @property
    def submission(self) -> Submission:
        """The body, as this seat's move number `n`. It lasts as long as the encounter's life."""
        if self._submission is None:
            n, read = self.n, partial(seat_move, self.history.rules, self.seat, self.fields())
            self._submission = Submission(read, n, self.seat, self.guard)
        return self._submission

    def fields(self) -> dict[str, Any]:
        """The body, which must be a JSON object."""
        fields = decode_json(self.body)
        if not isinstance(fields, dict):
            raise BadInput(Problem("Send a JSON object.", "body"))
        return fields

    def parsed(self, shape: type[T]) -> T:
        """The body as a struct. No body at all counts as `{}`."""
        value: T = converted(self.fields() if self.body else {}, shape, "body")
        return value

    def admit(self) -> None:
        """Find the encounter and the caller's seat."""
        history = self.backend.current(self.params["id"])
        seat = self.guard(history.head)
        if self.request.caller.seat and not has_seat(history, seat):
            raise WrongSeat(f"{seat} has no seat in this encounter.")
        self.history, self.seat, self._submission = history, seat, None

    def admit_as_last_seen(self) -> bool:
        """Admit a mover with no I/O, if that can be done. `guard` makes it safe."""
        if self._submission:
            return True
        with suppress(GrappleError):
            if history := self.backend.as_last_seen(self.params["id"]):
                seat = self.guard(history.head)
                if not self.request.caller.seat or has_seat(history, seat, may_read=False):
                    self.history, self.seat = history, seat
                    return True
        return False


@lru_cache(maxsize=1024)
def _number(text: str) -> int:
    n: int = converted(text, Number, "n")
    return n


@lru_cache(maxsize=64)
def _query(text: bytes, shape: Any) -> Any:
    lists = {each.name for each in msgspec.structs.fields(shape) if each.default == ()}
    fields: dict[str, object] = {}
    for name, values in parse_qs(text.decode(errors="replace"), keep_blank_values=True).items():
        if len(values) > 1 and name not in lists:
            raise BadInput(Problem("A parameter is given twice.", "query"))
        fields[name] = values if name in lists else values[0]
    return converted(fields, shape, "query")


def converted(value: object, shape: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        message, _, path = str(error).partition(" - at `$")
        raise BadInput(Problem(f"{message}.", path.strip(".`") or place)) from None
    except UnicodeError:
        raise BadInput(Problem("This is not valid Unicode.", place)) from None
