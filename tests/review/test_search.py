from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moves import Close, Rewind
from grapple_fsm.review.search import Filter, following, rulings
from tests.support.histories import ARM_LOCK, played, submit


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def found(history, **wanted):
    return [ruling.n for ruling in rulings(history, Filter(**wanted))]


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ({}, list(range(12))),
        ({"start": 10}, [10, 11]),
        ({"end": 1}, [0, 1]),
        ({"fighter": "bors"}, [1, 2, 3, 4, 5, 6, 7, 9, 11]),
        ({"fighter": "GM"}, []),
        ({"grapple": "anna>bors@Right Arm", "end": 4}, [2, 3, 4]),
        ({"grapple": "Bors>Anna"}, []),
        ({"event": "Grapple Changed"}, [2, 5]),
        ({"event": "break-free"}, [6, 9, 11]),
        ({"event": "locked"}, [5]),
        ({"time": 2}, [4, 5, 6]),
        ({"time": "2–3", "event": "pass"}, [8]),
        ({"time": "4.."}, [10, 11]),
        ({"time": "..1"}, [1, 2, 3]),
        ({"ref": "chat-3"}, [3]),
    ],
    ids=str,
)
def test_a_record_must_fit_every_filter(lock, wanted, numbers):
    assert found(lock, **wanted) == numbers


@pytest.mark.parametrize(
    ("wanted", "advice"),
    [
        ({"fighter": "Boris"}, "Did you mean Bors?"),
        ({"grapple": "Anna"}, "Holder>Held"),
        ({"grapple": "Ana>Bors"}, "Did you mean Anna?"),
        ({"grapple": "Anna>Bors@nek"}, "Did you mean neck?"),
        ({"event": "roled"}, "Did you mean rolled?"),
        ({"time": "noon"}, "second or a span"),
        ({"time": "3-2"}, "ends before"),
        ({"start": 12}, "0 to 11"),
        ({"start": 3, "end": 2}, "ends before"),
    ],
    ids=str,
)
def test_a_filter_that_cannot_be_right_is_refused_before_any_output(lock, wanted, advice):
    with pytest.raises(BadInput, match=advice):
        rulings(lock, Filter(**wanted))


def test_struck_moves_stay_visible_with_their_dice(lock):
    submit(lock, "gm", "rewind", to=8)
    shown = list(rulings(lock, Filter(start=8)))
    assert [each.struck for each in shown] == [False, True, True, True, False]
    assert [roll.result for roll in shown[1].rolls] == [8, 15]


def test_a_move_played_again_is_found_by_its_first_ref_and_kind(lock):
    submit(lock, "gm", "rewind", to=2)
    submit(lock, "gm", "play_again", move=3)
    assert found(lock, ref="chat-3", event="pass") == [3, 13]


def test_following_shows_each_new_move_once_and_ends_at_the_close(lock, store, store_url):
    live = filter(None, following(lock.save(store), Filter(start=11)))
    assert next(live).n == 11
    with closing(open_store(store_url)) as elsewhere, ThreadPoolExecutor() as pool:
        rest = pool.submit(list, live)
        for move in (Rewind(by="gm", reason="x", to=3), Close(by="gm", reason="x")):
            LiveHistory(elsewhere, "lock").submit(lambda _, move=move: move)
        assert [ruling.do for ruling in rest.result(timeout=20)] == ["rewind", "close"]


def test_following_ends_when_the_encounter_is_deleted(lock, store):
    live = filter(None, following(lock.save(store), Filter(start=11)))
    next(live)
    store.delete("lock")
    assert list(live) == []


def test_following_ends_with_its_range(lock, store):
    assert [
        each.n for each in filter(None, following(lock.save(store), Filter(start=9, end=10)))
    ] == [9, 10]
