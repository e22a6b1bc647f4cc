"""The server as an ASGI application, to mount inside another program."""

from collections.abc import Iterable

from starlette.types import ASGIApp

from grapple_fsm.log.store import WaitFor
from grapple_fsm.log.urls import open_store
from grapple_fsm.service.http.app import App
from grapple_fsm.service.runtime.backend import unless_away
from grapple_fsm.service.settings import Authenticate, Settings, check_settings

__all__ = ["Authenticate", "create_app"]

_DEFAULT = Settings()


def create_app(
    store: str | None = None,
    *,
    key: str | None = None,
    authenticate: Authenticate | None = None,
    allow_origins: Iterable[str] = (),
    wait_for: WaitFor | None = None,
    max_rate: int = _DEFAULT.max_rate,
    max_watchers: int = _DEFAULT.max_watchers,
    max_seat_watchers: int = _DEFAULT.max_seat_watchers,
    max_whatif_moves: int = _DEFAULT.max_whatif_moves,
    access_log: bool = False,
) -> ASGIApp:
    """Every route of `grapple serve`, under any prefix. It starts with its first request.

    `authenticate(connection, encounter_id)` replaces tokens: it returns the caller's seat, or None.
    For a route that needs the key, the id is None and "gm" admits. The other arguments are the
    flags of `grapple serve`. Raises `BadInput` for one that can never work.
    """
    settings = Settings(
        store=store,
        key=key,
        authenticate=authenticate,
        allow_origins=(allow_origins,) if isinstance(allow_origins, str) else tuple(allow_origins),
        wait_for=wait_for,
        max_rate=max_rate,
        max_watchers=max_watchers,
        max_seat_watchers=max_seat_watchers,
        max_whatif_moves=max_whatif_moves,
        access_log=access_log,
        is_mounted=True,
    )
    check_settings(settings)
    with unless_away():
        open_store(store, wait_for=wait_for).close()
    return App(settings)
