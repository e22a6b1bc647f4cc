"""Stand-in records. A store never looks inside one."""

import asyncio

from grapple_fsm.log.chain import Entry, digest
from grapple_fsm.log.store import Append
from grapple_fsm.log.tail import Tail
from tests.support.redis_servers import wait_until


def entry(n, by="Åsa"):
    data = f'{{"n":{n},"by":"{by}"}}'.encode()
    return Entry(n, digest(data), data)


def log_of(length):
    return [entry(n) for n in range(length)]


def append_next(store, encounter="duel"):
    head = store.head(encounter)
    store.append(encounter, entry(head.n + 1), head)


def whole_log(store, encounter="duel"):
    return list(store.read(encounter, store.head(encounter).life))


def on_a_loop(store, work, method="append_each"):
    """Run `await work(method)` with an appender of the store's."""

    async def run():
        appender = store.appender()
        try:
            return await work(getattr(appender, method))
        finally:
            await appender.close()

    return asyncio.run(run())


def next_append(store, encounter="duel"):
    head = store.head(encounter)
    return Append(encounter, entry(head.n + 1), head)


def caught_up(store, consumer="stats"):
    return [(each.encounter, each.n) for each in Tail(store, consumer).deliveries(until_idle=True)]


def next_record(deliveries):
    found = wait_until(lambda: next(deliveries))
    return found.encounter, found.n
