"""Snapshots as rows."""

from typing import NamedTuple

from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.store import storable

_SAVE = "INSERT OR REPLACE INTO snapshots SELECT id, ?, ? FROM encounters WHERE id = ? AND life = ?"
_NEAREST = """
SELECT n, CAST(data AS BLOB) FROM encounters LEFT JOIN snapshots ON encounter = id AND n <= ?2
WHERE id = ?1 ORDER BY n DESC LIMIT 1
"""


class SqliteSnapshots(NamedTuple):
    database: Database

    def save(self, encounter: str, life: str, n: int, data: bytes) -> None:
        self.database.write(_SAVE, n, data, checked_id(encounter), life)

    def nearest(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        [(n, data)] = self.database.rows_of(encounter, _NEAREST, storable(at_most))
        return None if n is None else (n, data)
