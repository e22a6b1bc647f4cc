"""The SQL of each operation.

A read starts from the encounter's row and joins the rest, so that one statement sees one moment
and gives no rows only when the encounter is not there. Stored bytes are cast, since an edit by
hand turns them into text.
"""

from collections.abc import Sequence
from sqlite3 import Connection

from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.sqlite.schema import TABLES_BESIDE_ENCOUNTERS
from grapple_fsm.log.store import MAX_REFUSALS, PAGE, Append, Head, already_exists, not_found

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
LEFT JOIN records ON encounter = id AND n >= ? AND n < ?
WHERE id = ? AND life = ? ORDER BY n LIMIT {PAGE}
"""
_TRIM_REFUSALS = f"""
DELETE FROM refusals WHERE encounter = ?1 AND serial <= (
    SELECT serial FROM refusals WHERE encounter = ?1
    ORDER BY serial DESC LIMIT 1 OFFSET {MAX_REFUSALS}
)
"""
SAVE_SNAPSHOT = """
INSERT OR REPLACE INTO snapshots SELECT id, ?, ? FROM encounters WHERE id = ? AND life = ?
"""
SNAPSHOT = """
SELECT n, CAST(data AS BLOB) FROM encounters LEFT JOIN snapshots ON encounter = id AND n <= ?
WHERE id = ? ORDER BY n DESC LIMIT 1
"""
REFUSALS = """
SELECT CAST(data AS BLOB) FROM encounters LEFT JOIN refusals ON encounter = id
WHERE id = ? ORDER BY serial DESC
"""
CHANGES = "SELECT serial, writer, encounter, n FROM changes WHERE serial > ? ORDER BY serial"


def require_absent(encounter: str, connection: Connection) -> None:
    if connection.execute("SELECT 1 FROM encounters WHERE id = ?", (encounter,)).fetchall():
        raise already_exists(encounter)


def stage(entries: list[Entry], connection: Connection) -> None:
    connection.execute("CREATE TEMP TABLE IF NOT EXISTS staged (n, hash, record)")
    connection.executemany("INSERT INTO temp.staged VALUES (?, ?, ?)", entries)


def publish(encounter: str, head: Head, connection: Connection) -> None:
    require_absent(encounter, connection)
    # A new life inherits nothing, even from one that was deleted by hand.
    _clear(encounter, connection)
    connection.execute("INSERT INTO records SELECT ?, * FROM temp.staged", (encounter,))
    connection.execute(
        "INSERT INTO encounters VALUES (?, ?, ?)", (encounter, head.life, head.stamp)
    )
    connection.executemany(
        "INSERT INTO private VALUES (?, ?, ?)",
        [(encounter, key, value) for key, value in head.private.items()],
    )


def head(encounter: str, connection: Connection) -> Head:
    rows = connection.execute(_HEAD, (encounter,)).fetchall()
    if not rows:
        raise not_found(encounter)
    n, last_hash, life, stamp, _, _ = rows[0]
    private = {key: value for *_, key, value in rows if key is not None}
    return Head(n, last_hash, life, stamp, private)


def append(encounter: str, entry: Entry, after: Head, connection: Connection) -> bool:
    values = (encounter, *entry, after.stamp, after.n, after.hash)
    return connection.execute(_APPEND, values).rowcount == 1


def append_each(appends: Sequence[Append], connection: Connection) -> list[bool]:
    return [append(*each, connection) for each in appends]


def page(encounter: str, life: str, start: int, stop: int, connection: Connection) -> list[Entry]:
    rows = connection.execute(_PAGE, (start, stop, encounter, life)).fetchall()
    if not rows:
        raise not_found(encounter)
    return [] if rows[0][0] is None else list(map(Entry._make, rows))


def delete(encounter: str, life: str, connection: Connection) -> None:
    remove = "DELETE FROM encounters WHERE id = ? AND life = ?"
    if connection.execute(remove, (encounter, life)).rowcount:
        _clear(encounter, connection)


def _clear(encounter: str, connection: Connection) -> None:
    for table in TABLES_BESIDE_ENCOUNTERS:
        connection.execute(f"DELETE FROM {table} WHERE encounter = ?", (encounter,))


def set_private(encounter: str, life: str, key: str, value: str, connection: Connection) -> None:
    restamp = "UPDATE encounters SET stamp = ? WHERE id = ? AND life = ?"
    if not connection.execute(restamp, (new_mark(), encounter, life)).rowcount:
        raise not_found(encounter)
    connection.execute("INSERT OR REPLACE INTO private VALUES (?, ?, ?)", (encounter, key, value))


def note_refusal(encounter: str, life: str, data: bytes, connection: Connection) -> None:
    connection.execute(
        "INSERT INTO refusals SELECT NULL, id, ? FROM encounters WHERE id = ? AND life = ?",
        (data, encounter, life),
    )
    connection.execute(_TRIM_REFUSALS, (encounter,))
