"""The store contract in one process's memory, for tests and for fights that need not last."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from threading import RLock

from grapple_fsm.errors import Conflict
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, new_mark
from grapple_fsm.log.store import (
    MAX_REFUSALS,
    PAGE,
    Append,
    Head,
    Store,
    Wake,
    already_exists,
    not_found,
    pages,
    storable,
)


@dataclass
class _Encounter:
    head: Head
    entries: list[Entry]
    snapshots: dict[int, bytes] = field(default_factory=dict)
    refusals: deque[bytes] = field(default_factory=lambda: deque(maxlen=MAX_REFUSALS))


class _Encounters:
    """What the parts of one store share."""

    def __init__(self) -> None:
        self.by_id: dict[str, _Encounter] = {}
        self.lock = RLock()

    def living(self, encounter: str, life: str | None = None) -> _Encounter | None:
        found = self.by_id.get(checked_id(encounter))
        return found if found and life in (None, found.head.life) else None

    def get(self, encounter: str, life: str | None = None) -> _Encounter:
        if found := self.living(encounter, life):
            return found
        raise not_found(encounter)


@dataclass
class _Snapshots:
    encounters: _Encounters

    def save(self, encounter: str, life: str, n: int, data: bytes) -> None:
        if found := self.encounters.living(encounter, life):
            found.snapshots[n] = data

    def nearest(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        kept = self.encounters.get(encounter).snapshots
        n = max((each for each in list(kept) if each <= at_most), default=None)
        return None if n is None else (n, kept[n])


@dataclass
class _Private:
    encounters: _Encounters

    def set(self, encounter: str, life: str, key: str, value: str) -> None:
        with self.encounters.lock:
            found = self.encounters.get(encounter, life)
            private = {**found.head.private, key: value}
            found.head = found.head._replace(stamp=new_mark(), private=private)

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        if found := self.encounters.living(encounter, life):
            found.refusals.appendleft(data)

    def refusals(self, encounter: str) -> list[bytes]:
        return list(self.encounters.get(encounter).refusals)


class MemoryStore(Store):
    def __init__(self) -> None:
        self._encounters = _Encounters()
        self.snapshots = _Snapshots(self._encounters)
        self.private = _Private(self._encounters)

    def create(self, encounter: str, entries: Iterable[Entry], private: Mapping[str, str]) -> Head:
        if self._encounters.living(encounter):
            raise already_exists(encounter)
        log = list(chain.from_iterable(pages(entries)))
        head = Head(log[-1].n, log[-1].hash, new_mark(), new_mark(), dict(private))
        new = _Encounter(head, log)
        if self._encounters.by_id.setdefault(encounter, new) is not new:
            raise already_exists(encounter)
        return head

    def head(self, encounter: str) -> Head:
        return self._encounters.get(encounter).head

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        if self.append_each([Append(encounter, entry, after)]) != [True]:
            found = self._encounters.get(encounter)
            there = [each.hash for each in found.entries[entry.n : entry.n + 1]]
            if found.head.life != after.life or there != [entry.hash]:
                raise Conflict(found.head.n, found.head.hash)

    def lane(self, encounter: str) -> Hashable:
        return None

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        with self._encounters.lock:
            return [self._appended(*each) for each in appends]

    def confirm(self, encounter: str) -> None:
        """Nothing here is ever durable."""

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        start, stop = max(start, 0), max(storable(stop), 0)
        while page := self._encounters.get(encounter, life).entries[
            start : min(start + PAGE, stop)
        ]:
            yield from page
            start += len(page)

    def ids(self) -> list[str]:
        return sorted(self._encounters.by_id)

    def delete(self, encounter: str, life: str | None = None) -> None:
        with self._encounters.lock:
            if self._encounters.living(encounter, life or self.head(encounter).life):
                del self._encounters.by_id[encounter]

    def watching(self, wake: Wake) -> AbstractContextManager[None]:
        return nullcontext()

    def ping(self) -> None:
        """It is always there."""

    def warnings(self) -> list[str]:
        return ["The store is in memory, so every encounter ends with this process."]

    def close(self) -> None:
        """It holds no connection."""

    def _appended(self, encounter: str, entry: Entry, after: Head) -> bool:
        found = self._encounters.living(encounter)
        if not found or found.head != after or entry.n != after.n + 1:
            return False
        found.entries.append(entry)
        found.head = found.head._replace(n=entry.n, hash=entry.hash)
        return True
