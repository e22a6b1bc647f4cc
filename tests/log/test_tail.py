"""Following every encounter, on every store."""

from collections import defaultdict
from contextlib import closing
from itertools import islice

import pytest

from grapple_fsm.errors import BadInput, DamagedLog
from grapple_fsm.log import tail
from grapple_fsm.log.chain import Entry, digest
from grapple_fsm.log.consumers import Position
from grapple_fsm.log.store import PAGE
from grapple_fsm.log.tail import Tail
from tests.log.entries import append_next, caught_up, entry, log_of, next_record

pytestmark = pytest.mark.parametrize(
    "store_url", ["memory", "sqlite", "redis", "cluster"], indirect=True
)


def test_each_record_is_given_in_order_from_record_0_with_its_hash(store):
    lengths = {"long": PAGE + 3, "short": 1, "Short": 4}
    for name, length in lengths.items():
        store.create(name, log_of(length), {})
    given = defaultdict(list)
    for each in Tail(store, "stats").deliveries(until_idle=True):
        given[each.pop("encounter")].append(each)
    assert given == {
        name: [{"n": n, "head": entry(n).hash, "record": {"n": n, "by": "Åsa"}} for n in range(end)]
        for name, end in lengths.items()
    }


def test_each_consumer_goes_on_from_its_own_place(store):
    store.create("duel", log_of(2), {})
    assert caught_up(store, "stats") == [("duel", 0), ("duel", 1)]
    append_next(store)
    store.create("bout", log_of(1), {})
    assert caught_up(store, "stats") == [("bout", 0), ("duel", 2)]
    assert caught_up(store, "stats") == []
    assert len(caught_up(store, "mail")) == 4
    assert store.consumers.names() == ["mail", "stats"]


def test_the_record_in_hand_when_a_consumer_stops_is_given_again(store):
    store.create("duel", log_of(5), {})
    with closing(Tail(store, "stats").deliveries(until_idle=True)) as records:
        assert [each.n for each in islice(records, 3)] == [0, 1, 2]
    assert caught_up(store) == [("duel", 2), ("duel", 3), ("duel", 4)]


def test_a_slow_consumers_place_is_saved_without_its_stopping(store, monkeypatch):
    monkeypatch.setattr(tail, "_SAVE_SECONDS", -1)
    life = store.create("duel", log_of(5), {}).life
    records = Tail(store, "stats").deliveries(until_idle=True)
    assert [each.n for each in islice(records, 3)] == [0, 1, 2]
    assert list(store.consumers.behind("stats")) == [Position("duel", life, *entry(1)[:2])]
    records.close()


def test_it_is_not_idle_while_records_come_in(store):
    store.create("duel", log_of(1), {})
    seen = []
    for each in Tail(store, "stats").deliveries(until_idle=True):
        seen.append(each.n)
        if each.n < 2:
            append_next(store)
    assert seen == [0, 1, 2]


def test_an_id_used_again_is_given_from_record_0_even_with_the_same_records(store):
    old = store.create("duel", log_of(2), {})
    caught_up(store)
    store.delete("duel")
    store.create("duel", log_of(2), {})
    store.consumers.advance("stats", Position("duel", old.life, old.n, old.hash))
    assert caught_up(store) == [("duel", 0), ("duel", 1)]


def test_an_encounter_deleted_while_it_is_read_costs_no_other(store):
    for name in ("a", "b", "c"):
        store.create(name, log_of(1), {})
    records = Tail(store, "stats").deliveries(until_idle=True)
    assert next(records).encounter == "a"
    store.delete("a")
    store.delete("b")
    assert [each.encounter for each in records] == ["c"]


@pytest.mark.parametrize("n", [1, 7])
def test_a_log_that_no_longer_holds_the_last_record_given_is_given_again(store, n):
    life = store.create("duel", log_of(3), {}).life
    store.consumers.advance("stats", Position("duel", life, n, entry(n, "Bors").hash))
    assert caught_up(store) == [("duel", 0), ("duel", 1), ("duel", 2)]


@pytest.mark.parametrize("spoilt", [Entry(1, "0" * 64, b"{}"), Entry(1, digest(b"[1"), b"[1")])
def test_a_damaged_log_is_named_and_holds_up_no_other(store, spoilt):
    store.create("a", [entry(0), spoilt, entry(2)], {})
    store.create("b", log_of(1), {})
    seen = []
    with pytest.raises(DamagedLog, match="record 1: in a,"):
        seen.extend(Tail(store, "stats").deliveries(until_idle=True))
    assert [(each.encounter, each.n) for each in seen] == [("a", 0), ("b", 0)]


def test_a_forgotten_consumer_starts_over(store):
    store.create("duel", log_of(1), {})
    assert caught_up(store, "stats") == caught_up(store, "mail") == [("duel", 0)]
    store.consumers.forget("stats")
    assert store.consumers.names() == ["mail"]
    assert (caught_up(store, "stats"), caught_up(store, "mail")) == ([("duel", 0)], [])


def test_wake_ups_bring_what_is_still_to_come_with_no_sweep(store, monkeypatch):
    monkeypatch.setattr(tail, "_SWEEP_SECONDS", 3600)
    with closing(Tail(store, "stats").deliveries(until_idle=False)) as records:
        assert next(records) is None
        store.create("duel", log_of(1), {})
        assert next_record(records) == ("duel", 0)
        assert next(records) is None
        append_next(store)
        assert next_record(records) == ("duel", 1)


def test_a_consumers_name_is_checked_at_once(store):
    with pytest.raises(BadInput, match="not a consumer's name"):
        Tail(store, "my stats")
