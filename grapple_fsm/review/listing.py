"""What a store holds, read from each encounter's opening record and head."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from grapple_fsm.errors import DamagedLog, NewerFormat, NotFound
from grapple_fsm.log.store import NO_LABELS, Labels, Store
from grapple_fsm.referee.live import LiveHistory


class Summary(Struct, frozen=True):
    """`fighters` are those of the opening. A log that does not open has only `id` and `damage`."""

    id: str
    rules: str | None = None
    n: int | None = None
    head: str | None = None
    opened: datetime | None = None
    fighters: list[str] = []
    damage: str | None = None
    labels: dict[str, str] = {}


def summaries(store: Store, labels: Labels = NO_LABELS) -> Iterator[Summary]:
    for encounter in store.ids(labels):
        try:
            stored = LiveHistory(store, encounter)
        except NotFound:
            continue  # Deleted since it was listed.
        except (DamagedLog, NewerFormat) as error:
            yield Summary(encounter, damage=str(error))
        else:
            opening, head = stored.opening, stored.head
            yield Summary(
                id=encounter,
                rules=opening.rules,
                n=head.n,
                head=head.hash,
                opened=opening.time,
                fighters=list(opening.setup.fighters),
                labels=opening.setup.labels,
            )
