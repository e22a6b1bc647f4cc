"""Two servers on one Redis, on Sentinel or on a cluster, and the faults that each can be given."""

import time
from tempfile import TemporaryDirectory

from tests.support.cutter import APPENDED, CREATED, HOST, Cutter
from tests.support.redis_servers import RedisCluster, RedisSentinels, RedisServer, wait_until
from tests.support.server import Server

CUTS_PER_FAULT = 5


class OneRedis:
    """Clients reach the servers, and the servers reach Redis, through relays that can cut."""

    can_lose_unconfirmed = False

    def __init__(self, stack, wait):
        enter = stack.enter_context
        self.redis = enter(RedisServer(enter(TemporaryDirectory()), appendfsync="always"))
        self.store_url = self.redis.url
        self.to_redis = enter(Cutter(self.redis.port, APPENDED))
        self.servers = [enter(Server(f"redis://{HOST}:{self.to_redis.port}")) for _ in range(2)]
        self.to_servers = [enter(Cutter(each.port, CREATED)) for each in self.servers]
        self.urls = [f"http://{HOST}:{each.port}" for each in self.to_servers]
        self.cutters = [self.to_redis, *self.to_servers]
        self.faults = [
            self.kill_a_server,
            self.cut_replies_to_clients,
            self.kill_redis,
            self.cut_replies_from_redis,
        ]

    def kill_a_server(self, rng):
        rng.choice(self.servers).restart()

    def kill_redis(self, rng):
        self.redis.kill()
        time.sleep(rng.uniform(0, 0.5))
        self.redis.start()

    def cut_replies_to_clients(self, rng):
        self._cut(self.to_servers)

    def cut_replies_from_redis(self, rng):
        self._cut([self.to_redis])

    def _cut(self, cutters):
        for cutter in cutters:
            cutter.arm(CUTS_PER_FAULT)
        wait_until(lambda: not all(cutter.armed for cutter in cutters), 60)


class _Replicated:
    """`pairs` are each a primary and its replica, in either order."""

    # A watcher can be sent a record that no replica has, and its mover has not been told of.
    can_lose_unconfirmed = True
    cutters = ()

    def serve(self, stack, wait):
        options = ("--wait-for", "replicas") if wait else ()
        self.urls = [stack.enter_context(Server(self.store_url, *options)).url for _ in range(2)]
        self.faults = [self.fail_over]

    def fail_over(self, rng):
        """The primary dies with writes that its replica never got. Redis itself does the rest."""
        pair = self.pairs[0]
        self.pairs = [*self.pairs[1:], pair]
        replica = wait_until(lambda: self.ready_replica(pair), 90)
        [primary] = [node for node in pair if node is not replica]
        replica.pause()
        primary.client.client_kill_filter(_type="replica")
        time.sleep(rng.uniform(0.3, 0.5))
        primary.kill()
        replica.resume()
        # Were it back any sooner, the failover could be called off.
        wait_until(lambda: self.redis.has_promoted(replica), 90)
        primary.start()
        wait_until(lambda: self.ready_replica(pair), 90)

    def ready_replica(self, pair):
        return self.redis.is_whole() and next((node for node in pair if node.is_in_sync()), None)


class Sentinel(_Replicated):
    def __init__(self, stack, wait):
        folder = stack.enter_context(TemporaryDirectory())
        self.redis = stack.enter_context(RedisSentinels(folder, 3, appendfsync="everysec"))
        self.store_url, self.pairs = self.redis.url, [self.redis.nodes]
        self.serve(stack, wait)


class Cluster(_Replicated):
    """The URL names one node, which is the first to die."""

    def __init__(self, stack, wait):
        folder = stack.enter_context(TemporaryDirectory())
        self.redis = stack.enter_context(
            RedisCluster(folder, appendfsync="everysec", cluster_node_timeout=2000)
        )
        self.store_url = self.redis.url
        self.pairs = [(node, self.redis.add_replica(node)) for node in list(self.redis.nodes)]
        self.serve(stack, wait)


RIGS = {"redis": OneRedis, "sentinel": Sentinel, "cluster": Cluster}
