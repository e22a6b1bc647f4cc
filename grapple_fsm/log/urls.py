"""Choosing a store by its URL."""

import os
import re
from pathlib import Path
from typing import get_args

from grapple_fsm.errors import BadInput, StoreUnreachable, suggestion
from grapple_fsm.log.store import Store, WaitFor

_SCHEMES = (
    *("sqlite", "memory", "redis", "rediss", "unix"),
    *("redis+cluster", "rediss+cluster", "redis+sentinel", "rediss+sentinel"),
)
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]{0,30})://", re.IGNORECASE)


def open_store(url: str | None = None, *, wait_for: WaitFor | None = None) -> Store:
    """The store at `url`, else at `GRAPPLE_STORE`, else a file in the user's data folder.

    With `wait_for`, a write returns only once it is on disk, or on a replica.
    """
    if wait_for is not None and wait_for not in get_args(WaitFor):
        raise BadInput(f"Cannot wait for {wait_for!r}. {suggestion(wait_for, get_args(WaitFor))}")
    url = (os.environ.get("GRAPPLE_STORE", "").strip() or None) if url is None else url.strip()
    # Only the store that is used is imported, so that a short command starts quickly.
    if url is not None and url.lower() in ("memory:", "memory://"):
        if wait_for:
            raise BadInput(f"A store in memory has no {wait_for} to wait for.")
        from grapple_fsm.log.memory.store import MemoryStore

        return MemoryStore()
    if url is None or _scheme(url) == "sqlite":
        if wait_for == "replicas":
            raise BadInput("A SQLite store has no replicas to wait for. It always waits for disk.")
        from grapple_fsm.log.sqlite.store import SqliteStore

        return SqliteStore(_default_path() if url is None else _sqlite_path(url))

    from grapple_fsm.log.redis.store import RedisStore

    return RedisStore(url, redacted(url), wait_for)


def redacted(url: str) -> str:
    """The URL without its user and password, even if they were not properly escaped."""
    scheme = match[0] if (match := _SCHEME.match(url)) else ""
    if scheme.lower() == "sqlite://":
        return url
    rest = re.sub(r"(?is)(password=).*", r"\1***", url.removeprefix(scheme))
    _, at, place = rest.rpartition("@")
    return f"{scheme}***@{place}" if at else scheme + place


def _default_path() -> Path:
    from platformdirs import user_data_path

    folder = user_data_path("grapple-fsm", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreUnreachable(
            f"Cannot make the folder {folder}: {error.strerror}. Name a store with GRAPPLE_STORE."
        ) from None
    return folder / "encounters.db"


def _scheme(url: str) -> str:
    # A URL that cannot be read is never quoted, since there is no telling where its password is.
    if url.lower().startswith("memory"):
        raise BadInput("A store in memory has no name or options. Write memory: alone.")
    if not (match := _SCHEME.match(url)):
        raise BadInput("A store is a URL, such as sqlite:///fights.db or redis://localhost:6379.")
    if (scheme := match[1].lower()) not in _SCHEMES:
        raise BadInput(f"There is no kind of store called {scheme}. {suggestion(scheme, _SCHEMES)}")
    return scheme


def _sqlite_path(url: str) -> Path:
    host, _, written = url.partition("://")[2].partition("/")
    if host or written in ("", ":memory:") or "?" in written or not written.isprintable():
        raise BadInput(
            "A SQLite store is one file, with no options: sqlite:///fights.db (three slashes) "
            "in this folder, or sqlite:////data/fights.db (four) from the root."
        )
    # These two leave an unknown ~user or an unreadable folder for SQLite to report.
    path = Path(os.path.expanduser(written)).absolute()  # noqa: PTH111
    is_folder, from_root = os.path.isdir, Path("/", written)
    # `sqlite://$PWD/x.db` is one slash short, and its only reading that can work is from the root.
    return from_root if not is_folder(path.parent) and is_folder(from_root.parent) else path
