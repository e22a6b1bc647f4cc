"""The tables of a store file, and the version that names their layout."""

import sqlite3

from grapple_fsm.errors import NewerFormat

# It rises only when code that knows the last format could misread or spoil the file.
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
# A file that lacks these gains them when it is opened. The trigger keeps them right even under a
# program that does not know of them.
_LATER_TABLES = (
    """CREATE TABLE labels (
        encounter TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (encounter, name)
    ) WITHOUT ROWID""",
    "CREATE INDEX labels_by_value ON labels (name, value)",
    "CREATE TABLE consumers (name TEXT PRIMARY KEY) WITHOUT ROWID",
    """CREATE TABLE positions (
        encounter TEXT NOT NULL, consumer TEXT NOT NULL, n INTEGER NOT NULL, hash TEXT NOT NULL,
        PRIMARY KEY (encounter, consumer)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER ended AFTER DELETE ON encounters BEGIN
        DELETE FROM labels WHERE encounter = old.id;
        DELETE FROM positions WHERE encounter = old.id;
    END""",
)
# Once the write-ahead log is longer, it is copied into the file and started over. A sync that
# overwrites costs less than one that grows the file, so that is soon.
WAL_BYTES = 2**20
TABLES_BESIDE_ENCOUNTERS = ("records", "private", "snapshots", "refusals")

# Triggers keep an append to one statement. They belong to the connection, so they can name the
# writer. A new log's records go in before its encounter does, and so make one wake-up.
_CHANGE_TRIGGERS = """
CREATE TEMP TRIGGER appended AFTER INSERT ON main.records
WHEN EXISTS (SELECT 1 FROM encounters WHERE id = new.encounter)
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', new.encounter, new.n); END;

CREATE TEMP TRIGGER created AFTER INSERT ON main.encounters BEGIN
INSERT INTO changes SELECT NULL, '{writer}', new.id, max(n) FROM records WHERE encounter = new.id;
END;

CREATE TEMP TRIGGER restamped AFTER UPDATE ON main.encounters
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', new.id, -1); END;

CREATE TEMP TRIGGER deleted AFTER DELETE ON main.encounters
BEGIN INSERT INTO changes VALUES (NULL, '{writer}', old.id, -1); END;

CREATE TEMP TRIGGER pruned AFTER INSERT ON main.changes WHEN new.serial % 1000 = 0
BEGIN DELETE FROM changes WHERE serial <= new.serial - 1000; END;
"""


def prepare(connection: sqlite3.Connection, writer: str) -> None:
    """Make a new connection ready, laying out the tables that the file lacks."""
    is_whole = not _missing(connection)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute("PRAGMA temp_store = FILE")
    connection.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
    try:
        if not is_whole:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Another process may have got here first.
                for statement in _missing(connection):
                    connection.execute(statement)
    except sqlite3.OperationalError as error:
        # The logs of a backup that cannot be written can still be read.
        if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
            raise
    connection.executescript(_CHANGE_TRIGGERS.format(writer=writer))


def _missing(connection: sqlite3.Connection) -> tuple[str, ...]:
    """Raises unless the file is empty or is a store that this version can use."""
    application, version, tables, has_later = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master),"
        " (SELECT count(*) FROM sqlite_master WHERE name = 'labels')"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return _TABLES + _LATER_TABLES
    if application != _APPLICATION_ID:
        raise sqlite3.DatabaseError("it is another program's database")
    if version > FORMAT_VERSION:
        raise NewerFormat(
            f"The store is in SQLite format {version}, and this grapple-fsm knows formats up to "
            f"{FORMAT_VERSION}. Upgrade grapple-fsm to use it."
        )
    return () if has_later else _LATER_TABLES
