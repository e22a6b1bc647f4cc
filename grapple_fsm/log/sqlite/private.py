"""Secrets, token hashes and refused moves as rows."""

from typing import NamedTuple

from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.store import MAX_REFUSALS, not_found

_RESTAMP = "UPDATE encounters SET stamp = ? WHERE id = ? AND life = ?"
_SET = "INSERT OR REPLACE INTO private VALUES (?, ?, ?)"
_NOTE_REFUSAL = "INSERT INTO refusals SELECT NULL, id, ? FROM encounters WHERE id = ? AND life = ?"
_TRIM_REFUSALS = f"""
DELETE FROM refusals WHERE encounter = ?1 AND serial <= (
    SELECT serial FROM refusals WHERE encounter = ?1
    ORDER BY serial DESC LIMIT 1 OFFSET {MAX_REFUSALS}
)
"""
_REFUSALS = """
SELECT CAST(data AS BLOB) FROM encounters LEFT JOIN refusals ON encounter = id
WHERE id = ?1 ORDER BY serial DESC
"""


class SqlitePrivate(NamedTuple):
    database: Database

    def set(self, encounter: str, life: str, key: str, value: str) -> None:
        with self.database.writing() as connection:
            if not connection.execute(_RESTAMP, (new_mark(), checked_id(encounter), life)).rowcount:
                raise not_found(encounter)
            connection.execute(_SET, (encounter, key, value))

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        with self.database.writing() as connection:
            connection.execute(_NOTE_REFUSAL, (data, checked_id(encounter), life))
            connection.execute(_TRIM_REFUSALS, (encounter,))

    def refusals(self, encounter: str) -> list[bytes]:
        return [data for (data,) in self.database.rows_of(encounter, _REFUSALS) if data is not None]
