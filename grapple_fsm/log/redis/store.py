"""The store contract on Redis Streams."""

from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from grapple_fsm.log.redis.address import Address, with_places
from grapple_fsm.log.redis.consumers import RedisConsumers
from grapple_fsm.log.redis.durability import risks
from grapple_fsm.log.redis.exchange import ask
from grapple_fsm.log.redis.index import Index
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.log import RedisLog
from grapple_fsm.log.redis.private import RedisPrivate
from grapple_fsm.log.redis.servers import Cluster
from grapple_fsm.log.redis.snapshots import RedisSnapshots
from grapple_fsm.log.redis.wake_ups import listen
from grapple_fsm.log.store import Appender, Store, WaitFor, Wake
from grapple_fsm.log.watching import watch


class RedisStore(RedisLog, Store):
    def __init__(self, url: str, shown: str, wait_for: WaitFor | None) -> None:
        self._link = Link(Address.parse(url, shown), wait_for)
        self._url, self._wait_for = url, wait_for
        self._index = Index(self._link)
        self.consumers = RedisConsumers(self._link, self._index)
        self.snapshots = RedisSnapshots(self._link)
        self.private = RedisPrivate(self._link)
        if wait_for:
            # Otherwise the first write would land before the server said that it cannot wait.
            self.ping()

    def watching(self, wake: Wake, own: bool = False) -> AbstractContextManager[None]:
        return watch(partial(listen, self._link, own), wake)

    def appender(self) -> Appender | None:
        from grapple_fsm.log.redis.appender import RedisAppender

        # redis.asyncio cannot check a certificate by OCSP.
        needs_ocsp = any("ocsp" in name for name in self._link.address.options)
        return None if needs_ocsp else RedisAppender(self._link)

    def url_for_others(self) -> str | None:
        servers = self._link.servers
        return with_places(self._url, servers.places()) if isinstance(servers, Cluster) else None

    def ping(self) -> None:
        link = self._link
        link.on_each_primary(lambda pool: ask(pool, "PING"))
        if link.wait and not all(link.on_each_primary(link.wait.is_possible)):
            raise link.address.unfit(link.wait.needs)

    def warnings(self) -> list[str]:
        found = self._link.on_each_primary(lambda pool: risks(pool, self._wait_for))
        return list(dict.fromkeys(chain.from_iterable(found)))

    def close(self) -> None:
        self._link.servers.close()
