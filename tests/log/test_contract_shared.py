"""What every store promises to threads and processes that share it."""

import multiprocessing
import os
import signal
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest

from grapple_fsm.errors import AlreadyExists, Conflict
from grapple_fsm.log.store import PAGE
from grapple_fsm.log.urls import open_store
from tests.log.entries import append_next, entry, log_of, whole_log

RACERS = 8
LAST = 120
processes = multiprocessing.get_context("spawn")


def race(store, name, together):
    """Everyone goes for each number at once, from the same head. Returns the entries won."""
    won = []
    together.wait(60)
    try:
        store.create("duel", [entry(0, name)], {})
        won.append(entry(0, name))
    except AlreadyExists:
        pass
    while (head := store.head("duel")).n < LAST:
        together.wait(60)
        try:
            store.append("duel", entry(head.n + 1, name), head)
            won.append(entry(head.n + 1, name))
        except Conflict:
            pass
    return won


def race_as_process(url, name, together, results):
    together.wait(60)
    results.put(race(open_store(url), name, together))


def create_and_die(url):
    def entries():
        yield from log_of(2 * PAGE + 1)
        os.kill(os.getpid(), signal.SIGKILL)

    open_store(url).create("duel", entries(), {})


def assert_one_winner_per_number(store, winnings):
    stored = whole_log(store)
    assert [each.n for each in stored] == list(range(LAST + 1))
    assert sorted(each for won in winnings for each in won) == stored


def test_racing_processes_leave_a_gapless_log_with_one_winner_per_number(store_url, opened):
    # Nothing has opened the store yet, so they also race to lay out a SQLite file.
    together, results = processes.Barrier(RACERS), processes.Queue()
    racers = [
        processes.Process(
            target=race_as_process, args=(store_url, f"P{i}", together, results), daemon=True
        )
        for i in range(RACERS)
    ]
    for racer in racers:
        racer.start()
    winnings = [results.get(timeout=90) for _ in racers]
    for racer in racers:
        racer.join()
    assert_one_winner_per_number(opened(store_url), winnings)


@pytest.mark.parametrize("kind", ["memory", "sqlite", "redis", "cluster"])
def test_threads_can_share_one_store(kind, request, opened):
    store = opened(request.getfixturevalue(f"{kind}_url"))
    together = processes.Barrier(RACERS)
    with ThreadPoolExecutor(RACERS) as pool:
        winnings = list(pool.map(lambda i: race(store, f"T{i}", together), range(RACERS)))
    assert_one_winner_per_number(store, winnings)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_does_not_share_its_parents_connections(store):
    store.create("duel", log_of(1), {})
    append_next(store)

    def play():
        for _ in range(50):
            append_next(store)

    child = multiprocessing.get_context("fork").Process(target=play)
    child.start()
    while child.is_alive():
        assert store.private.refusals("duel") == []
    assert whole_log(store) == log_of(52)


def test_a_killed_creator_leaves_nothing_to_see(store, store_url):
    creator = processes.Process(target=create_and_die, args=(store_url,))
    creator.start()
    creator.join()
    assert (creator.exitcode, store.ids()) == (-signal.SIGKILL, [])
    store.create("duel", log_of(2), {})
    assert whole_log(store) == log_of(2)


def test_a_slow_creator_holds_nobody_up(store, store_url, opened):
    store.create("duel", log_of(1), {})

    def slowly():
        yield from log_of(PAGE + 1)
        append_next(opened(store_url))

    store.create("other", slowly(), {})
    assert whole_log(store) == log_of(2)


def test_a_long_log_is_copied_in_bounded_memory(store):
    life = store.create("long", map(entry, range(100_000)), {}).life
    tracemalloc.start()
    try:
        copied = store.create("copy", store.read("long", life), {})
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (copied.n, copied.hash) == entry(99_999)[:2]
    assert sum(1 for _ in store.read("copy", copied.life)) == 100_000
    assert peak < 3_000_000


@pytest.fixture
def woken(store):
    store.create("duel", log_of(1), {})
    queue = Queue()
    with store.watching(lambda *change: queue.put(change)):
        yield lambda: queue.get(timeout=10)


def test_a_watcher_hears_of_each_change_by_others(store_url, opened, woken):
    other = opened(store_url)
    append_next(other)
    other.private.set("duel", other.head("duel").life, "token", "new")
    other.delete("duel")
    assert [woken() for _ in range(3)] == [("duel", 1), ("duel", -1), ("duel", -1)]


def test_a_watcher_hears_once_of_a_new_log_and_never_of_its_own_appends(
    store, store_url, opened, woken
):
    other = opened(store_url)
    append_next(store)
    other.create("other", log_of(4), {})
    append_next(other)
    assert {woken(), woken()} == {("other", 3), ("duel", 2)}


def test_a_watcher_outlives_its_own_failure(store, store_url, opened, caplog):
    store.create("duel", log_of(1), {})
    other, queue = opened(store_url), Queue()
    with store.watching(lambda _, n: queue.put(2 // (n - 1))):
        append_next(other)
        append_next(other)
        assert queue.get(timeout=10) == 2
    assert "ZeroDivisionError" in caplog.text
