"""Running commands and scripts on a server or a cluster, with failures in the store's terms."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from redis.exceptions import NoScriptError

from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.cluster import Cluster
from grapple_fsm.log.redis.durability import WAIT_SECONDS, Wait
from grapple_fsm.log.redis.node import FAILURES, Command, Node, Servers
from grapple_fsm.log.redis.scripts import Script

Result = TypeVar("Result")


class Link:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.servers: Servers = Cluster(address) if address.is_cluster else Node(address)

    def send(self, key: str, *commands: Command) -> list[Any]:
        try:
            return self.servers.send(key, commands)
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def run(self, script: Script, keys: Sequence[str], values: Command, wait: Wait | None) -> Any:
        """The script's reply. A reply of `ok` is given only once the wait has been met."""
        arguments = (script.keys, *keys[: script.keys], *values)
        try:
            try:
                return self._evaluate(keys[0], ("EVALSHA", script.sha, *arguments), wait)
            except NoScriptError:
                return self._evaluate(keys[0], ("EVAL", script.source, *arguments), wait)
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def on_each_primary(self, work: Callable[[Node], Result]) -> list[Result]:
        try:
            return [work(node) for node in self.servers.primaries()]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def _evaluate(self, key: str, command: Command, wait: Wait | None) -> Any:
        if wait is None:
            return self.servers.send(key, (command,))[0]
        reply, waited = self.servers.send(key, (command, wait.command()), WAIT_SECONDS)
        if reply == b"ok" and not wait.is_met(waited):
            raise self.address.unreachable(wait.unconfirmed)
        return reply
