"""Which callers a route lets in."""

from hmac import compare_digest
from typing import Literal

from grapple_fsm.engine.fields import GM, SPECTATOR
from grapple_fsm.errors import WrongSeat
from grapple_fsm.log.store import Head
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.seats.tokens import seat_of
from grapple_fsm.service.settings import Settings

# open: anyone. key: the server's key, if it has one. read: any of the encounter's tokens.
# move: any but the spectator's. gm: the game master's. owner: the game master's, or the key.
Access = Literal["open", "key", "read", "move", "gm", "owner"]


def check_credentials(settings: Settings, access: Access, token: str) -> None:
    """What can be settled with no store, before the body is read."""
    if access == "key":
        if settings.key and not _is_key(settings, token):
            raise Denied(401, "Send the server's key as `Authorization: Bearer KEY`.")
    elif access != "open" and not token:
        raise Denied(401, "Send a seat's token as `Authorization: Bearer TOKEN`.")


def admitted(settings: Settings, access: Access, token: str, head: Head) -> str:
    """The caller's seat in the encounter that has this head."""
    seat = GM if access == "owner" and _is_key(settings, token) else seat_of(head, token)
    if seat is None:
        raise Denied(401, "This is not one of this encounter's tokens. It may have been replaced.")
    if access in ("gm", "owner") and seat != GM:
        raise WrongSeat("Only the game master's token can do this.")
    if access == "move" and seat == SPECTATOR:
        raise WrongSeat("The spectator's token can only read.")
    return seat


def _is_key(settings: Settings, token: str) -> bool:
    return bool(settings.key and compare_digest(token.encode(), settings.key.encode()))
