"""What every store promises one caller, in memory and on SQLite, Redis and Redis Cluster."""

from itertools import islice

import pytest

from grapple_fsm.errors import AlreadyExists, BadInput, Conflict, NotFound
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.store import MAX_REFUSALS, PAGE, Append
from tests.log.entries import append_next, entry, log_of, whole_log

pytestmark = pytest.mark.parametrize(
    "store_url", ["memory", "sqlite", "redis", "cluster"], indirect=True
)


@pytest.fixture
def head(store):
    return store.create("duel", log_of(3), {"secret": "ß", "life": "not the store's own"})


def test_a_created_log_reads_back_whole(store, head):
    assert store.head("duel") == head
    assert (head.n, head.hash) == entry(2)[:2]
    assert head.private == {"secret": "ß", "life": "not the store's own"}
    assert whole_log(store) == log_of(3)


def test_stored_bytes_are_exact(store):
    odd = Entry(0, "007", bytes(range(256)) * 4000)
    store.create("duel", [odd], {})
    assert whole_log(store) == [odd]


def test_an_id_is_created_once(store, head):
    with pytest.raises(AlreadyExists, match="duel"):
        store.create("duel", log_of(1), {})
    assert store.head("duel") == head


def test_a_creator_that_is_overtaken_loses(store):
    def slowly():
        yield from log_of(PAGE + 1)
        store.create("duel", log_of(1), {})

    with pytest.raises(AlreadyExists):
        store.create("duel", slowly(), {"secret": "s"})
    assert whole_log(store) == log_of(1)
    assert store.head("duel").private == {}


def test_a_log_appears_whole_or_not_at_all(store):
    def failing():
        yield from log_of(2 * PAGE + 1)
        assert store.ids() == []
        raise KeyError

    with pytest.raises(KeyError):
        store.create("duel", failing(), {})
    assert store.ids() == []
    store.create("duel", log_of(2), {})
    assert whole_log(store) == log_of(2)


def test_a_log_cannot_be_empty(store):
    with pytest.raises(BadInput, match="opening record"):
        store.create("duel", [], {})
    assert store.ids() == []


def test_an_append_moves_the_head_and_nothing_else(store, head):
    store.append("duel", entry(3), head)
    assert store.head("duel") == head._replace(n=3, hash=entry(3).hash)
    assert whole_log(store) == log_of(4)


@pytest.mark.parametrize(
    ("n", "stale"),
    [
        (3, {"hash": "other"}),
        (3, {"stamp": "other"}),
        (2, {"n": 1, "hash": entry(1).hash}),
        (4, {"n": 3}),
        (4, {}),
        (2, {}),
    ],
)
def test_an_append_must_follow_the_very_head(store, head, n, stale):
    with pytest.raises(Conflict) as raised:
        store.append("duel", entry(n, "Bors"), head._replace(**stale))
    assert (raised.value.n, raised.value.head) == (head.n, head.hash)
    assert whole_log(store) == log_of(3)


def test_repeating_an_append_that_landed_succeeds_and_adds_nothing(store, head):
    store.append("duel", entry(3), head)
    append_next(store)
    store.private.set("duel", head.life, "token", "new")
    store.append("duel", entry(3), head)
    store.confirm("duel", *entry(3)[:2])
    assert whole_log(store) == log_of(5)


def test_appends_made_together_are_each_compared_as_if_alone(store, head):
    # A server knows the script only once it has run it.
    append_next(store)
    names = (f"bout{n}" for n in range(100) if store.lane(f"bout{n}") == store.lane("duel"))
    heads = {name: store.create(name, log_of(2), {}) for name in islice(names, 4)}
    a, b, c, gone = heads
    store.delete(gone)
    landed = store.append_each(
        [
            Append(a, entry(2), heads[a]),
            Append(a, entry(2, "Bors"), heads[a]),
            Append(gone, entry(2), heads[gone]),
            Append("duel", entry(3, "Bors"), head),
            Append(b, entry(2), heads[b]._replace(stamp="other")),
            Append(c, entry(2), heads[c]),
        ]
    )
    assert landed == [True, False, False, False, False, True]
    logs = [whole_log(store, name) for name in (a, b, c, "duel")]
    assert logs == [log_of(3), log_of(2), log_of(3), log_of(4)]


def test_a_delete_that_names_the_last_record_spares_a_log_that_has_moved_on(store, head):
    append_next(store)
    with pytest.raises(Conflict):
        store.delete("duel", head.life, head.hash)
    assert whole_log(store) == log_of(4)
    store.delete("duel", head.life, entry(3).hash)
    assert store.ids() == []


def test_deleting_a_life_that_has_ended_spares_the_next(store, head):
    store.delete("duel", head.life)
    store.create("duel", log_of(2), {})
    store.delete("duel", head.life)
    assert whole_log(store) == log_of(2)


@pytest.mark.parametrize(
    ("start", "stop"),
    [(0, 0), (0, 1), (1, 2), (2, 1), (0, PAGE), (1, PAGE + 2), (2 * PAGE, None), (3, 10**30)],
)
def test_a_read_gives_the_half_open_range(store, start, stop):
    life = store.create("duel", log_of(2 * PAGE), {}).life
    assert list(store.read("duel", life, start, stop)) == log_of(2 * PAGE)[start:stop]


def test_numbers_out_of_range_find_what_is_there(store, head):
    assert list(store.read("duel", head.life, 10**30)) == []
    assert list(store.read("duel", head.life, -(10**30))) == log_of(3)
    assert store.snapshots.nearest("duel", 10**30) is None
    assert store.snapshots.nearest("duel", -1) is None


def test_a_read_never_crosses_into_another_life(store):
    life = store.create("duel", log_of(PAGE + 5), {}).life
    reading = store.read("duel", life)
    seen = [next(reading)]
    store.delete("duel")
    store.create("duel", [entry(n, "Bors") for n in range(PAGE + 5)], {})
    with pytest.raises(NotFound):
        seen.extend(reading)
    assert seen == log_of(PAGE)


def test_an_id_used_again_owes_nothing_to_its_last_life(store, head):
    store.snapshots.save("duel", head.life, 1, b"old")
    store.private.note_refusal("duel", head.life, b"old")
    store.delete("duel")
    again = store.create("duel", log_of(4), {})
    assert again.life != head.life
    assert again.stamp != head.stamp

    store.snapshots.save("duel", head.life, 1, b"late")
    store.private.note_refusal("duel", head.life, b"late")
    with pytest.raises(NotFound):
        store.private.set("duel", head.life, "token", "late")
    with pytest.raises(Conflict):
        store.append("duel", entry(3), head)
    assert (store.head("duel"), again.private) == (again, {})
    assert (store.snapshots.nearest("duel", 9), store.private.refusals("duel")) == (None, [])


CALLS = {
    "head": lambda store, name, head: store.head(name),
    "append": lambda store, name, head: store.append(name, entry(3), head),
    "read": lambda store, name, head: list(store.read(name, head.life)),
    "delete": lambda store, name, head: store.delete(name),
    "set_private": lambda store, name, head: store.private.set(name, head.life, "k", "v"),
    "snapshot": lambda store, name, head: store.snapshots.nearest(name, 1),
    "refusals": lambda store, name, head: store.private.refusals(name),
}


@pytest.mark.parametrize("call", CALLS)
def test_a_missing_encounter_and_a_bad_id_are_told_apart(store, head, call):
    store.delete("duel")
    with pytest.raises(NotFound, match="no encounter duel"):
        CALLS[call](store, "duel", head)
    with pytest.raises(BadInput, match="not an encounter id"):
        CALLS[call](store, "du}el", head)
    assert store.ids() == []


def test_ids_are_sorted_and_keep_their_case(store):
    names = [f"{stem}{n}" for stem in ("b.", "B-", "a_") for n in range(10)]
    for name in names:
        store.create(name, log_of(1), {})
    store.delete(names.pop())
    assert store.ids() == sorted(names)


def test_changing_what_is_private_stops_appends_that_were_judged_before(store, head):
    store.private.set("duel", head.life, "secret", "new")
    now = store.head("duel")
    assert (now.life, now.private) == (head.life, {**head.private, "secret": "new"})
    with pytest.raises(Conflict):
        store.append("duel", entry(3), head)
    store.append("duel", entry(3), now)


def test_the_latest_snapshot_that_is_not_past_a_record_is_found(store, head):
    for n, data in [(0, b""), (100, b"old"), (100, b"a \xff"), (20, b"a \xff")]:
        store.snapshots.save("duel", head.life, n, data)
    found = [store.snapshots.nearest("duel", at_most) for at_most in (19, 20, 99, 1000)]
    assert found == [(0, b""), (20, b"a \xff"), (20, b"a \xff"), (100, b"a \xff")]
    assert store.head("duel") == head


def test_only_the_latest_refusals_are_kept(store, head):
    notes = [b"%d" % n for n in range(MAX_REFUSALS + 3)]
    store.private.note_refusal("other", store.create("other", log_of(1), {}).life, b"apart")
    for note in notes:
        store.private.note_refusal("duel", head.life, note)
    assert store.private.refusals("duel") == notes[:2:-1]
    assert store.private.refusals("other") == [b"apart"]
