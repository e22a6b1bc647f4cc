"""Sending commands to whichever node of a Redis Cluster holds a key."""

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from redis import exceptions
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.node import Command, Node
from grapple_fsm.log.store import PATIENCE_SECONDS

Result = TypeVar("Result")

_SILENCE = (exceptions.ConnectionError, exceptions.TimeoutError)
_MAX_REDIRECTIONS = 10


class Cluster:
    def __init__(self, address: Address) -> None:
        self._address = address
        first = (address.options["host"], address.options.get("port", 6379))
        self._nodes = {first: Node(address)}
        self._owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._failed_at: dict[Node, float] = {}

    def send(self, key: str, commands: Sequence[Command], strict: bool = True) -> list[Any]:
        slot = key_slot(key.encode())
        node, is_moving = self._owner(slot), False
        for _ in range(_MAX_REDIRECTIONS):
            try:
                if not is_moving:
                    return node.send(key, commands, strict)
                asking = [each for command in commands for each in (("ASKING",), command)]
                return node.send(key, asking, strict)[1::2]
            except exceptions.MovedError:
                self._learn_owners(node)
                node, is_moving = self._owner(slot), False
            except exceptions.AskError as error:
                node, is_moving = self._node(error.host, error.port, node), True
            except exceptions.TryAgainError:
                time.sleep(0.05)
            except _SILENCE:
                self._forget(node)
                raise
        raise self._address.unreachable("the encounter is being moved between nodes")

    def last_owner(self, key: str) -> Node | None:
        return self._owners[key_slot(key.encode())]

    def primaries(self) -> list[Node]:
        self._on_any_node(self._learn_owners)
        if not (found := [node for node in dict.fromkeys(self._owners) if node]):
            raise self._address.unreachable("the cluster has not assigned its slots")
        return found

    def listener(self) -> Any:
        """Every node hears what any node publishes."""
        return self._on_any_node(Node.listener)

    def close(self) -> None:
        for node in list(self._nodes.values()):
            node.close()

    def _forget(self, silent: Node) -> None:
        """A replica may take over, so ask another node next time."""
        self._failed_at[silent] = time.monotonic()
        self._owners = [None if each is silent else each for each in self._owners]

    def _owner(self, slot: int) -> Node:
        if self._owners[slot] is None:
            self._on_any_node(self._learn_owners)
        if (owner := self._owners[slot]) is None:
            raise self._address.unreachable(f"no node of the cluster serves slot {slot}")
        return owner

    def _on_any_node(self, work: Callable[[Node], Result]) -> Result:
        """Tries first the nodes that have gone longest without failing."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        nodes = sorted(self._nodes.values(), key=lambda node: self._failed_at.get(node, 0))
        while True:
            node = nodes.pop(0)
            try:
                return work(node)
            except _SILENCE:
                self._failed_at[node] = time.monotonic()
                if not nodes or time.monotonic() >= deadline:
                    raise

    def _learn_owners(self, guide: Node) -> None:
        owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, *places in guide.ask("CLUSTER", "SLOTS"):
            # Replicas are remembered too, since they can be asked when the primaries are gone.
            nodes = [self._node((host or b"").decode(), port, guide) for host, port, *_ in places]
            owners[first : last + 1] = [nodes[0]] * (last + 1 - first)
        self._owners = owners

    def _node(self, host: str, port: int, guide: Node) -> Node:
        """An empty host means that of the node which named it."""
        place = (host or guide.address.options["host"], port)
        return self._nodes.setdefault(place, Node(self._address.of_node(*place)))
