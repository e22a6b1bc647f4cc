"""A replica takes over, behind one address or by Sentinel's doing."""

from contextlib import suppress
from queue import Empty, Queue

import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import StoreUnfit
from tests.log.entries import append_next, entry, log_of, next_append, on_a_loop, whole_log
from tests.support.cutter import APPENDED, Cutter
from tests.support.redis_servers import HOST, RedisSentinels, RedisServer, free_ports, wait_until


@pytest.fixture
def pair(tmp_path):
    with (
        RedisServer(tmp_path / "a", repl_diskless_sync_delay=0) as primary,
        RedisServer(tmp_path / "b", replicaof=f"{HOST} {primary.port}") as replica,
    ):
        wait_until(replica.is_in_sync)
        yield primary, replica


def test_a_store_that_starts_on_a_replica_warns_of_it(pair, opened):
    said = [any("is a replica" in each for each in opened(node.url).warnings()) for node in pair]
    assert said == [False, True]


def test_after_a_planned_failover_behind_one_address_the_very_next_append_lands(pair, opened):
    old, new = pair
    with Cutter(old.port, APPENDED) as address:
        alone, batched, looped = (opened(f"redis://{HOST}:{address.port}") for _ in range(3))
        alone.create("duel", log_of(1), {})
        append_next(batched)

        async def work(append_each):
            assert await append_each([next_append(alone)]) == [True]
            old.client.execute_command("FAILOVER", "TO", HOST, new.port)
            wait_until(old.is_in_sync)
            address.upstream = new.port
            fresh = opened(new.url)
            alone.append(*next_append(fresh))
            # A replica compares before it finds that it cannot write.
            wait_until(lambda: batched.head("duel").n == 3)
            assert batched.append_each([next_append(fresh)]) == [True]
            wait_until(lambda: old.client.xlen("grapple:{duel}:log") == 5)
            assert await append_each([next_append(fresh)]) == [True]

        on_a_loop(looped, work)
    assert whole_log(opened(new.url)) == log_of(6)


@pytest.fixture
def sentinels(tmp_path):
    with RedisSentinels(tmp_path, sentinel_password="hunter2") as started:
        yield started


def test_sentinel_leads_appends_and_watchers_to_the_new_primary(sentinels, opened):
    [unused] = free_ports(1)
    url = sentinels.url.replace("//", f"//{HOST}:{unused},") + "/2?sentinel_password=hunter2"
    store, other, woken = opened(url, wait_for="replicas"), opened(url), Queue()
    store.create("duel", log_of(1), {})
    append_next(store)
    old = sentinels.primary()

    def is_woken():
        append_next(other)
        with suppress(Empty):
            return woken.get(timeout=0.1)

    async def work(append_each):
        assert await append_each([next_append(other)]) == [True]
        store.confirm("duel", *entry(2)[:2])
        old.kill()
        with pytest.raises(StoreUnreachable):
            store.head("duel")
        wait_until(lambda: sentinels.primary() is not old)
        assert whole_log(store) == log_of(3)
        assert wait_until(is_woken) == "duel"
        assert await append_each([next_append(other)]) == [True]

    with store.watching(lambda encounter, _: woken.put(encounter)):
        on_a_loop(other, work)
    assert opened(f"{sentinels.primary().url}/2").head("duel") == store.head("duel")


def test_a_sentinel_url_that_cannot_work_says_what_to_check(sentinels, opened):
    for url in (f"{sentinels.url}?sentinel_password=hunter2x", f"{sentinels.url}x"):
        with pytest.raises(StoreUnreachable, match="that name and sentinel_password") as raised:
            opened(url).ping()
        assert "hunter2" not in str(raised.value)
    with pytest.raises(StoreUnfit, match=r"it is a Sentinel, so write redis\+sentinel://"):
        opened(f"{sentinels.sentinels[0].url}?password=hunter2").ping()
