"""What an operator can set, and the limits that nobody can."""

from msgspec import Struct

from grapple_fsm.log.store import WaitFor

KILOBYTE = 2**10
MEGABYTE = 2**20

MAX_HEADERS = 512 * KILOBYTE
MAX_BODY = 256 * KILOBYTE
# A fight file can carry character sheets.
MAX_FIGHT_BODY = 8 * MEGABYTE
MAX_ARCHIVE_BODY = 256 * MEGABYTE
BODY_SECONDS = 60


class Settings(Struct, frozen=True, kw_only=True):
    """The options of `grapple serve`. Limits count for each worker."""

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
