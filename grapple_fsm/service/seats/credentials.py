"""Finding the caller, by a token or by asking the host."""

from functools import partial
from inspect import isawaitable, iscoroutinefunction
from unicodedata import normalize

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.seats.access import Access, check_credentials, needs_no_seat
from grapple_fsm.service.seats.callers import Caller
from grapple_fsm.service.seats.tokens import hashed
from grapple_fsm.service.settings import Authenticate, Settings

# A browser cannot give a WebSocket headers, so it offers the subprotocol `bearer.TOKEN`.
_OFFERED = "bearer."


async def caller_of(
    settings: Settings, connection: HTTPConnection, access: Access, encounter: str | None
) -> Caller:
    """Turns away whoever can be turned away with no store."""
    token = _token_of(connection)
    caller = Caller(token and hashed(token))
    if settings.authenticate and not needs_no_seat(settings, access, caller):
        caller = Caller(seat=await _hosts_word(settings.authenticate, connection, encounter))
    check_credentials(settings, access, caller)
    return caller


def _token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and token.strip():
        return token.strip()
    offers = connection.scope.get("subprotocols", ())
    return next((each for each in offers if each.startswith(_OFFERED)), "").removeprefix(_OFFERED)


async def _hosts_word(
    authenticate: Authenticate, connection: HTTPConnection, encounter: str | None
) -> str | None:
    try:
        ask = partial(authenticate, connection, encounter)
        said = ask() if iscoroutinefunction(authenticate) else await run_in_threadpool(ask)
        seat = await said if isawaitable(said) else said
    except HTTPException as refusal:
        raise Denied(refusal.status_code, str(refusal.detail)) from None
    except Exception as error:
        # Even one of our own errors is the host's fault here, and not an answer to the caller.
        raise RuntimeError("`authenticate` failed.") from error
    if not isinstance(seat, str | None):
        raise TypeError(f"`authenticate` must return a seat's name or None, not {type(seat)}.")
    # As an opening reads its fighters' names.
    return seat and normalize("NFC", seat)
