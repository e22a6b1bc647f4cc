"""What a store in memory keeps beside its logs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grapple_fsm.log.consumers import Position
from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.memory.encounters import Encounters


@dataclass
class SnapshotsInMemory:
    encounters: Encounters

    def save(self, encounter: str, life: str, n: int, data: bytes) -> None:
        if found := self.encounters.living(encounter, life):
            found.snapshots[n] = data

    def nearest(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        kept = self.encounters.get(encounter).snapshots
        n = max((each for each in list(kept) if each <= at_most), default=None)
        return None if n is None else (n, kept[n])


@dataclass
class PrivateInMemory:
    encounters: Encounters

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


@dataclass
class ConsumersInMemory:
    encounters: Encounters
    known: set[str] = field(default_factory=set)

    def add(self, name: str) -> None:
        self.known.add(name)

    def forget(self, name: str) -> None:
        for found in list(self.encounters.by_id.values()):
            found.positions.pop(name, None)
        self.known.discard(name)

    def names(self) -> list[str]:
        return sorted(self.known)

    def behind(self, name: str, among: Sequence[str] | None = None) -> Iterator[Position]:
        for encounter in sorted(self.encounters.by_id) if among is None else among:
            if found := self.encounters.living(encounter):
                position = found.positions.get(name) or Position(encounter, found.head.life)
                if position.hash != found.head.hash:
                    yield position

    def advance(self, name: str, position: Position) -> None:
        if found := self.encounters.living(position.encounter, position.life):
            found.positions[name] = position

    def rescan(self) -> None:
        """There is no index."""
