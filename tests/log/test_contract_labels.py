"""What every store promises of labels."""

import pytest

from grapple_fsm.errors import AlreadyExists
from grapple_fsm.log.store import PAGE
from tests.log.entries import log_of

pytestmark = pytest.mark.parametrize(
    "store_url", ["memory", "sqlite", "redis", "cluster"], indirect=True
)


def test_an_encounter_is_listed_only_if_it_has_every_label_asked_for(store):
    store.create("b", log_of(1), {}, {"guild": "42", "table": "north"})
    store.create("a.1", log_of(1), {}, {"guild": "42", "table": "south"})
    store.create("a", log_of(1), {}, {"guild": "42"})
    store.create("c", log_of(1), {}, {"guild": "420", "table": "north"})
    store.create("d", log_of(1), {})
    assert store.ids({"guild": "42"}) == ["a", "a.1", "b"]
    assert store.ids({"guild": "42", "table": "north"}) == ["b"]
    assert store.ids({"guild": "420", "table": "south"}) == store.ids({"table": "42"}) == []
    assert store.ids({}) == ["a", "a.1", "b", "c", "d"]


def test_a_label_is_only_text(store):
    odd = [("a", "b=c"), ("a=b", "c"), ("{x}", "* y"), ("{x}", "*%20y"), ("å", "':log"), ("Å", "_")]
    for n, (name, value) in enumerate(odd):
        store.create(f"e{n}", log_of(1), {}, {name: value})
    assert [store.ids(dict([each])) for each in odd] == [[f"e{n}"] for n in range(len(odd))]


def test_an_id_used_again_has_only_its_new_labels(store):
    store.create("duel", log_of(1), {}, {"guild": "42", "old": "yes"})
    store.delete("duel")
    assert store.ids({"guild": "42"}) == []
    store.create("duel", log_of(1), {}, {"guild": "7"})
    assert (store.ids({"guild": "7"}), store.ids({"old": "yes"})) == (["duel"], [])


def test_a_creator_that_is_overtaken_labels_nothing(store):
    def slowly():
        yield from log_of(1)
        store.create("duel", log_of(1), {}, {"by": "winner"})

    with pytest.raises(AlreadyExists):
        store.create("duel", slowly(), {}, {"by": "loser"})
    assert (store.ids({"by": "winner"}), store.ids({"by": "loser"})) == (["duel"], [])


def test_more_than_a_page_of_encounters_is_listed_and_followed(store):
    names = sorted(f"e{n}" for n in range(PAGE + 2))
    for name in names:
        store.create(name, log_of(1), {}, {"guild": "42"})
    assert store.ids({"guild": "42"}) == names
    assert [each.encounter for each in store.consumers.behind("stats")] == names
