"""Connections to one SQLite file, with its failures put into the store's terms."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.idle import Idle
from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.sqlite.schema import prepare
from grapple_fsm.log.store import PATIENCE_SECONDS

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

# SQLite's own wait backs off so far that a busy writer starves the rest, and it does not cover
# the switch to WAL. So it waits only this long, and `patiently` asks again.
_BUSY_SECONDS = 0.01


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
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

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return self.run(lambda connection: connection.execute(query, values).fetchall())

    def run(self, work: Work[Result]) -> Result:
        """Run work on a connection that no other thread has."""
        connection = self._take()
        try:
            return self.patiently(lambda: work(connection))
        finally:
            self._idle.put(connection)

    @contextmanager
    def own_connection(self) -> Iterator[sqlite3.Connection]:
        """A connection that is closed afterwards, and its temporary tables with it."""
        connection = self._take()
        try:
            yield connection
        finally:
            connection.close()

    def patiently(self, attempt: Callable[[], Result]) -> Result:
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
        return self._idle.take() or self.patiently(self._connect)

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
        return StoreUnreachable(f"Cannot use the SQLite store {self.path}: {why}.")


def transaction(work: Work[Result], kind: str = "IMMEDIATE") -> Work[Result]:
    def whole(connection: sqlite3.Connection) -> Result:
        with connection:
            connection.execute(f"BEGIN {kind}")
            return work(connection)

    return whole
