"""What an operator can set, and the limits that nobody can."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.errors import BadInput
from grapple_fsm.log.memory.store import MemoryStore
from grapple_fsm.log.store import Store, WaitFor

KILOBYTE = 2**10
MEGABYTE = 2**20

MAX_HEADERS = 512 * KILOBYTE
MAX_BODY = 256 * KILOBYTE
# A fight file can carry character sheets.
MAX_FIGHT_BODY = 8 * MEGABYTE
MAX_ARCHIVE_BODY = 256 * MEGABYTE
BODY_SECONDS = 60
# A longer reply is sent in pieces of about this size, as fast as its client reads.
CHUNK_BYTES = 128 * KILOBYTE

# From a Starlette `HTTPConnection` and an encounter's id (or None), the caller's seat or None.
Authenticate = Callable[[Any, Any], str | Awaitable[str | None] | None]


class Settings(Struct, frozen=True, kw_only=True):
    """The options of `grapple serve` and `create_app`. Limits count for each worker."""

    store: str | None = None
    wait_for: WaitFor | None = None
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    key: str | None = None
    allow_origins: tuple[str, ...] = ()
    max_rate: int = 20_000
    max_watchers: int = 10_000
    max_seat_watchers: int = 1_000
    max_whatif_moves: int = 20_000
    access_log: bool = False
    # Inside another program, which then decides what host names are answered.
    is_mounted: bool = False
    authenticate: Authenticate | None = None


def for_another_process(settings: Settings, store: Store) -> Settings | None:
    """None if no other process can reach this store."""
    if isinstance(store, MemoryStore):
        return None
    return replace(settings, store=store.url_for_others() or settings.store, authenticate=None)


def check_settings(settings: Settings) -> None:
    """Raises `BadInput` for what can never work."""
    if settings.key and not all("!" <= character <= "~" for character in settings.key):
        raise BadInput("The key travels in a header, so it must be ASCII with no spaces.")
    for origin in settings.allow_origins:
        scheme, _, host = origin.rstrip("/").partition("://")
        if origin != "*" and not (scheme and host and "/" not in host):
            raise BadInput(f"{origin!r} is not an origin, such as https://table.example.")
    if settings.authenticate is not None and not callable(settings.authenticate):
        raise BadInput("`authenticate` is a function of a connection and an encounter's id.")
    if settings.authenticate and "*" in settings.allow_origins:
        raise BadInput(
            "With `authenticate`, any page could use a player's cookies. List the origins."
        )
