"""redis-py's clients for one server, for Sentinel and for a cluster, behind one face."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import redis
from redis import exceptions
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.retry import Retry

from grapple_fsm.log.redis.address import Address, Place
from grapple_fsm.log.redis.exchange import SILENCE, UNLIMITED, Command, Pool, exchange, fields

_HOW_TO_REACH = {
    b"standalone": "it is not a cluster, so take +cluster out of its URL",
    b"cluster": "it is a Redis Cluster, so start its URL with redis+cluster:// or rediss+cluster://",
    b"sentinel": "it is a Sentinel, so write redis+sentinel://host:port/service",
}


def pool_for(address: Address, library: Any, place: Place | None = None, **changes: Any) -> Pool:
    """`library` is `redis` or `redis.asyncio`, which name their classes alike."""
    options = address.options | UNLIMITED | changes
    if address.mode == "sentinel":
        sentinels = library.Sentinel(address.places, sentinel_kwargs=address.sentinel_options)
        is_secure = address.transport == "rediss"
        return library.SentinelConnectionPool(address.service, sentinels, ssl=is_secure, **options)
    if address.transport == "unix":
        return library.ConnectionPool(library.UnixDomainSocketConnection, **options)
    host, port = place or address.places[0]
    kind = library.SSLConnection if address.transport == "rediss" else library.Connection
    return library.ConnectionPool(kind, host=host, port=port, **options)


class Primary:
    """One server. With Sentinel, each new connection asks which it is."""

    def __init__(self, address: Address) -> None:
        def on_connect(connection: Any) -> None:
            connection.on_connect()
            _check_mode(address, b"standalone", connection)

        self._pool = pool_for(address, redis, redis_connect_func=on_connect)

    def last_owner(self, key: str) -> Place | None:
        """The node of a cluster that was last known to hold this key. It asks nothing."""
        return None

    def pool_of(self, key: str) -> Pool:
        return self._pool

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        return exchange(self._pool, commands)

    def primaries(self) -> list[Pool]:
        return [self._pool]

    def close(self) -> None:
        self._pool.disconnect(inuse_connections=False)
        if isinstance(self._pool, redis.SentinelConnectionPool):
            self._pool.sentinel_manager.close()


class _Client(RedisCluster):
    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """redis-py knows only the nodes that have slots, and a reshard can point to a new one."""
        known = super().get_node(host, port, node_name)  # type: ignore[no-untyped-call]
        return known or ClusterNode(host, port)  # type: ignore[no-untyped-call]


class Cluster:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._client: Any = None

    def last_owner(self, key: str) -> Place | None:
        with suppress(exceptions.SlotNotCoveredError):
            if node := self._client and self._client.get_node_from_key(key):
                return node.host, node.port
        return None

    def pool_of(self, key: str) -> Pool:
        if not self.last_owner(key):
            self.look_again()
        return self._pool(self._client.get_node_from_key(key))

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        pool, owner = self.pool_of(key), self.last_owner(key)
        try:
            return exchange(pool, commands)
        except SILENCE:
            if not self.has_replaced(owner, key):
                raise
        return exchange(self.pool_of(key), commands)

    def follow(self, command: Command) -> Any:
        """Run a command that was redirected, wherever its keys have gone."""
        try:
            return self._client.execute_command(*command)
        except exceptions.ResponseError as error:
            return error

    def has_replaced(self, silent: Place | None, key: str) -> bool:
        """Ask the other nodes whether a replica has taken over."""
        with suppress(exceptions.RedisClusterException):
            self.look_again(silent)
        return self.last_owner(key) != silent

    def primaries(self) -> list[Pool]:
        self.look_again()
        return [self._pool(node) for node in self._client.get_primaries()]

    def look_again(self, silent: Place | None = None) -> None:
        if self._client is None:
            # Making the client connects it. Threads do not queue for that while a node is silent.
            self._client = self._connected()
        else:
            self._client.nodes_manager.initialize(
                # The URL's names still lead somewhere after every node has changed its address.
                additional_startup_nodes_info=self._address.places,
                disconnect_startup_nodes_pools=False,
                last_failed_node_name=silent and "{}:{}".format(*silent),
            )

    def places(self) -> list[Place]:
        """Every node that is known, replicas too. It asks nothing."""
        known = self._client.get_nodes() if self._client else []
        return list(
            dict.fromkeys([(each.host, each.port) for each in known] + self._address.places)
        )

    def close(self) -> None:
        for node in self._client.get_nodes() if self._client else ():
            self._pool(node).disconnect(inuse_connections=False)

    def _connected(self) -> RedisCluster:
        address = self._address
        return _Client(
            startup_nodes=[ClusterNode(*each) for each in address.places],  # type: ignore[no-untyped-call]
            require_full_coverage=False,
            # It starts by asking one primary for its commands, and that one may be down.
            retry=Retry(NoBackoff(), 2),
            ssl=address.transport == "rediss",
            redis_connect_func=partial(_check_mode, address, b"cluster"),
            **address.options | UNLIMITED,
        )

    def _pool(self, node: ClusterNode) -> Pool:
        return self._client.get_redis_connection(node).connection_pool


def _check_mode(address: Address, expected: bytes, connection: Any) -> None:
    connection.send_command("HELLO", 2)
    if (mode := fields(connection.read_response()).get(b"mode", b"standalone")) != expected:
        raise address.unfit(_HOW_TO_REACH[mode])
