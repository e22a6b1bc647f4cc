"""One request as its handler sees it: who sent it, about which encounter, and with what."""

from functools import cached_property, partial
from hmac import compare_digest
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec

from grapple_fsm.engine.fields import GM, SPECTATOR
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.files.moves import decode_json
from grapple_fsm.log.store import Head
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.submission import Submission
from grapple_fsm.service.backend import Backend
from grapple_fsm.service.problems import Denied, WrongSeat
from grapple_fsm.service.routing import Request, Route
from grapple_fsm.service.seats import seat_move
from grapple_fsm.service.settings import Settings
from grapple_fsm.service.shapes import Number
from grapple_fsm.service.tokens import seat_of

T = TypeVar("T")


class Call:
    """On a route about one encounter, `stored` is up to date and `seat` is the caller's."""

    stored: LiveHistory
    seat: str

    def __init__(self, backend: Backend, route: Route, request: Request) -> None:
        self.backend = backend
        self.route = route
        self.request = request
        self.params = request.params
        self.body = request.body

    @property
    def query(self) -> Any:
        """The query, as the struct that the route declares."""
        if not self.request.query:
            return self.route.query()
        pairs = parse_qsl(self.request.query.decode("latin-1"), keep_blank_values=True)
        fields = dict(pairs)
        if len(fields) < len(pairs):
            raise BadInput(Problem("A parameter is given twice.", "query"))
        return converted(fields, self.route.query, "query")

    @property
    def n(self) -> int:
        """The `{n}` of the path."""
        n: int = converted(self.params["n"], Number, "n")
        return n

    @cached_property
    def submission(self) -> Submission:
        """The body, as this seat's move number `n`."""
        n, read = self.n, partial(seat_move, self.stored.rules, self.seat, self.fields())
        return Submission(read, n, self.seat, self.guard)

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

    def admit_as_last_seen(self) -> bool:
        """Admit a mover without asking the store, if that can be done. `guard` makes it safe."""
        stored = self.backend.as_last_seen(self.params["id"])
        seat = stored and seat_of(stored.head, self.request.token or "")
        if stored is None or not seat or seat == SPECTATOR:
            return False
        self.stored, self.seat = stored, seat
        return True

    def admit(self) -> None:
        """Find the encounter and the caller's seat."""
        access, token = self.route.access, self.request.token or ""
        stored = self.backend.current(self.params["id"])
        as_owner = access == "owner" and is_key(self.backend.settings, token)
        seat = GM if as_owner else seat_of(stored.head, token)
        if seat is None:
            raise _not_a_seat()
        if access in ("gm", "owner") and seat != GM:
            raise WrongSeat("Only the game master's token can do this.")
        if access == "move" and seat == SPECTATOR:
            raise WrongSeat("The spectator's token can only read.")
        self.stored, self.seat = stored, seat

    def guard(self, head: Head) -> None:
        """Stop a move whose token this head no longer honours."""
        if seat_of(head, self.request.token or "") != self.seat:
            raise _not_a_seat()


def check_credentials(settings: Settings, route: Route, token: str | None) -> None:
    """What can be settled with no store, before the body is read."""
    if route.access == "key":
        if settings.key and not is_key(settings, token or ""):
            raise Denied(401, "Send the server's key as `Authorization: Bearer KEY`.")
    elif route.access != "open" and not token:
        raise Denied(401, "Send a seat's token as `Authorization: Bearer TOKEN`.")


def is_key(settings: Settings, token: str) -> bool:
    return bool(settings.key and compare_digest(token.encode(), settings.key.encode()))


def converted(value: object, shape: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        message, _, path = str(error).partition(" - at `$")
        raise BadInput(Problem(f"{message}.", path.strip(".`") or place)) from None
    except UnicodeError:
        raise BadInput(Problem("This is not valid Unicode.", place)) from None


def _not_a_seat() -> Denied:
    return Denied(401, "This is not one of this encounter's tokens. It may have been replaced.")
