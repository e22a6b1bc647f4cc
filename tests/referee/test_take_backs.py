"""A log with more rewinds than one ledger holds."""

import random

import pytest

from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import RECENT_REWINDS
from grapple_fsm.referee.snapshots import INTERVAL
from grapple_fsm.review.search import rulings
from tests.support.histories import played, submit

OPENING = "rules: gurps\nfighters: {Anna: {}, Bors: {}}\n"


@pytest.fixture
def store_url():
    return "memory:"


def taken_back(times):
    """Each pass is taken back, and none of the rewinds is."""
    draft = played(OPENING, f"x{times}")
    for _ in range(times):
        n = submit(draft, draft.latest.fight.turn, "pass").entry.n
        submit(draft, "gm", "rewind", to=n - 1)
    return draft


def test_what_is_struck_is_what_following_the_rewinds_back_skips(store):
    rng, draft, follows = random.Random(5), played(OPENING), {}
    for n in range(1, 8 * RECENT_REWINDS):
        follows[n] = n - 1
        if n > 2 and rng.random() < 0.6:
            follows[n] = rng.randrange(max(n - rng.choice([3] * 300 + [300]), 0), n - 1)
            submit(draft, "gm", "rewind", to=follows[n])
        else:
            submit(draft, draft.latest.fight.turn, "pass")
    for history in (draft, draft.save(store)):
        for last in range(draft.latest.n, 0, -97):
            standing, n = set(), last
            while n:
                standing.add(n)
                n = follows[n]
            struck = history.struck(history.moment_at(last))
            assert {n for n in range(1, last + 1) if n not in struck} == standing


def test_ten_times_the_take_backs_cost_about_ten_times_the_room_and_the_reading(store):
    room, read, real_read = [], [], store.read

    def counting(*arguments):
        for entry in real_read(*arguments):
            read[-1] += 1
            yield entry

    for times in (700, 7000):
        encounter = taken_back(times).save(store).id
        numbers = range(INTERVAL, 2 * times, INTERVAL)
        room.append(sum(len(store.snapshots.nearest(encounter, n)[1]) for n in numbers))
        read.append(0)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(store, "read", counting)
            assert sum(each.struck for each in rulings(LiveHistory(store, encounter))) == times
    assert room[1] / room[0] < 13
    assert read[1] / read[0] < 13
