import pytest

from grapple_fsm.errors import Conflict, StoreUnreachable
from grapple_fsm.log.store import Append
from grapple_fsm.log.urls import open_store
from tests.log.entries import append_next, entry, log_of, on_a_loop, whole_log
from tests.support.redis_servers import HOST, RedisServer, wait_until


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"appendfsync": "always"}, []),
        ({"appendfsync": "always", "maxmemory_policy": "volatile-lru"}, []),
        ({"appendfsync": "everysec"}, ["appendfsync everysec"]),
        (
            {"appendfsync": "always", "no_appendfsync_on_rewrite": "yes"},
            ["no-appendfsync-on-rewrite yes"],
        ),
        ({"maxmemory_policy": "allkeys-lru"}, ["maxmemory-policy allkeys-lru", "appendonly no"]),
    ],
)
def test_each_setting_that_can_lose_a_move_is_named(tmp_path, opened, settings, named):
    with RedisServer(tmp_path, **settings) as server:
        warnings = opened(server.url).warnings()
    assert [each.removeprefix("Redis has ").split(",")[0] for each in warnings] == named


def test_waiting_for_a_replica_that_is_not_there_is_warned_of(redis_url, opened):
    store = opened(f"{redis_url}?socket_timeout=0.4", wait_for="replicas")
    assert "has no replica" in store.warnings()[-1]


def test_waiting_for_disk_is_refused_without_an_append_only_file(redis_url):
    with pytest.raises(StoreUnreachable, match="appendonly yes"):
        open_store(redis_url, wait_for="disk")


def test_waiting_for_disk_works_from_redis_7_2_and_is_refused_before(tmp_path, opened):
    with RedisServer(tmp_path, appendfsync="everysec") as server:
        if server.client.info()["redis_version"].startswith("7.0."):
            with pytest.raises(StoreUnreachable, match=r"Redis 7\.2"):
                open_store(server.url, wait_for="disk")
            return
        store = opened(server.url, wait_for="disk")
        store.create("duel", log_of(1), {})
        append_next(store)
        store.confirm("duel", *entry(1)[:2])
        assert store.warnings() == []
        server.restart()
        assert whole_log(store) == log_of(2)


def test_nothing_is_acknowledged_until_a_replica_has_it(tmp_path, opened):
    with (
        RedisServer(tmp_path / "primary", repl_diskless_sync_delay=0) as primary,
        RedisServer(tmp_path / "replica", replicaof=f"{HOST} {primary.port}") as replica,
    ):
        primary.client.set("probe", 1)
        wait_until(lambda: primary.client.wait(1, 100))
        store, copy = opened(primary.url, wait_for="replicas"), opened(replica.url)
        head = store.create("duel", log_of(1), {})
        assert whole_log(copy) == log_of(1)

        replica.pause()
        # The retries come on connections of their own, which have written nothing yet.
        for attempt in (
            lambda other: other.append("duel", entry(1), head),
            lambda other: other.append("duel", entry(1), head),
            lambda other: other.confirm("duel", *entry(1)[:2]),
            lambda other: on_a_loop(other, lambda each: each([Append("duel", entry(1), head)])),
        ):
            with pytest.raises(StoreUnreachable, match="no replica confirmed"):
                attempt(opened(primary.url, wait_for="replicas"))
        replica.resume()
        store.confirm("duel", *entry(1)[:2])
        assert whole_log(copy) == log_of(2)
        with pytest.raises(StoreUnreachable, match="lost the move"):
            store.confirm("duel", *entry(1, "Bors")[:2])
        with pytest.raises(Conflict):
            store.append("duel", entry(1, "Bors"), head)
