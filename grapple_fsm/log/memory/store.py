"""The store contract in memory."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from grapple_fsm.errors import Conflict
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.memory.encounters import EncounterInMemory, Encounters
from grapple_fsm.log.memory.parts import ConsumersInMemory, PrivateInMemory, SnapshotsInMemory
from grapple_fsm.log.store import (
    NO_LABELS,
    PAGE,
    Append,
    Head,
    Labels,
    Store,
    Wake,
    already_exists,
    pages,
    storable,
)


class MemoryStore(Store):
    def __init__(self) -> None:
        self._encounters = Encounters()
        self.snapshots = SnapshotsInMemory(self._encounters)
        self.private = PrivateInMemory(self._encounters)
        self.consumers = ConsumersInMemory(self._encounters)
        self._watchers: list[Wake] = []

    def create(
        self,
        encounter: str,
        entries: Iterable[Entry],
        private: Mapping[str, str],
        labels: Labels = NO_LABELS,
    ) -> Head:
        if self._encounters.living(encounter):
            raise already_exists(encounter)
        log = list(chain.from_iterable(pages(entries)))
        head = Head(log[-1].n, log[-1].hash, new_mark(), new_mark(), dict(private))
        new = EncounterInMemory(head, log, dict(labels))
        if self._encounters.by_id.setdefault(encounter, new) is not new:
            raise already_exists(encounter)
        self._announce(encounter, head.n)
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

    def confirm(self, encounter: str, n: int, hash: str) -> None:
        """Nothing here is ever durable."""

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        start, stop = max(start, 0), max(storable(stop), 0)
        while True:
            entries = self._encounters.get(encounter, life).entries
            if not (page := entries[start : min(start + PAGE, stop)]):
                return
            yield from page
            start += len(page)

    def ids(self, labels: Labels = NO_LABELS) -> list[str]:
        kept = self._encounters.by_id.copy()
        return sorted(name for name in kept if labels.items() <= kept[name].labels.items())

    def delete(self, encounter: str, life: str | None = None, last: str | None = None) -> None:
        with self._encounters.lock:
            if found := self._encounters.living(encounter, life or self.head(encounter).life):
                if last not in (None, found.head.hash):
                    raise Conflict(found.head.n, found.head.hash)
                del self._encounters.by_id[encounter]

    @contextmanager
    def watching(self, wake: Wake, own: bool = False) -> Iterator[None]:
        """No other object shares this store, so only its own changes wake anyone."""
        watchers = self._watchers if own else []
        watchers.append(wake)
        try:
            yield
        finally:
            watchers.remove(wake)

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
        self._announce(encounter, entry.n)
        return True

    def _announce(self, encounter: str, n: int) -> None:
        for wake in list(self._watchers):
            wake(encounter, n)
