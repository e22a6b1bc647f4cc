"""Putting a whole log into a store."""

from collections.abc import Iterable, Iterator, Mapping

from grapple_fsm.log.chain import Entries, Entry
from grapple_fsm.log.store import Store
from grapple_fsm.referee.history import History, Progress
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.snapshots import INTERVAL


def save_log(
    store: Store,
    encounter: str,
    source: History,
    entries: Iterable[Entry],
    private: Mapping[str, str],
) -> LiveHistory:
    """Store the entries of a log that `source` has folded, and its snapshots with them."""
    store.create(encounter, entries, private, source.opening.setup.labels)
    saved = LiveHistory(store, encounter)
    for n in range(INTERVAL, saved.head.n + 1, INTERVAL):
        if (moment := source.snapshots.nearest(n)) and moment.n == n:
            saved.snapshots.keep(moment)
    return saved


def import_log(
    store: Store,
    entries: Entries,
    encounter: str | None = None,
    private: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> LiveHistory:
    """Copy a log into a store, if its whole chain holds. By default it keeps its first id."""
    source = History(entries)
    source.progress = progress

    def checked() -> Iterator[Entry]:
        yield from entries.read(0, 1)
        for step in source.walk():
            source.snapshots.keep(step.moment)
            yield step.entry

    return save_log(store, encounter or source.id, source, checked(), private or {})
