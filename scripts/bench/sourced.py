"""The peer `eventsourcing`, at its fastest, keeping our events' data and judging nothing."""

from pathlib import Path
from typing import Any

from eventsourcing.application import Application  # type: ignore[import-not-found]
from eventsourcing.domain import Aggregate, event  # type: ignore[import-not-found]

from bench.rows import require

_FULL = 2


class Bout(Aggregate):  # type: ignore[misc]
    def __init__(self) -> None:
        self.count = 0
        self.last: Any = None

    @event("Happened")  # type: ignore[untyped-decorator]
    def happen(self, data: Any) -> None:
        self.count += 1
        self.last = data


class Journal:
    """One aggregate in a SQLite file."""

    def __init__(self, path: Path) -> None:
        self._env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        cached = {
            "AGGREGATE_CACHE_MAXSIZE": "0",
            "AGGREGATE_CACHE_FASTFORWARD": "n",
            "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
        }
        self._app = Application(self._env | cached)
        bout = Bout()
        self._id = bout.id
        self._app.save(bout)
        require(self._app.repository.get(self._id) is bout, "eventsourcing's cache is off.")
        with self._app.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous")
            mode, sync = cursor.fetchone()
        require((mode, sync) == ("wal", _FULL), f"eventsourcing has {mode}, synchronous {sync}.")

    def record(self, commands: list[list[Any]]) -> None:
        """Each command is one transaction, with one event for each of its items."""
        for items in commands:
            bout = self._app.repository.get(self._id)
            for data in items:
                bout.happen(data)
            self._app.save(bout)

    def replay(self, expected: int) -> None:
        app = Application(self._env)
        count = app.repository.get(self._id).count
        app.close()
        require(count == expected, f"eventsourcing replayed {count} events, not {expected}.")

    def close(self) -> None:
        self._app.close()
