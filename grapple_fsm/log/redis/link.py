"""Running commands and scripts on a server or a cluster, with failures in the store's terms."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from redis.exceptions import NoScriptError, ResponseError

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
        arguments = script.arguments(keys, values)
        try:
            try:
                return self._evaluate(keys[0], [("EVALSHA", script.sha, *arguments)], wait)[0]
            except NoScriptError:
                return self._evaluate(keys[0], [("EVAL", script.source, *arguments)], wait)[0]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def run_each(
        self, script: Script, calls: Sequence[tuple[Sequence[str], Command]], wait: Wait | None
    ) -> list[bool]:
        """Which calls replied `ok`, from one round trip to each server that they concern."""
        by_server: dict[Node, list[int]] = {}
        is_ok = [False] * len(calls)
        try:
            for index, (keys, _) in enumerate(calls):
                by_server.setdefault(self.servers.owner(keys[0]), []).append(index)
            for indexes in by_server.values():
                key = calls[indexes[0]][0][0]
                commands = [("EVALSHA", script.sha, *script.arguments(*calls[i])) for i in indexes]
                for index, reply in zip(indexes, self._evaluate(key, commands, wait), strict=True):
                    is_ok[index] = reply == b"ok"
        except ResponseError:
            pass  # Such as a script not yet loaded. Each call will meet it again by itself.
        except FAILURES as error:
            raise self.address.unreachable(error) from None
        return is_ok

    def on_each_primary(self, work: Callable[[Node], Result]) -> list[Result]:
        try:
            return [work(node) for node in self.servers.primaries()]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def _evaluate(self, key: str, commands: Sequence[Command], wait: Wait | None) -> list[Any]:
        if wait is None:
            return self.servers.send(key, commands)
        *replies, waited = self.servers.send(key, (*commands, wait.command()), WAIT_SECONDS)
        if b"ok" in replies and not wait.is_met(waited):
            raise self.address.unreachable(wait.unconfirmed)
        return replies
