"""What the parts of one store in memory share."""

from collections import deque
from dataclasses import dataclass, field
from threading import RLock

from grapple_fsm.log.chain import Entry
from grapple_fsm.log.consumers import Position
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.store import MAX_REFUSALS, Head, Labels, not_found


@dataclass
class EncounterInMemory:
    head: Head
    entries: list[Entry]
    labels: Labels
    positions: dict[str, Position] = field(default_factory=dict)
    snapshots: dict[int, bytes] = field(default_factory=dict)
    refusals: deque[bytes] = field(default_factory=lambda: deque(maxlen=MAX_REFUSALS))


class Encounters:
    def __init__(self) -> None:
        self.by_id: dict[str, EncounterInMemory] = {}
        self.lock = RLock()

    def living(self, encounter: str, life: str | None = None) -> EncounterInMemory | None:
        found = self.by_id.get(checked_id(encounter))
        return found if found and life in (None, found.head.life) else None

    def get(self, encounter: str, life: str | None = None) -> EncounterInMemory:
        if found := self.living(encounter, life):
            return found
        raise not_found(encounter)
