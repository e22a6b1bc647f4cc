"""The store contract on Redis Streams."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import chain
from typing import Any

from grapple_fsm.errors import Conflict, DamagedLog, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, is_id, new_mark
from grapple_fsm.log.redis import scripts
from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.durability import WAITS, Wait, risks
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.node import Command, Node, fields
from grapple_fsm.log.redis.scripts import PRIVATE_PREFIX, Script, keys_of
from grapple_fsm.log.redis.wake_ups import WakeUps
from grapple_fsm.log.store import (
    PAGE,
    Append,
    Head,
    WaitFor,
    Wake,
    already_exists,
    not_found,
    nothing_to_store,
    pages,
    storable,
)
from grapple_fsm.log.watching import watch


class RedisStore:
    def __init__(self, url: str, shown: str, wait_for: WaitFor | None) -> None:
        address = Address.parse(url, shown)
        self._link = Link(address)
        self._wake_ups = WakeUps(self._link.servers, address, new_mark())
        self._wait_for = wait_for
        self._wait = WAITS[wait_for] if wait_for else None
        if wait_for:
            # Otherwise the first write would land before the server said that it cannot wait.
            self.ping()

    def create(self, encounter: str, entries: Iterable[Entry], private: Mapping[str, str]) -> Head:
        log, *_ = keys = keys_of(checked_id(encounter))
        if self._link.send(log, ("EXISTS", log)) == [1]:
            raise already_exists(encounter)
        life, stamp = new_mark(), new_mark()
        staged = f"{log}:staged:{life}"
        meta = {"stamp": stamp} | {PRIVATE_PREFIX + key: value for key, value in private.items()}
        try:
            last, length = self._stage((*keys, staged), entries)
            values: Command = [life, length, *chain.from_iterable(meta.items())]
            if self._build(scripts.PUBLISH, (*keys, staged), values, self._wait) == b"taken":
                raise already_exists(encounter)
        except StoreUnreachable:
            # Asking again would double the wait, and what was staged expires.
            raise
        except BaseException:
            with suppress(StoreUnreachable):
                self._link.send(log, ("UNLINK", staged))
            raise
        return Head(last.n, last.hash, life, stamp, dict(private))

    def head(self, encounter: str) -> Head:
        n, last_hash, flat = self._run(scripts.HEAD, encounter)
        meta = {_text(name): _text(value) for name, value in fields(flat).items()}
        private = {
            name.removeprefix(PRIVATE_PREFIX): value
            for name, value in meta.items()
            if name.startswith(PRIVATE_PREFIX)
        }
        return Head(int(n), _text(last_hash), meta.get("life", ""), meta.get("stamp", ""), private)

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        values = self._append_values(encounter, entry, after)
        reply = self._run(scripts.APPEND, encounter, values, self._wait)
        if reply == b"removed":
            raise DamagedLog(entry.n, "it was removed from the stream, and no number is used twice")
        if reply != b"ok":
            raise Conflict(int(reply[0]), _text(reply[1]))

    def lane(self, encounter: str) -> Hashable:
        return self._link.servers.last_owner(keys_of(encounter)[0])

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        calls = [(keys_of(each.encounter), self._append_values(*each)) for each in appends]
        return self._link.run_each(scripts.APPEND, calls, self._wait)

    def confirm(self, encounter: str) -> None:
        if self._wait:
            self._run(scripts.CONFIRM, encounter, (), self._wait)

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
        values = (life, self._wake_ups.message(encounter, -1))
        self._run(scripts.DELETE, encounter, values, self._wait)

    def set_private(self, encounter: str, life: str, key: str, value: str) -> None:
        message = self._wake_ups.message(encounter, -1)
        values = (life, new_mark(), PRIVATE_PREFIX + key, value, message)
        self._run(scripts.SET_PRIVATE, encounter, values, self._wait)

    def save_snapshot(self, encounter: str, life: str, n: int, data: bytes) -> None:
        self._run(scripts.SAVE_SNAPSHOT, encounter, (life, n, data))

    def snapshot(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        if not (found := self._run(scripts.SNAPSHOT, encounter, (storable(at_most),))):
            return None
        member, score = found
        return int(float(score)), member.partition(b" ")[2]

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        self._run(scripts.NOTE_REFUSAL, encounter, (life, data))

    def refusals(self, encounter: str) -> list[bytes]:
        return list(self._run(scripts.REFUSALS, encounter))

    def watching(self, wake: Wake) -> AbstractContextManager[None]:
        return watch(self._wake_ups.listen, wake)

    def ping(self) -> None:
        self._link.on_each_primary(lambda node: node.ask("PING"))
        if self._wait:
            self._link.on_each_primary(self._wait.check)

    def warnings(self) -> list[str]:
        found = self._link.on_each_primary(lambda node: risks(node, self._wait_for))
        return list(dict.fromkeys(chain.from_iterable(found)))

    def close(self) -> None:
        self._link.servers.close()

    def _run(
        self, script: Script, encounter: str, values: Command = (), wait: Wait | None = None
    ) -> Any:
        reply = self._link.run(script, keys_of(checked_id(encounter)), values, wait)
        if reply is None:
            raise not_found(encounter)
        return reply

    def _append_values(self, encounter: str, entry: Entry, after: Head) -> Command:
        message = self._wake_ups.message(encounter, entry.n)
        return (*entry, after.n, after.hash, after.life, after.stamp, message)

    def _stage(self, keys: tuple[str, ...], entries: Iterable[Entry]) -> tuple[Entry, int]:
        last, length = None, 0
        for page in pages(entries):
            values: list[bytes | str | int] = [length]
            for entry in page:
                # Redis has no id 0-0.
                values += (f"{entry.n}-0" if entry.n else "0-1", entry.hash, entry.data)
            self._build(scripts.STAGE, keys, values, None)
            last, length = page[-1], length + len(page)
        if last is None:
            raise nothing_to_store()
        return last, length

    def _build(
        self, script: Script, keys: tuple[str, ...], values: Command, wait: Wait | None
    ) -> Any:
        if (reply := self._link.run(script, keys, values, wait)) == b"lost":
            raise self._link.address.unreachable("it lost part of the new log, so none was stored")
        return reply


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
