"""Running commands and scripts on a server or a cluster, with failures in the store's terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from redis.exceptions import NoScriptError, RedisError

from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.cluster import Cluster
from grapple_fsm.log.redis.durability import WAITS
from grapple_fsm.log.redis.node import Command, Node
from grapple_fsm.log.redis.scripts import Script, keys_of
from grapple_fsm.log.store import WaitFor, not_found

Result = TypeVar("Result")


class Link:
    def __init__(self, address: Address, wait_for: WaitFor | None) -> None:
        self.address = address
        self.servers = Cluster(address) if address.is_cluster else Node(address)
        self.wait = WAITS[wait_for] if wait_for else None
        self.writer = new_mark()
        # All the databases of a server share its channels.
        self.database = address.options.get("db", 0)

    def wake_up(self, encounter: str, n: int) -> str:
        """The message that tells other workers of a change."""
        return f"{self.writer} {self.database} {encounter} {n}"

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except NoScriptError:
            raise  # `run` sends the script again, in full.
        except (RedisError, OSError) as error:
            raise self.address.unreachable(error) from None

    def send(
        self, key: str, *commands: Command, durably: bool = False, strict: bool = True
    ) -> list[Any]:
        """Durably, a reply of `ok` is given only once the wait has been met."""
        with self.failures():
            if not (durably and self.wait):
                return self.servers.send(key, commands, strict)
            *replies, waited = self.servers.send(key, (*commands, self.wait.command()), strict)
        if b"ok" in replies and not self.wait.is_met(waited):
            raise self.address.unreachable(self.wait.unconfirmed)
        return replies

    def run(
        self,
        script: Script,
        encounter: str,
        values: Command = (),
        *more: str,
        durably: bool = False,
    ) -> Any:
        """The script's reply, on the encounter's keys and any `more`."""
        log, *_ = keys = (*keys_of(checked_id(encounter)), *more)
        arguments = script.arguments(keys, values)
        try:
            [reply] = self.send(log, ("EVALSHA", script.sha, *arguments), durably=durably)
        except NoScriptError:
            [reply] = self.send(log, ("EVAL", script.source, *arguments), durably=durably)
        if reply is None:
            raise not_found(encounter)
        return reply

    def on_each_primary(self, work: Callable[[Node], Result]) -> list[Result]:
        with self.failures():
            return [work(node) for node in self.servers.primaries()]
