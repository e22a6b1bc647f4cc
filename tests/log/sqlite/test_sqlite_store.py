import sqlite3
from contextlib import closing

import pytest

from grapple_fsm.errors import NewerFormat, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.urls import open_store
from tests.log.entries import append_next, entry, log_of, whole_log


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
