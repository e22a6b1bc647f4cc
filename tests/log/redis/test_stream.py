"""The keys, as other programs see them and as they might leave them."""

import pytest

from grapple_fsm.errors import DamagedLog, NotFound, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.store import PAGE
from tests.log.entries import append_next, entry, log_of, whole_log

LOG = "grapple:{duel}:log"


@pytest.fixture
def store_url(redis_url):
    return redis_url


@pytest.fixture
def client(store, redis_server):
    store.create("duel", log_of(3), {"secret": "s"})
    return redis_server.client


def test_plain_xrange_shows_each_record_under_its_number(store, client):
    append_next(store)
    assert client.xrange(LOG) == [
        (entry_id, {b"hash": each.hash.encode(), b"record": each.data})
        for entry_id, each in zip([b"0-1", b"1-0", b"2-0", b"3-0"], log_of(4), strict=True)
    ]
    assert {key: client.ttl(key) for key in client.keys("*")} == {
        LOG.encode(): -1,
        b"grapple:{duel}:meta": -1,
        b"grapple:index": -1,
    }


def test_deleting_leaves_no_key(store, client):
    life = store.head("duel").life
    store.snapshots.save("duel", life, 1, b"state")
    store.private.note_refusal("duel", life, b"no")
    store.delete("duel")
    assert client.keys() == []


def test_what_is_staged_expires_and_goes_at_once_when_the_creator_fails(store, client):
    def failing():
        yield from log_of(PAGE)
        [staged] = client.keys("*other*")
        assert client.ttl(staged) > 0
        raise KeyError

    with pytest.raises(KeyError):
        store.create("other", failing(), {})
    assert client.keys("*other*") == []


@pytest.mark.parametrize("more", [0, 1])
def test_a_log_whose_start_has_expired_is_not_published(store, client, more):
    def too_slowly():
        yield from log_of(PAGE)
        client.delete(*client.keys("*other*"))
        yield from log_of(PAGE + more)[PAGE:]

    with pytest.raises(StoreUnreachable, match="none was stored"):
        store.create("other", too_slowly(), {})
    assert store.ids() == ["duel"]


def test_entries_changed_by_hand_are_read_as_they_are(store, client):
    client.xdel(LOG, "1-0")
    client.xadd(LOG, {"record": "r", "note": "x", "hash": b"\xff"}, id="2-7")
    client.xadd(LOG, {"note": "x"}, id=f"{10**18 + 1}-0")
    odd = [Entry(2, "\ufffd", b"r"), Entry(10**18 + 1, "", b"")]
    assert whole_log(store) == [entry(0), entry(2), *odd]
    assert store.head("duel")[:2] == (10**18 + 1, "")
    client.xtrim(LOG, 0, approximate=False)
    assert (store.head("duel")[:2], whole_log(store)) == ((-1, ""), [])


def test_the_number_of_a_removed_entry_is_not_used_again(store, client):
    client.xdel(LOG, "2-0")
    with pytest.raises(DamagedLog, match="record 2"):
        append_next(store)


def test_the_stream_alone_decides_whether_an_encounter_exists(store, client):
    client.copy(LOG, "grapple:{copy}:log")
    client.delete(LOG)
    assert store.ids() == ["copy"]
    append_next(store, "copy")
    assert whole_log(store, "copy") == log_of(4)
    with pytest.raises(NotFound):
        store.head("duel")
    store.create("duel", log_of(1), {})
    assert store.head("duel").private == {}


def test_spoilt_snapshots_are_as_good_as_none(store, client):
    client.set("grapple:{duel}:snapshots", "junk")
    assert store.snapshots.nearest("duel", 9) is None
    store.snapshots.save("duel", store.head("duel").life, 1, b"state")
    assert store.snapshots.nearest("duel", 9) == (1, b"state")
