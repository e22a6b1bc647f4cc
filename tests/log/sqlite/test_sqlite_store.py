import multiprocessing
import os
import shutil
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from grapple_fsm import Referee
from grapple_fsm.errors import NewerFormat, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.sqlite.database import Database
from grapple_fsm.log.sqlite.schema import WAL_BYTES
from grapple_fsm.log.urls import open_store
from tests.log.entries import append_next, caught_up, entry, log_of, whole_log

# Written by the first release: `lock` is its GURPS example, and `fair` a new Exalted encounter.
FIRST_FORMAT = Path(__file__).with_name("format-1.db")
NOBODY = 65534


@pytest.fixture
def store_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def by_hand(store, tmp_path):
    store.create("duel", log_of(4), {"secret": "s"})
    with closing(sqlite3.connect(tmp_path / "store.db", isolation_level=None)) as connection:
        yield connection.execute


def test_only_its_owner_can_read_the_file_and_its_journal(by_hand, tmp_path):
    assert by_hand("PRAGMA journal_mode").fetchone() == ("wal",)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3


def test_a_newer_format_is_refused_by_name(by_hand, store_url):
    by_hand("PRAGMA user_version = 2")
    with pytest.raises(NewerFormat, match="format 2"):
        open_store(store_url)


def test_another_programs_database_is_left_alone(tmp_path, store_url):
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = (tmp_path / "store.db").read_bytes()
    with pytest.raises(StoreUnreachable, match="another program's"):
        open_store(store_url)
    assert (tmp_path / "store.db").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("notes.txt", "not a database"),
        ("notes.txt/x.db", "Not a directory"),
        ("gone/x.db", "folder does not exist"),
        (".", "unable to open"),
    ],
)
def test_a_path_that_cannot_hold_a_store_is_unreachable(tmp_path, name, why):
    (tmp_path / "notes.txt").write_text("Anna owes Bors a drink. " * 50)
    with pytest.raises(StoreUnreachable, match=why) as raised:
        open_store(f"sqlite:///{tmp_path}/{name}")
    assert str(tmp_path) in str(raised.value)


def test_a_corrupt_file_is_unreachable(store, store_url, tmp_path):
    store.create("duel", log_of(2000), {})
    store.close()
    with (tmp_path / "store.db").open("r+b") as file:
        file.seek(100_000)
        file.write(b"\xff" * 50_000)
    with pytest.raises(StoreUnreachable, match="malformed"):
        whole_log(store)


def test_a_locked_file_can_be_read_and_is_written_once_it_is_free(store, by_hand):
    by_hand("BEGIN IMMEDIATE")
    assert whole_log(store) == log_of(4)
    with pytest.raises(StoreUnreachable, match="locked"):
        append_next(store)
    by_hand("ROLLBACK")
    append_next(store)
    assert whole_log(store) == log_of(5)


def test_rows_changed_by_hand_are_read_as_they_are(store, by_hand):
    by_hand("DELETE FROM records WHERE n = 1")
    by_hand("UPDATE records SET record = 'text', hash = x'ff' WHERE n = 3")
    assert whole_log(store) == [entry(0), entry(2), Entry(3, "\ufffd", b"text")]
    assert store.head("duel")[:2] == (3, "\ufffd")
    by_hand("DELETE FROM records")
    assert (store.head("duel")[:2], whole_log(store)) == ((-1, ""), [])


def test_a_log_deleted_by_hand_leaves_nothing_to_its_heir(store, by_hand):
    by_hand("DELETE FROM encounters")
    store.create("duel", log_of(1), {})
    assert (whole_log(store), store.head("duel").private) == (log_of(1), {})


def test_the_table_of_changes_stays_small(store, by_hand):
    by_hand("INSERT INTO changes VALUES (5, 'w', 'duel', 1), (1999, 'w', 'duel', 2)")
    append_next(store)
    assert by_hand("SELECT serial FROM changes").fetchall() == [(1999,), (2000,)]


def test_a_file_of_the_first_release_keeps_every_row_and_gains_labels_and_consumers(
    tmp_path, store_url, opened
):
    def rows():
        with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
            tables = ("encounters", "records", "private", "pragma_user_version")
            return [connection.execute(f"SELECT * FROM {each}").fetchall() for each in tables]

    shutil.copy(FIRST_FORMAT, tmp_path / "store.db")
    before, store = rows(), opened(store_url)
    assert caught_up(store) == sorted(row[:2] for row in before[1])
    assert rows() == before
    store.create("duel", log_of(1), {}, {"guild": "42"})
    assert (store.ids({"guild": "42"}), caught_up(store)) == (["duel"], [("duel", 0)])
    with Referee(store_url) as referee:
        referee.open("fair").move("gm", "close", reason="Enough.")
        assert [referee.open(name).audit().ok for name in ("fair", "lock")] == [True, True]


def test_a_program_that_knows_no_labels_or_consumers_still_deletes_them(store, by_hand):
    store.create("bout", log_of(1), {}, {"guild": "42"})
    caught_up(store)
    by_hand("DELETE FROM encounters WHERE id = 'bout'")
    store.create("bout", log_of(1), {})
    assert (store.ids({"guild": "42"}), caught_up(store)) == ([], [("bout", 0)])


def read_then_write(folder):
    """Leave a backup read-only while it is read, and then make only the file itself writable."""
    if os.getuid() == 0:
        os.setuid(NOBODY)
    path = Path(folder, "store.db")
    path.write_bytes(Path(folder, "backup.db").read_bytes())
    path.chmod(0o400)
    with closing(open_store(f"sqlite:///{path}")) as store:
        ids = store.ids()
    path.chmod(0o600)
    with pytest.raises(StoreUnreachable) as raised:
        open_store(f"sqlite:///{path}").create("duel", log_of(1), {})
    return ids, str(raised.value)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_read_only_file_opens_and_the_journal_that_it_leaves_read_only_is_named():
    # Another user cannot reach tmp_path.
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        shutil.copy(FIRST_FORMAT, Path(folder, "backup.db"))
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
            ids, error = child.submit(read_then_write, folder).result()
    assert ids == ["fair", "lock"]
    assert error.endswith("/store.db-shm.")


def test_every_checkpoint_shuts_out_writers_and_the_journal_stays_short(
    store, by_hand, tmp_path, monkeypatch
):
    rows, locked_out, sizes = Database.rows, [], []

    def rows_with_a_rival(database, query, *values):
        if "wal_checkpoint" in query:
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                by_hand("BEGIN IMMEDIATE")
            locked_out.append(query)
        return rows(database, query, *values)

    by_hand("PRAGMA busy_timeout = 0")
    monkeypatch.setattr(Database, "rows", rows_with_a_rival)
    life = store.head("duel").life
    for n in range(40):
        store.snapshots.save("duel", life, n, bytes(100_000))
        sizes.append((tmp_path / "store.db-wal").stat().st_size)
    assert 3 <= len(locked_out) <= 5
    assert max(sizes) < WAL_BYTES + 200_000
    assert store._database.rows("PRAGMA wal_autocheckpoint") == [(0,)]
