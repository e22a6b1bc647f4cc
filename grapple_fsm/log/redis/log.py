"""Each encounter's log as a stream."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from grapple_fsm.errors import Conflict, DamagedLog, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.redis import scripts
from grapple_fsm.log.redis.exchange import Command, fields, text
from grapple_fsm.log.redis.index import EVERY, Found, Index, label_keys
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import PRIVATE_PREFIX, keys_of, staged_key
from grapple_fsm.log.store import (
    NO_LABELS,
    PAGE,
    Append,
    Head,
    Labels,
    already_exists,
    pages,
    storable,
)


class RedisLog:
    _link: Link
    _index: Index

    def create(
        self,
        encounter: str,
        entries: Iterable[Entry],
        private: Mapping[str, str],
        labels: Labels = NO_LABELS,
    ) -> Head:
        link, log = self._link, keys_of(checked_id(encounter))[0]
        if link.command("EXISTS", log):
            raise already_exists(encounter)
        life, stamp, length = new_mark(), new_mark(), 0
        staged, indexes = staged_key(encounter, life), " ".join(label_keys(labels))
        meta = {"stamp": stamp} | {PRIVATE_PREFIX + key: value for key, value in private.items()}
        meta["indexes"] = indexes
        try:
            for page in pages(entries):
                # Redis has no id 0-0.
                rows = [(f"{each.n}-0" if each.n else "0-1", each.hash, each.data) for each in page]
                link.run(scripts.STAGE, encounter, (length, *_flat(rows)), staged)
                length += len(page)
            self._index.add([Found(encounter, page[-1].hash, life, indexes)])
            values = (life, length, link.wake_up(encounter, page[-1].n), *_flat(meta.items()))
            if link.run(scripts.PUBLISH, encounter, values, staged, durably=True) == b"taken":
                raise already_exists(encounter)
        except StoreUnreachable:
            # Asking again would double the wait, and what was staged expires.
            raise
        except BaseException:
            with suppress(StoreUnreachable):
                link.command("UNLINK", staged)
            raise
        return Head(page[-1].n, page[-1].hash, life, stamp, dict(private))

    def head(self, encounter: str) -> Head:
        n, last_hash, flat = self._link.run(scripts.HEAD, encounter)
        meta = {text(name): text(value) for name, value in fields(flat).items()}
        private = {
            name.removeprefix(PRIVATE_PREFIX): value
            for name, value in meta.items()
            if name.startswith(PRIVATE_PREFIX)
        }
        return Head(int(n), text(last_hash), meta.get("life", ""), meta.get("stamp", ""), private)

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        values = _append_values(self._link, encounter, entry, after)
        reply = self._link.run(scripts.APPEND, encounter, values, durably=True)
        if reply == b"removed":
            raise DamagedLog(entry.n, "it was removed from the stream, and no number is used twice")
        if reply != b"ok":
            raise Conflict(int(reply[0]), text(reply[1]))

    def lane(self, encounter: str) -> Hashable:
        return self._link.servers.last_owner(keys_of(encounter)[0])

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        key = keys_of(appends[0].encounter)[0]
        commands = append_commands(self._link, appends)
        return [reply == b"ok" for reply in self._link.send(key, commands, durably=True)]

    def confirm(self, encounter: str, n: int, hash: str) -> None:
        if self._link.wait:
            self._link.run(scripts.CONFIRM, encounter, (n, hash), durably=True)

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        first, last = b"%d" % max(storable(start), 0), storable(stop) - 1
        while True:
            page = self._page(encounter, life, first, max(last, 0))
            if last >= 0:
                yield from map(entry_in, page)
            if len(page) < PAGE:
                return
            first = b"(" + page[-1][0]

    def ids(self, labels: Labels = NO_LABELS) -> list[str]:
        return self._index.labelled(labels) if labels else self._index.scan()

    def delete(self, encounter: str, life: str | None = None, last: str | None = None) -> None:
        # Naming the life keeps a repeated delete away from a new encounter with the same id.
        life = self.head(encounter).life if life is None else life
        found = self._index.look([checked_id(encounter)]).get(encounter)
        values = (life, self._link.wake_up(encounter, -1), *([] if last is None else [last]))
        if (reply := self._link.run(scripts.DELETE, encounter, values, durably=True)) != b"ok":
            raise Conflict(int(reply[0]), text(reply[1]))
        # What is left in an index is removed by its next reader.
        with suppress(StoreUnreachable):
            self._index.remove(encounter, life, [EVERY, *(found.indexes.split() if found else ())])

    def _page(self, encounter: str, life: str, first: bytes, last: int) -> Any:
        log, meta, *_ = keys_of(checked_id(encounter))
        # A life never comes back, so if it is there after the page, the page was its own.
        page, exists, life_now = self._link.send(
            log,
            [("XRANGE", log, first, last, "COUNT", PAGE), ("EXISTS", log), ("HGET", meta, "life")],
        )
        if isinstance(page, list) and exists == 1 and life_now == (life.encode() or None):
            return page
        return self._link.run(scripts.READ, encounter, (life, first, last, PAGE))


def append_commands(link: Link, appends: Sequence[Append]) -> list[Command]:
    """One that meets an error, such as a script not yet loaded, will meet it again by itself."""
    return [scripts.APPEND.call(keys_of(each[0]), _append_values(link, *each)) for each in appends]


def _append_values(link: Link, encounter: str, entry: Entry, after: Head) -> Command:
    return (*entry, after.n, after.hash, after.life, after.stamp, link.wake_up(encounter, entry.n))


def _flat(rows: Iterable[Command]) -> Command:
    return list(chain.from_iterable(rows))


def entry_in(item: tuple[bytes, list[bytes]]) -> Entry:
    entry_id, flat = item
    if len(flat) != 4 or flat[0] != b"hash" or flat[2] != b"record":
        named = fields(flat)
        flat = [b"hash", named.get(b"hash", b""), b"record", named.get(b"record", b"")]
    return Entry(int(entry_id.partition(b"-")[0]), text(flat[1]), flat[3])
