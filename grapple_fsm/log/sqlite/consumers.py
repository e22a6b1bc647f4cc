"""Consumers and their positions as rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grapple_fsm.log.consumers import Position
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.store import PAGE

_BEHIND = f"""
SELECT id, life, coalesce(done.n, -1), coalesce(done.hash, '') FROM encounters
LEFT JOIN positions AS done ON done.encounter = id AND consumer = ?
WHERE id {{}} ?
    AND done.hash IS NOT (SELECT hash FROM records WHERE encounter = id ORDER BY n DESC LIMIT 1)
ORDER BY id LIMIT {PAGE}
"""
_ADVANCE = """
INSERT OR REPLACE INTO positions SELECT id, ?1, ?4, ?5 FROM encounters WHERE id = ?2 AND life = ?3
"""


class SqliteConsumers(NamedTuple):
    database: Database

    def add(self, name: str) -> None:
        self.database.write("INSERT OR IGNORE INTO consumers VALUES (?)", name)

    def forget(self, name: str) -> None:
        self.database.write("DELETE FROM positions WHERE consumer = ?", name)
        self.database.write("DELETE FROM consumers WHERE name = ?", name)

    def names(self) -> list[str]:
        return [name for (name,) in self.database.rows("SELECT name FROM consumers ORDER BY name")]

    def behind(self, name: str, among: Sequence[str] | None = None) -> Iterator[Position]:
        if among is not None:
            for each in among:
                yield from map(Position._make, self.database.rows(_BEHIND.format("="), name, each))
            return
        after = ""
        while rows := self.database.rows(_BEHIND.format(">"), name, after):
            yield from map(Position._make, rows)
            after = rows[-1][0]

    def advance(self, name: str, position: Position) -> None:
        self.database.write(_ADVANCE, name, *position)

    def rescan(self) -> None:
        """The table of encounters lacks none."""
