"""The index beside crashes, and beside workers that keep none."""

from contextlib import closing

import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log import tail
from grapple_fsm.log.redis.index import Index
from grapple_fsm.log.tail import Tail
from tests.log.entries import append_next, caught_up, entry, log_of, next_record

pytestmark = pytest.mark.parametrize("store_url", ["redis", "cluster"], indirect=True)


class Keys:
    """Plain commands, to one server or to a cluster."""

    def __init__(self, nodes, holder_of):
        self._nodes, self._holder_of = nodes, holder_of

    def __call__(self, command, key, *values):
        return self._holder_of(key).client.execute_command(command, key, *values)

    def all(self):
        return sorted(key.decode() for node in self._nodes for key in node.client.keys("*"))

    def scans(self):
        counts = [node.client.info("commandstats") for node in self._nodes]
        return sum(each.get("cmdstat_scan", {"calls": 0})["calls"] for each in counts)

    def create_without_index(self, encounter, life="old"):
        """As the first release does."""
        self("DEL", f"grapple:{{{encounter}}}:log", f"grapple:{{{encounter}}}:meta")
        self("HSET", f"grapple:{{{encounter}}}:meta", "life", life, "stamp", "s")
        self.add(encounter, "0-1", entry(0))

    def add(self, encounter, entry_id, new):
        self("XADD", f"grapple:{{{encounter}}}:log", entry_id, "hash", new.hash, "record", new.data)


@pytest.fixture
def keys(store_url, request):
    if "+cluster" in store_url:
        cluster = request.getfixturevalue("redis_cluster")
        return Keys(cluster.nodes, cluster.holder_of)
    server = request.getfixturevalue("redis_server")
    return Keys([server], lambda _: server)


def test_keys_are_scanned_once_for_older_encounters_and_never_again(store, keys):
    keys.create_without_index("older")
    store.create("newer", log_of(1), {}, {"guild": "42"})
    before = keys.scans()
    assert (store.ids({"guild": "42"}), keys.scans()) == (["newer"], before)
    assert caught_up(store) == [("newer", 0), ("older", 0)]
    scans = keys.scans()
    keys.add("older", "1-0", entry(1))
    assert (caught_up(store), len(caught_up(store, "mail"))) == ([("older", 1)], 3)
    assert keys.scans() == scans > before


def test_a_sweep_finds_a_record_of_which_no_wake_up_told(store, keys, monkeypatch):
    monkeypatch.setattr(tail, "_SWEEP_SECONDS", 0)
    store.create("duel", log_of(1), {})
    with closing(Tail(store, "stats").deliveries(until_idle=False)) as records:
        assert (next_record(records), next(records)) == (("duel", 0), None)
        keys.add("duel", "1-0", entry(1))
        assert next_record(records) == ("duel", 1)


def test_a_later_encounter_with_no_index_is_found_by_its_first_move_or_by_a_rescan(store, keys):
    with closing(Tail(store, "stats").deliveries(until_idle=False)) as records:
        assert next(records) is None
        keys.create_without_index("moved")
        keys.create_without_index("still")
        append_next(store, "moved")
        assert next_record(records) == ("moved", 0)
    assert caught_up(store, "mail") == [("moved", 0), ("moved", 1)]
    store.consumers.rescan()
    assert caught_up(store, "mail") == [("still", 0)]


def test_an_id_that_a_worker_with_no_index_uses_again_is_followed_and_loses_its_labels(store, keys):
    store.create("duel", log_of(2), {}, {"guild": "42"})
    caught_up(store)
    keys.create_without_index("duel")
    assert (caught_up(store), store.ids({"guild": "42"})) == ([("duel", 0)], [])
    assert keys("ZRANGE", "grapple:index", 0, -1) == [b"!scanned", b"duel old"]


def test_a_reader_spares_the_entry_of_a_log_that_is_about_to_appear(store, monkeypatch):
    add = Index.add
    caught_up(store)

    def add_then_read(index, encounters):
        add(index, encounters)
        assert (store.ids({"guild": "42"}), caught_up(store)) == ([], [])

    monkeypatch.setattr(Index, "add", add_then_read)
    store.create("duel", log_of(1), {}, {"guild": "42"})
    assert (store.ids({"guild": "42"}), caught_up(store)) == (["duel"], [("duel", 0)])


def test_the_entries_of_a_creator_that_died_list_nothing_and_are_removed(store, keys, monkeypatch):
    add = Index.add

    def add_then_die(index, encounters):
        add(index, encounters)
        raise StoreUnreachable

    with monkeypatch.context() as patch:
        patch.setattr(Index, "add", add_then_die)
        with pytest.raises(StoreUnreachable):
            store.create("duel", log_of(1), {}, {"guild": "42"})
    [staged] = [key for key in keys.all() if "staged" in key]
    keys("PEXPIRE", staged, 0)
    assert (store.ids({"guild": "42"}), caught_up(store)) == ([], [])
    assert keys.all() == ["grapple:consumers", "grapple:index"]
    assert keys("ZRANGE", "grapple:index", 0, -1) == [b"!scanned"]


def test_deleting_leaves_nothing_in_an_index(store, keys):
    store.create("duel", log_of(1), {}, {"guild": "42", "a b": "c d"})
    store.delete("duel")
    assert keys.all() == []


def test_an_index_that_is_lost_is_built_again(store, keys):
    store.create("duel", log_of(1), {}, {"guild": "42"})
    caught_up(store)
    for key in ("grapple:index", "grapple:label:guild=42"):
        keys("DEL", key)
    append_next(store)
    assert (caught_up(store), store.ids({"guild": "42"})) == ([("duel", 1)], ["duel"])


def test_a_log_whose_hash_was_evicted_is_still_listed_and_followed(store, keys):
    store.create("duel", log_of(1), {}, {"guild": "42"})
    caught_up(store)
    keys("DEL", "grapple:{duel}:meta")
    assert (store.ids({"guild": "42"}), caught_up(store)) == (["duel"], [("duel", 0)])
    assert caught_up(store) == []
