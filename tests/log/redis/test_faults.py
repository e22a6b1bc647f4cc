"""A Redis that is away, hung, full or restarted."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from queue import Empty, Queue

import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.tail import Tail
from tests.log.entries import append_next, entry, log_of, next_record, whole_log
from tests.support.redis_servers import HOST, RedisServer, wait_until

PASSWORD = "hunter2"


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path, appendfsync="always", requirepass=PASSWORD) as started:
        yield started


@pytest.fixture
def store_url(server):
    return server.url.replace("//", f"//:{PASSWORD}@")


@pytest.fixture
def head(store):
    return store.create("duel", log_of(2), {})


@contextmanager
def unreachable(why):
    with pytest.raises(StoreUnreachable, match=why) as raised:
        yield
    assert "\n" not in str(raised.value)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))


def test_every_call_fails_while_redis_is_down_and_works_when_it_is_back(server, store, head):
    append_next(store)
    server.kill()
    for call in (
        store.ping,
        store.ids,
        store.warnings,
        lambda: append_next(store),
        lambda: store.create("other", log_of(1), {}),
        lambda: list(store.read("duel", head.life)),
    ):
        with unreachable(rf"redis://\*\*\*@{HOST}:{server.port}: .*refused"):
            call()
    server.start()
    assert whole_log(store) == log_of(3)


def test_a_restart_or_a_flushed_script_cache_goes_unnoticed(server, store, head):
    server.restart()
    store.append("duel", entry(2), head)
    server.client.script_flush()
    append_next(store)
    assert whole_log(store) == log_of(4)


def test_an_append_whose_reply_never_came_can_be_repeated(server, store, head):
    server.pause()
    with unreachable("Timeout"):
        store.append("duel", entry(2), head)
    server.resume()
    store.append("duel", entry(2), head)
    assert whole_log(store) == log_of(3)


@pytest.mark.parametrize(("login", "why"), [("", "(?i)auth"), (f":{PASSWORD}x@", "password")])
def test_a_missing_or_wrong_password_is_named(server, opened, login, why):
    with unreachable(why):
        opened(server.url.replace("//", f"//{login}")).ids()


def test_a_full_redis_takes_nothing_until_it_has_room(server, store, head):
    server.client.config_set("maxmemory", 1)
    with unreachable("maxmemory"):
        store.append("duel", entry(2), head)
    with unreachable("maxmemory"):
        store.create("other", log_of(1), {})
    assert whole_log(store) == log_of(2)
    server.client.config_set("maxmemory", 0)
    store.append("duel", entry(2), head)
    assert (store.ids(), whole_log(store)) == (["duel"], log_of(3))


def test_a_replica_takes_nothing_until_it_is_promoted(server, store, head, tmp_path):
    # The primary wants another password, so the replica keeps its own data.
    with RedisServer(tmp_path / "primary", requirepass="other") as primary:
        server.client.replicaof(HOST, primary.port)
        with unreachable("read only"):
            store.append("duel", entry(2), head)
        server.client.replicaof("NO", "ONE")
    store.append("duel", entry(2), head)
    assert whole_log(store) == log_of(3)


def test_a_redis_that_is_still_loading_is_unreachable(tmp_path, opened):
    slow = {"key_load_delay": 100_000, "loading_process_events_interval_bytes": 1024}
    with RedisServer(tmp_path, rdbcompression="no", **slow) as server:
        store = opened(server.url)
        store.create("duel", log_of(2), {})
        server.client.mset({f"filler{n}": "x" * 2000 for n in range(10)})
        server.client.save()
        server.kill()
        server.launch()

        def says_loading():
            with pytest.raises(StoreUnreachable) as raised:
                store.head("duel")
            return "loading" in str(raised.value)

        wait_until(says_loading)
        wait_until(server.is_ready)
        assert whole_log(store) == log_of(2)


def test_a_watcher_survives_a_restart(server, store, store_url, head, opened):
    other, queue = opened(store_url), Queue()

    def is_woken():
        append_next(other)
        with suppress(Empty):
            return queue.get(timeout=0.1)

    with store.watching(lambda encounter, _: queue.put(encounter)):
        server.restart()
        assert wait_until(is_woken) == "duel"


def test_a_tail_waits_out_a_restart_and_says_so_once(server, store, head, caplog):
    with closing(Tail(store, "stats").deliveries(until_idle=False)) as records:
        assert [next_record(records), next_record(records)] == [("duel", 0), ("duel", 1)]
        server.kill()
        assert [next(records) for _ in range(3)] == [None] * 3
        server.start()
        append_next(store)
        wait_until(lambda: next_record(records) == ("duel", 2))
    assert caplog.text.count("The tail goes on when it is back") == 1


def test_a_user_with_only_the_stores_keys_can_play(server, opened):
    rights = ["on", ">pw", "~grapple:*", "resetchannels", "+@all", "-@dangerous"]
    server.client.execute_command("ACL", "SETUSER", "game", *rights)
    store = opened(server.url.replace("//", "//game:pw@"))
    store.create("duel", log_of(1), {})
    append_next(store)
    assert (store.ids(), whole_log(store)) == (["duel"], log_of(2))
    assert "will not show its settings" in store.warnings()[0]


def test_one_timeout_rids_the_store_of_every_idle_connection(server, store_url, opened, head):
    store = opened(f"{store_url}?socket_timeout=0.3&client_name=ours")

    def connections():
        return sum(each["name"] == "ours" for each in server.client.client_list())

    with ThreadPoolExecutor(8) as pool:
        wait_until(lambda: all(pool.map(store.head, ["duel"] * 50)) and connections() > 1)
    server.pause()
    with unreachable("Timeout"):
        store.head("duel")
    server.resume()
    wait_until(lambda: connections() == 0)
