"""Each encounter's log as a stream."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from grapple_fsm.errors import Conflict, DamagedLog, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, is_id, new_mark
from grapple_fsm.log.redis import scripts
from grapple_fsm.log.redis.exchange import Command, Pool, ask, fields, text
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import PRIVATE_PREFIX, keys_of
from grapple_fsm.log.store import PAGE, Append, Head, already_exists, pages, storable


class RedisLog:
    _link: Link

    def create(self, encounter: str, entries: Iterable[Entry], private: Mapping[str, str]) -> Head:
        link, log = self._link, keys_of(checked_id(encounter))[0]
        if link.command("EXISTS", log):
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
        key, commands = keys_of(appends[0].encounter)[0], append_commands(self._link, appends)
        return [reply == b"ok" for reply in self._link.send(key, commands, durably=True)]

    def confirm(self, encounter: str) -> None:
        if self._link.wait:
            self._link.run(scripts.CONFIRM, encounter, durably=True)

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        first, last = b"%d" % max(storable(start), 0), storable(stop) - 1
        while True:
            page = self._link.run(scripts.READ, encounter, (life, first, max(last, 0), PAGE))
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


def append_commands(link: Link, appends: Sequence[Append]) -> list[Command]:
    """One that meets an error, such as a script not yet loaded, will meet it again by itself."""
    script = scripts.APPEND
    calls = (script.arguments(keys_of(each[0]), _append_values(link, *each)) for each in appends)
    return [("EVALSHA", script.sha, *call) for call in calls]


def _append_values(link: Link, encounter: str, entry: Entry, after: Head) -> Command:
    return (*entry, after.n, after.hash, after.life, after.stamp, link.wake_up(encounter, entry.n))


def _flat(rows: Iterable[Command]) -> Command:
    return list(chain.from_iterable(rows))


def _entry(item: tuple[bytes, list[bytes]]) -> Entry:
    entry_id, flat = item
    if len(flat) != 4 or flat[0] != b"hash" or flat[2] != b"record":
        named = fields(flat)
        flat = [b"hash", named.get(b"hash", b""), b"record", named.get(b"record", b"")]
    return Entry(int(entry_id.partition(b"-")[0]), text(flat[1]), flat[3])


def _ids_on(pool: Pool) -> set[str]:
    pattern = keys_of("*")[0]
    before, after = pattern.split("*")
    found: set[str] = set()
    cursor = b"0"
    while True:
        cursor, keys = ask(pool, "SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
        found.update(filter(is_id, (text(key)[len(before) : -len(after)] for key in keys)))
        if cursor == b"0":
            return found
