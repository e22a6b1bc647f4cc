"""The store contract on one SQLite file."""

import time
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from grapple_fsm.errors import Conflict
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.sqlite import queries
from grapple_fsm.log.sqlite.database import Database, transaction
from grapple_fsm.log.store import (
    PAGE,
    Append,
    Head,
    Wake,
    not_found,
    nothing_to_store,
    pages,
    storable,
)
from grapple_fsm.log.watching import watch

_POLL_SECONDS = 0.02


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        self.ping()

    def create(self, encounter: str, entries: Iterable[Entry], private: Mapping[str, str]) -> Head:
        database = self._database
        database.run(partial(queries.require_absent, checked_id(encounter)))
        # A temporary table takes no lock on the file, however slowly the entries come.
        with database.own_connection() as connection:
            last = None
            for page in pages(entries):
                stage = transaction(partial(queries.stage, page), "DEFERRED")
                database.patiently(partial(stage, connection))
                last = page[-1]
            if last is None:
                raise nothing_to_store()
            head = Head(last.n, last.hash, new_mark(), new_mark(), dict(private))
            publish = transaction(partial(queries.publish, encounter, head))
            database.patiently(partial(publish, connection))
        return head

    def head(self, encounter: str) -> Head:
        return self._database.run(partial(queries.head, checked_id(encounter)))

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        if self._database.run(partial(queries.append, checked_id(encounter), entry, after)):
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
        return self._database.run(transaction(partial(queries.append_each, appends)))

    def confirm(self, encounter: str) -> None:
        """A commit is on disk before any connection can see it."""

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        start, stop = storable(start), storable(stop)
        while True:
            read_page = partial(queries.page, checked_id(encounter), life, start, stop)
            page = self._database.run(read_page)
            yield from page
            if len(page) < PAGE:
                return
            start = page[-1].n + 1

    def ids(self) -> list[str]:
        return [each for (each,) in self._database.rows("SELECT id FROM encounters ORDER BY id")]

    def delete(self, encounter: str, life: str | None = None) -> None:
        life = self.head(encounter).life if life is None else life
        self._database.run(transaction(partial(queries.delete, checked_id(encounter), life)))

    def set_private(self, encounter: str, life: str, key: str, value: str) -> None:
        change = partial(queries.set_private, checked_id(encounter), life, key, value)
        self._database.run(transaction(change))

    def save_snapshot(self, encounter: str, life: str, n: int, data: bytes) -> None:
        self._database.rows(queries.SAVE_SNAPSHOT, (n, data, checked_id(encounter), life))

    def snapshot(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        rows = self._database.rows(queries.SNAPSHOT, (storable(at_most), checked_id(encounter)))
        if not rows:
            raise not_found(encounter)
        n, data = rows[0]
        return None if n is None else (n, data)

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        note = partial(queries.note_refusal, checked_id(encounter), life, data)
        self._database.run(transaction(note))

    def refusals(self, encounter: str) -> list[bytes]:
        rows = self._database.rows(queries.REFUSALS, (checked_id(encounter),))
        if not rows:
            raise not_found(encounter)
        return [data for (data,) in rows if data is not None]

    def watching(self, wake: Wake) -> AbstractContextManager[None]:
        return watch(self._changes, wake)

    def ping(self) -> None:
        self._database.rows("SELECT 1 FROM encounters LIMIT 1")

    def warnings(self) -> list[str]:
        return []

    def close(self) -> None:
        self._database.close()

    def _changes(self) -> Iterator[list[tuple[str, int]]]:
        database = self._database
        [(seen,)] = database.rows("SELECT coalesce(max(serial), 0) FROM changes")
        while True:
            rows = database.rows(queries.CHANGES, (seen,))
            seen = rows[-1][0] if rows else seen
            yield [(encounter, n) for _, writer, encounter, n in rows if writer != database.writer]
            time.sleep(_POLL_SECONDS)
