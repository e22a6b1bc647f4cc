import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import Append
from tests.log.entries import append_next, entry, log_of, whole_log
from tests.support.redis_servers import HOST, RedisCluster, wait_until

LOG = "grapple:{duel}:log"


def test_a_plain_url_that_meets_a_cluster_says_what_to_write(cluster_url, opened):
    with pytest.raises(StoreUnreachable, match=r"start its URL with redis\+cluster://"):
        opened(cluster_url.replace("+cluster", "")).ids()


def test_a_cluster_url_that_meets_one_server_says_what_to_write(redis_url, opened):
    with pytest.raises(StoreUnreachable, match="not a cluster"):
        opened(redis_url.replace("redis:", "redis+cluster:")).ids()


@pytest.fixture
def cluster(tmp_path):
    with RedisCluster(tmp_path, appendfsync="always") as started:
        yield started


def test_an_encounter_is_followed_while_its_slot_moves(cluster, opened):
    store = opened(cluster.url)
    store.create("duel", log_of(1), {})
    [source] = [node for node in cluster.nodes if node.client.dbsize()]
    target = next(node for node in cluster.nodes if node is not source)
    ask_source, ask_target = source.client.execute_command, target.client.execute_command
    slot = ask_source("CLUSTER", "KEYSLOT", LOG)
    ask_target("CLUSTER", "SETSLOT", slot, "IMPORTING", ask_source("CLUSTER", "MYID"))
    ask_source("CLUSTER", "SETSLOT", slot, "MIGRATING", ask_target("CLUSTER", "MYID"))
    ask_source("MIGRATE", HOST, target.port, "", 0, 5000, "KEYS", *source.client.keys())
    append_next(store)
    assert whole_log(store) == log_of(2)
    for ask in (ask_target, ask_source):
        ask("CLUSTER", "SETSLOT", slot, "NODE", ask_target("CLUSTER", "MYID"))
    append_next(store)
    assert whole_log(store) == log_of(3)


def test_a_redirection_among_appends_made_together_costs_only_its_own(cluster_url, opened):
    store = opened(cluster_url)
    heads = {name: store.create(name, log_of(1), {}) for name in ("a", "b", "aa", "bb", "cc", "dd")}
    here = [name for name in heads if store.lane(name) is store.lane("a")]
    assert 1 < len(here) < len(heads)
    for name in heads:
        append_next(store, name)
    landed = store.append_each([Append(name, entry(2), store.head(name)) for name in heads])
    assert landed == [name in here for name in heads]
    assert [store.head(name).n for name in heads] == [1 + each for each in landed]


def test_a_node_that_is_down_costs_only_its_own_encounters_and_only_until_it_is_back(
    cluster, opened
):
    store, names = opened(cluster.url), [f"duel{n}" for n in range(12)]
    for name in names:
        store.create(name, log_of(1), {})
    first = cluster.nodes[0]
    on_first = [name for name in names if first.client.keys(f"*{{{name}}}*")]
    assert 0 < len(on_first) < len(names)
    first.kill()
    for name in names:
        if name in on_first:
            with pytest.raises(StoreUnreachable, match="refused"):
                append_next(store, name)
        else:
            append_next(store, name)
    with pytest.raises(StoreUnreachable):
        store.ids()
    first.start()
    wait_until(cluster.is_whole)
    assert [store.head(name).n for name in names] == [name not in on_first for name in names]


def test_a_dead_node_is_forgotten_once_another_serves_its_slots(cluster, opened):
    store = opened(cluster.url)
    store.create("duel", log_of(1), {})
    dead = cluster.holder_of(LOG)
    replica = cluster.add_replica(dead)
    dead.kill()
    with pytest.raises(StoreUnreachable):
        store.head("duel")
    cluster.promote(replica)
    append_next(store)
    assert whole_log(store) == log_of(2)
