"""Connections to one SQLite file, with its failures put into the store's terms."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.idle import Idle
from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.sqlite.schema import WAL_BYTES, prepare
from grapple_fsm.log.store import PATIENCE_SECONDS, not_found

Result = TypeVar("Result")

# SQLite's own wait backs off so far that a busy writer starves the rest, and it does not cover
# the switch to WAL. So it waits only this long, and `_patiently` asks again.
_BUSY_SECONDS = 0.01


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        # SQLite keeps its journals beside the file that a link leads to.
        self._real = os.path.realpath(path)
        self.writer = new_mark()
        self._idle: Idle[sqlite3.Connection] = Idle()
        try:
            # The file will hold secrets. SQLite gives its journals the same mode.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        except FileNotFoundError:
            raise self._unreachable("its folder does not exist") from None
        except OSError as error:
            raise self._unreachable(error.strerror) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        """Run one statement that reads."""
        connection = self._take()
        try:
            return self._patiently(lambda: connection.execute(query, values).fetchall())
        finally:
            self._idle.put(connection)

    def rows_of(self, encounter: str, query: str, *values: object) -> list[Any]:
        """`?1` is the id, and the statement gives no rows only when the encounter is not there.

        So a read starts from the encounter's row and joins the rest, and sees one moment.
        """
        if rows := self.rows(query, checked_id(encounter), *values):
            return rows
        raise not_found(encounter)

    def write(self, statement: str, *values: object) -> int:
        """Run one statement as its own transaction. Returns how many rows it changed."""
        connection = self._take()
        try:
            changed = self._patiently(lambda: connection.execute(statement, values).rowcount)
            self._checkpoint_if_due(connection)
            return changed
        finally:
            self._idle.put(connection)

    @contextmanager
    def writing(self, staged: Iterable[list[Entry]] = ()) -> Iterator[sqlite3.Connection]:
        """A transaction with the file's one write lock, and these pages in `temp.staged`.

        A temporary table takes no lock on the file, however slowly the pages come.
        """
        connection = self._take()
        try:
            for page in staged:
                with connection:
                    connection.execute("BEGIN")
                    connection.execute("CREATE TEMP TABLE IF NOT EXISTS staged (n, hash, record)")
                    connection.executemany("INSERT INTO temp.staged VALUES (?, ?, ?)", page)
            self._patiently(lambda: connection.execute("BEGIN IMMEDIATE"))
            with connection:
                yield connection
            self._checkpoint_if_due(connection)
        except sqlite3.Error as error:
            raise self._unreachable(error) from None
        finally:
            if staged:
                connection.close()
            else:
                self._idle.put(connection)

    def _checkpoint_if_due(self, connection: sqlite3.Connection) -> None:
        """Copy the write-ahead log into the file, while nobody can commit.

        SQLite's own checkpoints run without the write lock. Before 3.51.3, one that starts just as
        another connection's commit restarts the log can lose later commits: the WAL-reset bug.
        """
        # The write has landed, and the next one tries this again.
        with suppress(OSError, sqlite3.Error, StoreUnreachable):
            if os.stat(f"{self._real}-wal").st_size > WAL_BYTES:  # noqa: PTH116
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    # A connection that is in a transaction cannot run one itself.
                    self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    def _patiently(self, attempt: Callable[[], Result]) -> Result:
        """Repeats the attempt while the file is locked, so it must be all or nothing."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return attempt()
            except sqlite3.Error as error:
                is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_locked or time.monotonic() > deadline:
                    raise self._unreachable(error) from None
                time.sleep(0.001)

    def close(self) -> None:
        while connection := self._idle.take():
            connection.close()

    def _take(self) -> sqlite3.Connection:
        return self._idle.take() or self._patiently(self._connect)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.text_factory = lambda text: text.decode(errors="replace")
        try:
            prepare(connection, self.writer)
        except BaseException:
            connection.close()
            raise
        return connection

    def _unreachable(self, why: object) -> StoreUnreachable:
        # SQLite blames the database, whichever of its three files it could not write.
        files = (self._real + end for end in ("", "-wal", "-shm"))
        shut = [each for each in files if os.path.isfile(each) and not os.access(each, os.W_OK)]  # noqa: PTH113
        note = f" This user cannot write {' or '.join(shut)}." if shut else ""
        return StoreUnreachable(f"Cannot use the SQLite store {self.path}: {why}.{note}")
