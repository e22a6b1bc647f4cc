"""The store contract on one SQLite file."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from grapple_fsm.log.sqlite.consumers import SqliteConsumers
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.sqlite.log import SqliteLog
from grapple_fsm.log.sqlite.private import SqlitePrivate
from grapple_fsm.log.sqlite.snapshots import SqliteSnapshots
from grapple_fsm.log.store import Store, Wake

_POLL_SECONDS = 0.02
_CHANGES = "SELECT serial, writer, encounter, n FROM changes WHERE serial > ? ORDER BY serial"


class SqliteStore(SqliteLog, Store):
    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        self.snapshots = SqliteSnapshots(self._database)
        self.private = SqlitePrivate(self._database)
        self.consumers = SqliteConsumers(self._database)
        self.ping()

    def watching(self, wake: Wake, own: bool = False) -> AbstractContextManager[None]:
        from grapple_fsm.log.watching import watch

        return watch(partial(self._changes, own), wake)

    def ping(self) -> None:
        self._database.rows("SELECT 1 FROM encounters LIMIT 1")

    def warnings(self) -> list[str]:
        return []

    def close(self) -> None:
        self._database.close()

    def _changes(self, own: bool) -> Iterator[list[tuple[str, int]]]:
        database = self._database
        [(seen,)] = database.rows("SELECT coalesce(max(serial), 0) FROM changes")
        while True:
            rows = database.rows(_CHANGES, seen)
            seen = rows[-1][0] if rows else seen
            yield [(name, n) for _, writer, name, n in rows if own or writer != database.writer]
            time.sleep(_POLL_SECONDS)
