import pytest

from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.store import Append
from tests.log.entries import append_next, entry, log_of, next_append, on_a_loop, whole_log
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


class Reshard:
    """The slot of the encounter `duel`, on its way to another node."""

    def __init__(self, cluster, target):
        self._source, self._target = cluster.holder_of(LOG), target
        self._slot = target.client.execute_command("CLUSTER", "KEYSLOT", LOG)
        self._set(target, "IMPORTING", self._source)
        self._set(self._source, "MIGRATING", target)

    def move(self, *names):
        keys = [f"grapple:{{duel}}:{name}" for name in names]
        self._source.client.migrate(HOST, self._target.port, keys, 0, 5000)

    def finish(self):
        for node in (self._target, self._source):
            self._set(node, "NODE", self._target)

    def _set(self, node, how, other):
        name = other.client.execute_command("CLUSTER", "MYID")
        node.client.execute_command("CLUSTER", "SETSLOT", self._slot, how, name)


def another_node(cluster):
    return next(node for node in cluster.nodes if node is not cluster.holder_of(LOG))


@pytest.mark.parametrize("choose", [another_node, RedisCluster.add_empty_node])
def test_an_encounter_is_followed_while_its_slot_moves(cluster, opened, choose):
    store = opened(cluster.url)
    store.create("duel", log_of(1), {})
    target = choose(cluster)
    wait_until(cluster.is_whole)
    reshard = Reshard(cluster, target)
    reshard.move("log", "meta")
    append_next(store)
    assert whole_log(store) == log_of(2)
    reshard.finish()
    append_next(store)
    assert whole_log(store) == log_of(3)
    assert store.lane("duel") == (HOST, target.port)


@pytest.mark.parametrize(("first", "second"), [("log", "meta"), ("meta", "log")])
def test_an_encounter_that_is_half_moved_is_tried_again_and_never_missing(
    cluster, opened, first, second
):
    store = opened(cluster.url)
    head = store.create("duel", log_of(2), {"secret": "s"})
    reshard = Reshard(cluster, another_node(cluster))
    reshard.move(first)
    for call in (
        lambda: store.head("duel"),
        lambda: list(store.read("duel", head.life)),
        lambda: store.append("duel", entry(2), head),
    ):
        with pytest.raises(StoreUnreachable, match="being moved"):
            call()
    reshard.move(second)
    assert (store.head("duel"), whole_log(store)) == (head, log_of(2))


def test_a_redirected_write_is_confirmed_by_the_replica_of_the_node_that_took_it(cluster, opened):
    cluster.add_replica(cluster.holder_of(LOG))
    opened(cluster.url).create("duel", log_of(1), {})
    store, target = opened(cluster.url, wait_for="replicas"), another_node(cluster)
    append_next(store)
    head, reshard = store.head("duel"), Reshard(cluster, target)
    reshard.move("log", "meta")
    with pytest.raises(StoreUnreachable, match="being moved"):
        store.append("duel", entry(2), head)
    reshard.finish()
    with pytest.raises(StoreUnreachable, match="no replica confirmed"):
        store.append("duel", entry(2), head)


def test_a_redirection_among_appends_made_together_costs_only_its_own(cluster_url, opened):
    store = opened(cluster_url)
    heads = {name: store.create(name, log_of(1), {}) for name in ("a", "b", "aa", "bb", "cc", "dd")}
    here = [name for name in heads if store.lane(name) == store.lane("a")]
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
    late, elsewhere = opened(store.url_for_others()), set(names).difference(on_first)
    assert {late.head(name).n for name in elsewhere} == {1}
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


def test_nothing_needs_the_node_that_the_url_names_once_it_has_failed_over(cluster, opened):
    named = cluster.nodes[0]
    replica, store = cluster.add_replica(named), opened(cluster.url)
    names = [f"duel{n}" for n in range(10)]
    for name in names:
        store.create(name, log_of(1), {})
    wait_until(lambda: replica.client.dbsize() == named.client.dbsize() > 0)
    named.kill()
    cluster.promote(replica)
    listing_two = f"{cluster.url},{HOST}:{cluster.nodes[1].port}"
    for each in (opened(store.url_for_others()), opened(listing_two), store):
        assert each.ids() == names
        for name in names:
            append_next(each, name)
    assert {store.head(name).n for name in names} == {3}


def test_appends_from_a_loop_find_the_replica_that_took_over(cluster, opened):
    store = opened(cluster.url)
    store.create("duel", log_of(1), {})
    append_next(store)
    dead = cluster.holder_of(LOG)
    replica, append = cluster.add_replica(dead), next_append(store)

    async def fail_over(append_each):
        dead.kill()
        with pytest.raises(StoreUnreachable, match="onnect"):
            await append_each([append])
        cluster.promote(replica)
        assert await append_each([append]) == [False]
        store.append(*append)
        assert await append_each([next_append(store)]) == [True]

    on_a_loop(store, fail_over)
    assert whole_log(store) == log_of(4)
