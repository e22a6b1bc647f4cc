"""Each encounter's log as a stream."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from grapple_fsm.errors import Conflict, DamagedLog, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, is_id, new_mark
from grapple_fsm.log.redis import scripts
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.node import Command, Node, fields
from grapple_fsm.log.redis.scripts import PRIVATE_PREFIX, keys_of
from grapple_fsm.log.store import PAGE, Append, Head, already_exists, not_found, pages, storable


class RedisLog:
    _link: Link

    def create(self, encounter: str, entries: Iterable[Entry], private: Mapping[str, str]) -> Head:
        link, log = self._link, keys_of(checked_id(encounter))[0]
        if link.send(log, ("EXISTS", log)) == [1]:
            raise already_exists(encounter)
        life, stamp, length = new_mark(), new_mark(), 0
        staged = f"{log}:staged:{life}"
        meta = {"stamp": stamp} | {PRIVATE_PREFIX + key: value for key, value in private.items()}
        try:
            for page in pages(entries):
                # Redis has no id 0-0.
                rows = [(f"{each.n}-0" if each.n else "0-1", each.hash, each.data) for each in page]
                link.run(scripts.STAGE, encounter, (length, *_flat(rows)), staged)
                length += len(page)
            values = (life, length, *_flat(meta.items()))
            if link.run(scripts.PUBLISH, encounter, values, staged, durably=True) == b"taken":
                raise already_exists(encounter)
        except StoreUnreachable:
            # Asking again would double the wait, and what was staged expires.
            raise
        except BaseException:
            with suppress(StoreUnreachable):
                link.send(log, ("UNLINK", staged))
            raise
        return Head(page[-1].n, page[-1].hash, life, stamp, dict(private))

    def head(self, encounter: str) -> Head:
        n, last_hash, flat = self._link.run(scripts.HEAD, encounter)
        meta = {_text(name): _text(value) for name, value in fields(flat).items()}
        private = {
            name.removeprefix(PRIVATE_PREFIX): value
            for name, value in meta.items()
            if name.startswith(PRIVATE_PREFIX)
        }
        return Head(int(n), _text(last_hash), meta.get("life", ""), meta.get("stamp", ""), private)

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        values = self._append_values(encounter, entry, after)
        reply = self._link.run(scripts.APPEND, encounter, values, durably=True)
        if reply == b"removed":
            raise DamagedLog(entry.n, "it was removed from the stream, and no number is used twice")
        if reply != b"ok":
            raise Conflict(int(reply[0]), _text(reply[1]))

    def lane(self, encounter: str) -> Hashable:
        return self._link.servers.last_owner(keys_of(encounter)[0])

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        # One that meets an error, such as a script not yet loaded, will meet it again by itself.
        script, key = scripts.APPEND, keys_of(appends[0].encounter)[0]
        calls = [script.arguments(keys_of(each[0]), self._append_values(*each)) for each in appends]
        commands = [("EVALSHA", script.sha, *call) for call in calls]
        replies = self._link.send(key, *commands, durably=True, strict=False)
        return [reply == b"ok" for reply in replies]

    def confirm(self, encounter: str) -> None:
        if self._link.wait:
            self._link.run(scripts.CONFIRM, encounter, durably=True)

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        log, meta, *_ = keys_of(checked_id(encounter))
        first, last = b"%d" % max(storable(start), 0), storable(stop) - 1
        while True:
            # A life never comes back, so if it is there after the page, the page was its own.
            page, exists, life_now = self._link.send(
                log,
                ("XRANGE", log, first, max(last, 0), "COUNT", PAGE),
                ("EXISTS", log),
                ("HGET", meta, "life"),
            )
            if not exists or _text(life_now or b"") != life:
                raise not_found(encounter)
            if last >= 0:
                yield from map(_entry, page)
            if len(page) < PAGE:
                return
            first = b"(" + page[-1][0]

    def ids(self) -> list[str]:
        return sorted(set().union(*self._link.on_each_primary(_ids_on)))

    def delete(self, encounter: str, life: str | None = None) -> None:
        # Naming the life keeps a repeated delete away from a new encounter with the same id.
        life = self.head(encounter).life if life is None else life
        values = (life, self._link.wake_up(encounter, -1))
        self._link.run(scripts.DELETE, encounter, values, durably=True)

    def _append_values(self, encounter: str, entry: Entry, after: Head) -> Command:
        message = self._link.wake_up(encounter, entry.n)
        return (*entry, after.n, after.hash, after.life, after.stamp, message)


def _flat(rows: Iterable[Command]) -> Command:
    return list(chain.from_iterable(rows))


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _entry(item: tuple[bytes, list[bytes]]) -> Entry:
    entry_id, flat = item
    if len(flat) != 4 or flat[0] != b"hash" or flat[2] != b"record":
        named = fields(flat)
        flat = [b"hash", named.get(b"hash", b""), b"record", named.get(b"record", b"")]
    return Entry(int(entry_id.partition(b"-")[0]), _text(flat[1]), flat[3])


def _ids_on(node: Node) -> set[str]:
    pattern = keys_of("*")[0]
    before, after = pattern.split("*")
    found: set[str] = set()
    cursor = b"0"
    while True:
        cursor, keys = node.ask("SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
        found.update(filter(is_id, (_text(key)[len(before) : -len(after)] for key in keys)))
        if cursor == b"0":
            return found
