"""Each encounter's log as rows. Stored bytes are cast, since an edit by hand makes them text."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from sqlite3 import Connection
from typing import Any

from grapple_fsm.errors import Conflict
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.sqlite.schema import TABLES_BESIDE_ENCOUNTERS
from grapple_fsm.log.store import (
    NO_LABELS,
    PAGE,
    Append,
    Head,
    Labels,
    already_exists,
    pages,
    storable,
)

_EXISTS = "SELECT 1 FROM encounters WHERE id = ?"
_LABELLED = "SELECT encounter FROM labels WHERE name = ? AND value = ?"
_HEAD = """
SELECT coalesce(n, -1), CAST(coalesce(hash, '') AS TEXT), life, stamp, key, value FROM encounters
LEFT JOIN records ON records.encounter = id
    AND n = (SELECT max(n) FROM records WHERE encounter = ?1)
LEFT JOIN private ON private.encounter = id
WHERE id = ?1
"""
_APPEND = """
INSERT INTO records SELECT id, ?2, ?3, ?4 FROM encounters
WHERE id = ?1 AND stamp = ?5 AND ?2 = ?6 + 1
    AND (?6, ?7) = (SELECT n, hash FROM records WHERE encounter = ?1 ORDER BY n DESC LIMIT 1)
"""
_PAGE = f"""
SELECT n, CAST(hash AS TEXT), CAST(record AS BLOB) FROM encounters
LEFT JOIN records ON encounter = id AND n >= ?3 AND n < ?4
WHERE id = ?1 AND life = ?2 ORDER BY n LIMIT {PAGE}
"""


class SqliteLog:
    _database: Database

    def create(
        self,
        encounter: str,
        entries: Iterable[Entry],
        private: Mapping[str, str],
        labels: Labels = NO_LABELS,
    ) -> Head:
        if self._database.rows(_EXISTS, checked_id(encounter)):
            raise already_exists(encounter)
        life, stamp = new_mark(), new_mark()
        with self._database.writing(staged=pages(entries)) as connection:
            if connection.execute(_EXISTS, (encounter,)).fetchall():
                raise already_exists(encounter)
            # A new life inherits nothing, even from one that was deleted by hand.
            _clear(connection, encounter)
            connection.execute("INSERT INTO records SELECT ?, * FROM temp.staged", (encounter,))
            connection.execute("INSERT INTO encounters VALUES (?, ?, ?)", (encounter, life, stamp))
            for table, values in (("private", private), ("labels", labels)):
                rows = [(encounter, *each) for each in values.items()]
                connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
            return _head(connection.execute(_HEAD, (encounter,)).fetchall())

    def head(self, encounter: str) -> Head:
        return _head(self._database.rows_of(encounter, _HEAD))

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        if self._database.write(_APPEND, *_row(checked_id(encounter), entry, after)):
            return
        head = self.head(encounter)
        if head.life == after.life:
            there = self.read(encounter, head.life, entry.n, entry.n + 1)
            if any(each.hash == entry.hash for each in there):
                return
        raise Conflict(head.n, head.hash)

    def lane(self, encounter: str) -> Hashable:
        return self._database

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        with self._database.writing() as connection:
            return [connection.execute(_APPEND, _row(*each)).rowcount == 1 for each in appends]

    def confirm(self, encounter: str, n: int, hash: str) -> None:
        """A commit is on disk before any connection can see it."""

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        while True:
            rows = self._database.rows_of(encounter, _PAGE, life, storable(start), storable(stop))
            if rows[0][0] is not None:
                yield from map(Entry._make, rows)
            if len(rows) < PAGE:
                return
            start = rows[-1][0] + 1

    def ids(self, labels: Labels = NO_LABELS) -> list[str]:
        query = " INTERSECT ".join([_LABELLED] * len(labels)) or "SELECT id FROM encounters"
        rows = self._database.rows(f"{query} ORDER BY 1", *chain.from_iterable(labels.items()))
        return [each for (each,) in rows]

    def delete(self, encounter: str, life: str | None = None, last: str | None = None) -> None:
        life = self.head(encounter).life if life is None else life
        with self._database.writing() as connection:
            rows = connection.execute(_HEAD, (checked_id(encounter),)).fetchall()
            if rows and (head := _head(rows)).life == life:
                if last not in (None, head.hash):
                    raise Conflict(head.n, head.hash)
                connection.execute("DELETE FROM encounters WHERE id = ?", (encounter,))
                _clear(connection, encounter)


def _row(encounter: str, entry: Entry, after: Head) -> tuple[object, ...]:
    return (encounter, *entry, after.stamp, after.n, after.hash)


def _head(rows: list[Any]) -> Head:
    n, last_hash, life, stamp, _, _ = rows[0]
    private = {key: value for *_, key, value in rows if key is not None}
    return Head(n, last_hash, life, stamp, private)


def _clear(connection: Connection, encounter: str) -> None:
    for table in TABLES_BESIDE_ENCOUNTERS:
        connection.execute(f"DELETE FROM {table} WHERE encounter = ?", (encounter,))
