"""Appending from an event loop."""

import asyncio
from queue import Queue

import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import Append, Behind
from tests.log.entries import append_next, entry, log_of, next_append, on_a_loop, whole_log
from tests.support.cutter import APPENDED, Cutter
from tests.support.redis_servers import HOST, RedisServer


@pytest.fixture(params=["redis", "cluster"])
def store_url(request):
    return request.getfixturevalue(f"{request.param}_url")


def started(store):
    """A server knows the script only once it has run it."""
    store.create("duel", log_of(1), {})
    append_next(store)
    return store


def test_each_append_is_compared_as_if_alone(store):
    append = next_append(started(store))
    appends = [append, append._replace(entry=entry(2, "Bors")), append]
    assert on_a_loop(store, lambda append_each: append_each(appends)) == [True, False, True]
    assert whole_log(store) == log_of(3)


def test_of_calls_that_overlap_one_wins_the_number(store):
    head = started(store).head("duel")
    rivals = [Append("duel", entry(2, f"P{i}"), head) for i in range(150)]
    landed = on_a_loop(store, lambda each: asyncio.gather(*(each([rival]) for rival in rivals)))
    [winner] = [rival.entry for rival, [won] in zip(rivals, landed, strict=True) if won]
    assert whole_log(store) == [*log_of(2), winner]


def test_others_are_woken_and_its_own_store_is_not(store, store_url, opened):
    other, ours, theirs = opened(store_url), Queue(), Queue()
    append = next_append(started(store))
    with store.watching(lambda _, n: ours.put(n)), other.watching(lambda _, n: theirs.put(n)):
        on_a_loop(store, lambda append_each: append_each([append]))
        append_next(other)
        assert (ours.get(timeout=10), theirs.get(timeout=10)) == (3, 2)


def test_a_reader_gets_what_it_lacks_only_while_its_stamp_stands(store):
    stale = started(store).head("duel")
    store.private.set("duel", stale.life, "seat:Anna", "another token")
    head = store.head("duel")
    for _ in range(3):
        append_next(store)
    readers = [Behind("duel", head, 3), Behind("duel", stale, 3), Behind("duel", head, 9)]
    read = on_a_loop(store, lambda read_each: read_each(readers), "read_each")
    assert read == [log_of(4)[2:], [], log_of(5)[2:]]


def test_a_store_that_must_block_has_none(sqlite_url, opened):
    assert (opened(sqlite_url).appender(), opened("memory:").appender()) == (None, None)


def test_a_lost_reply_is_asked_for_again(redis_url, redis_server, opened):
    with Cutter(redis_server.port, APPENDED) as cutter:
        store = started(opened(f"redis://{HOST}:{cutter.port}/3"))
        append = next_append(store)
        cutter.arm()
        assert on_a_loop(store, lambda append_each: append_each([append])) == [True]
        assert (cutter.cuts, whole_log(store)) == (1, log_of(3))


def test_a_silent_redis_leaves_the_loop_free_and_a_late_reply_answers_nobody(tmp_path, opened):
    with RedisServer(tmp_path, requirepass="pw") as server:
        store = started(opened(f"{server.url}?password=pw&socket_timeout=1"))

        async def work(append_each):
            assert await append_each([next_append(store)]) == [True]
            append = next_append(store)
            server.pause()
            waiting = asyncio.create_task(append_each([append]))
            await asyncio.sleep(0.01)
            assert not waiting.done()
            with pytest.raises(StoreUnreachable, match="Timeout"):
                await waiting
            server.resume()
            store.append(*append)
            assert await append_each([append._replace(entry=entry(3, "Bors"))]) == [False]

        on_a_loop(store, work)
        assert whole_log(store) == log_of(4)
