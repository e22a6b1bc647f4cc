"""Running commands and scripts on a server or a cluster, with failures in the store's terms."""

from collections.abc import Callable, Sequence
from functools import partial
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
        arguments, send = script.arguments(keys, values), partial(self.servers.send, keys[0])
        try:
            try:
                return self._evaluate(send, [("EVALSHA", script.sha, *arguments)], wait)[0]
            except NoScriptError:
                return self._evaluate(send, [("EVAL", script.source, *arguments)], wait)[0]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def run_each(
        self, script: Script, calls: Sequence[tuple[Sequence[str], Command]], wait: Wait | None
    ) -> list[bool]:
        """Which calls replied `ok`, from one round trip to the server of the first.

        A call that met an error, such as a script not yet loaded, will meet it again by itself.
        """
        commands = [("EVALSHA", script.sha, *script.arguments(*call)) for call in calls]
        send = partial(self.servers.try_each, calls[0][0][0])
        try:
            return [reply == b"ok" for reply in self._evaluate(send, commands, wait)]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def on_each_primary(self, work: Callable[[Node], Result]) -> list[Result]:
        try:
            return [work(node) for node in self.servers.primaries()]
        except FAILURES as error:
            raise self.address.unreachable(error) from None

    def _evaluate(
        self, send: Callable[..., list[Any]], commands: Sequence[Command], wait: Wait | None
    ) -> list[Any]:
        if wait is None:
            return send(commands)
        *replies, waited = send((*commands, wait.command()), WAIT_SECONDS)
        if b"ok" in replies and not wait.is_met(waited):
            raise self.address.unreachable(wait.unconfirmed)
        return replies
