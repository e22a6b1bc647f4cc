"""The tables of a store file, and the version that names their layout."""

import sqlite3

from grapple_fsm.errors import NewerFormat

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"GRPL")

_TABLES = (
    """CREATE TABLE encounters (
        id TEXT PRIMARY KEY, life TEXT NOT NULL, stamp TEXT NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE records (
        encounter TEXT NOT NULL, n INTEGER NOT NULL CHECK (typeof(n) = 'integer'),
        hash TEXT NOT NULL, record BLOB NOT NULL, PRIMARY KEY (encounter, n)
    )""",
    """CREATE TABLE private (
        encounter TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (encounter, key)
    ) WITHOUT ROWID""",
    """CREATE TABLE snapshots (
        encounter TEXT NOT NULL, n INTEGER NOT NULL CHECK (typeof(n) = 'integer'),
        data BLOB NOT NULL, PRIMARY KEY (encounter, n)
    )""",
    """CREATE TABLE refusals (
        serial INTEGER PRIMARY KEY, encounter TEXT NOT NULL, data BLOB NOT NULL
    )""",
    "CREATE INDEX refusals_by_encounter ON refusals (encounter)",
    """CREATE TABLE changes (
        serial INTEGER PRIMARY KEY, writer TEXT NOT NULL, encounter TEXT NOT NULL,
        n INTEGER NOT NULL
    )""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
TABLES_BESIDE_ENCOUNTERS = ("records", "private", "snapshots", "refusals")

# Triggers keep an append to one statement. They belong to the connection, so they can name the
# writer. A new log's records go in before its encounter does, and so wake nobody.
_CHANGE_TRIGGERS = """
CREATE TEMP TRIGGER appended AFTER INSERT ON main.records
WHEN EXISTS (SELECT 1 FROM encounters WHERE id = new.encounter)
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', new.encounter, new.n); END;

CREATE TEMP TRIGGER restamped AFTER UPDATE ON main.encounters
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', new.id, -1); END;

CREATE TEMP TRIGGER deleted AFTER DELETE ON main.encounters
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', old.id, -1); END;

CREATE TEMP TRIGGER pruned AFTER INSERT ON main.changes WHEN new.serial % 1000 = 0
BEGIN DELETE FROM changes WHERE serial <= new.serial - 1000; END;
"""


def prepare(connection: sqlite3.Connection, writer: str) -> None:
    """Make a new connection ready, laying out the tables if the file is empty."""
    is_empty = _is_empty(connection)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # A sync that overwrites costs less than one that grows the file, so start the WAL over soon.
    connection.execute("PRAGMA wal_autocheckpoint = 256")
    connection.execute("PRAGMA temp_store = FILE")
    connection.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")
    if is_empty:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have got here first.
            if _is_empty(connection):
                for statement in _TABLES:
                    connection.execute(statement)
    connection.executescript(_CHANGE_TRIGGERS.format(writer=writer))


def _is_empty(connection: sqlite3.Connection) -> bool:
    """Raises unless the file is empty or is a store that this version can use."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return True
    if application != _APPLICATION_ID:
        raise sqlite3.DatabaseError("it is another program's database")
    if version > FORMAT_VERSION:
        raise NewerFormat(
            f"The store is in SQLite format {version}, and this grapple-fsm knows formats up to "
            f"{FORMAT_VERSION}. Upgrade grapple-fsm to use it."
        )
    return False
