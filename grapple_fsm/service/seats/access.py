"""Which callers a route lets in."""

from hmac import compare_digest
from typing import Literal

from grapple_fsm.engine.fields import GM, RESERVED_NAMES, SPECTATOR
from grapple_fsm.errors import WrongSeat
from grapple_fsm.log.store import Head
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.seats.callers import Caller
from grapple_fsm.service.seats.tokens import hashed
from grapple_fsm.service.settings import Settings

# open: anyone. key: the server's key, if it has one. read: any of the encounter's tokens.
# move: any but the spectator's. gm: the game master's. owner: the game master's, or the key.
Access = Literal["open", "key", "read", "move", "gm", "owner"]


def needs_no_seat(settings: Settings, access: Access, caller: Caller) -> bool:
    return access == "open" or (access in ("key", "owner") and _is_key(settings, caller))


def check_credentials(settings: Settings, access: Access, caller: Caller) -> None:
    """What can be settled with no store, before the body is read."""
    if needs_no_seat(settings, access, caller):
        return
    if settings.authenticate:
        if not caller.seat:
            raise Denied(401, "You have no seat here. Sign in, or ask the game master for one.")
        if access == "key" and caller.seat != GM:
            raise WrongSeat("Only a game master can do this.")
    elif access == "key":
        if settings.key:
            raise Denied(401, "Send the server's key as `Authorization: Bearer KEY`.")
    elif not caller.token_hash:
        raise Denied(401, "Send a seat's token as `Authorization: Bearer TOKEN`.")


def admitted(settings: Settings, access: Access, caller: Caller, head: Head) -> str:
    """The caller's seat in the encounter that has this head."""
    seat = GM if access == "owner" and _is_key(settings, caller) else caller.seat_at(head)
    if seat is None:
        raise Denied(401, "This is not one of this encounter's tokens. It may have been replaced.")
    whose = "seat" if caller.seat else "token"
    if access in ("gm", "owner") and seat != GM:
        raise WrongSeat(f"Only the game master's {whose} can do this.")
    if access == "move" and seat == SPECTATOR:
        raise WrongSeat(f"The spectator's {whose} can only read.")
    return seat


def has_seat(history: LiveHistory, seat: str, may_read: bool = True) -> bool:
    """A host may give any name. Unless this may read the log, it misses those who entered later."""
    if seat in RESERVED_NAMES or seat in history.start.fight.fighters:
        return True
    return may_read and seat in history.latest.fight.fighters


def _is_key(settings: Settings, caller: Caller) -> bool:
    return bool(settings.key and compare_digest(caller.token_hash, hashed(settings.key)))
