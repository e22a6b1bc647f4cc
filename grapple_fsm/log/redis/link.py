"""Running commands and scripts on a server or a cluster, with failures in the store's terms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from redis import exceptions
from redis.sentinel import MasterNotFoundError

from grapple_fsm.errors import NotFound, StoreUnreachable
from grapple_fsm.log.ids import checked_id, is_id, new_mark
from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.durability import WAITS
from grapple_fsm.log.redis.exchange import Command, Pool
from grapple_fsm.log.redis.scripts import Script, keys_of
from grapple_fsm.log.redis.servers import Cluster, Primary
from grapple_fsm.log.store import WaitFor, not_found

Result = TypeVar("Result")

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
# MovedError is a kind of AskError.
_REDIRECTIONS = (exceptions.AskError, exceptions.TryAgainError)


class Link:
    def __init__(self, address: Address, wait_for: WaitFor | None) -> None:
        self.address = address
        self.servers = Cluster(address) if address.mode == "cluster" else Primary(address)
        self.wait = WAITS[wait_for] if wait_for else None
        self.writer = new_mark()
        # All the databases of a server share its channels.
        self.database = address.options.get("db", 0)

    def wake_up(self, encounter: str, n: int) -> str:
        """The message that tells other workers of a change."""
        return f"{self.writer} {self.database} {encounter} {n}"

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
        call = script.call(keys, values)
        reply = self._followed(log, call, durably)
        if isinstance(reply, exceptions.NoScriptError):
            reply = self._followed(log, ("EVAL", script.source, *call[2:]), durably)
        if reply is None:
            raise not_found(encounter)
        return self._checked(reply)

    def run_each(
        self, script: Script, encounters: Sequence[str], values: Command
    ) -> dict[str, Any]:
        """The replies for those that are there, at about one round trip to each server."""
        lanes: dict[Hashable, list[str]] = defaultdict(list)
        for each in filter(is_id, dict.fromkeys(encounters)):
            lanes[self.servers.last_owner(keys_of(each)[0])].append(each)
        found = {}
        for lane in lanes.values():
            commands = [script.call(keys_of(each), values) for each in lane]
            for each, reply in zip(lane, self.send(keys_of(lane[0])[0], commands), strict=True):
                if isinstance(reply, Exception):
                    with suppress(NotFound):
                        found[each] = self.run(script, each, values)
                elif reply is not None:
                    found[each] = reply
        return found

    def command(
        self, name: str, key: str, *values: bytes | str | int, durably: bool = False
    ) -> Any:
        return self._checked(self._followed(key, (name, key, *values), durably))

    def send(self, key: str, commands: Sequence[Command], durably: bool = False) -> list[Any]:
        """Replies and errors, from one round trip to the server that holds `key`.

        Durably, a write is acknowledged only once the wait has been met.
        """
        try:
            if not (durably and self.wait):
                return self.servers.send(key, commands)
            *replies, waited = self.servers.send(key, (*commands, self.wait.command()))
            if self.wait.has_failed(replies, waited):
                # A primary that has been replaced has no replicas left, and may not know it yet.
                self.servers.pool_of(key).disconnect(inuse_connections=False)
                raise self.address.unreachable(self.wait.unconfirmed)
            return replies
        except FAILURES as error:
            raise self.failure(error) from None

    def on_each_primary(self, work: Callable[[Pool], Result]) -> list[Result]:
        try:
            return [work(pool) for pool in self.servers.primaries()]
        except FAILURES as error:
            raise self.failure(error) from None

    def failure(self, error: BaseException) -> StoreUnreachable:
        why: object = error
        if isinstance(error, exceptions.RedisClusterException):
            # It says only that no node could be used. The last one's error says why.
            why = error.__cause__ or error
        elif isinstance(error, MasterNotFoundError):
            why = (
                f"no Sentinel names a working primary for {self.address.service}. Unless a "
                "failover is under way, check their addresses, that name and sentinel_password"
            )
        elif isinstance(error, _REDIRECTIONS) or type(error) is exceptions.ClusterError:
            why = "the encounter is being moved between nodes"
        return why if isinstance(why, StoreUnreachable) else self.address.unreachable(why)

    def _followed(self, key: str, command: Command, durably: bool) -> Any:
        [reply] = self.send(key, [command], durably)
        if isinstance(reply, _REDIRECTIONS) and isinstance(self.servers, Cluster):
            try:
                reply = self.servers.follow(command)
            except FAILURES as error:
                raise self.failure(error) from None
            if durably and self.wait:
                # The wait must follow the write down one connection, to a node that is now known.
                [reply] = self.send(key, [command], durably)
        return reply

    def _checked(self, reply: Any) -> Any:
        if isinstance(reply, Exception):
            raise self.failure(reply)
        return reply
