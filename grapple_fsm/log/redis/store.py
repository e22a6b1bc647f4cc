"""The store contract on Redis Streams."""

from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.durability import risks
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.log import RedisLog
from grapple_fsm.log.redis.private import RedisPrivate
from grapple_fsm.log.redis.snapshots import RedisSnapshots
from grapple_fsm.log.redis.wake_ups import listen
from grapple_fsm.log.store import Store, WaitFor, Wake
from grapple_fsm.log.watching import watch


class RedisStore(RedisLog, Store):
    def __init__(self, url: str, shown: str, wait_for: WaitFor | None) -> None:
        self._link = Link(Address.parse(url, shown), wait_for)
        self._wait_for = wait_for
        self.snapshots = RedisSnapshots(self._link)
        self.private = RedisPrivate(self._link)
        if wait_for:
            # Otherwise the first write would land before the server said that it cannot wait.
            self.ping()

    def watching(self, wake: Wake) -> AbstractContextManager[None]:
        return watch(partial(listen, self._link), wake)

    def ping(self) -> None:
        self._link.on_each_primary(lambda node: node.ask("PING"))
        if self._link.wait:
            self._link.on_each_primary(self._link.wait.check)

    def warnings(self) -> list[str]:
        found = self._link.on_each_primary(lambda node: risks(node, self._wait_for))
        return list(dict.fromkeys(chain.from_iterable(found)))

    def close(self) -> None:
        self._link.servers.close()
