"""The rulings of a log, all of them or those that fit a filter, and new ones as they come."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from grapple_fsm.errors import BadInput, DamagedLog, NotFound
from grapple_fsm.log.chain import Entries, Entry
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.ruling import Ruling, opening_ruling, ruling
from grapple_fsm.review.search.filters import Filter, Fits, matcher

__all__ = ["Filter", "check_range", "following", "ruling_at", "rulings", "rulings_up_to_damage"]

# A store's wake-ups can be lost.
_POLL_SECONDS = 1.0
_EVERYTHING = Filter()


def check_range(history: History, start: int | None, end: int | None, live: bool = False) -> None:
    """A `live` range may reach past the present."""
    for n in (start, end):
        if n is not None and not (live and n >= 0):
            history.check_number(n)
    if start is not None and end is not None and end < start:
        raise BadInput(f"The range from {start} to {end} ends before it starts.")


def ruling_at(history: History, n: int) -> Ruling:
    history.check_number(n)
    if n == 0:
        return opening_ruling(history.rules, history.opening, history.start.head)
    _, (entry, record, _) = history.step(n)
    return ruling(history.rules, record, entry.hash, history.struck())


def rulings(history: History, wanted: Filter = _EVERYTHING) -> Iterator[Ruling]:
    """Oldest first, struck ones included. A filter that cannot be right is refused at once."""
    check_range(history, wanted.start, wanted.end)
    return _so_far(history, wanted, matcher(history, wanted), history.latest)


class _Before(NamedTuple):
    """The records of a log that come before number `end`."""

    entries: Entries
    end: int

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        return self.entries.read(start, self.end if stop is None else min(stop, self.end))


def rulings_up_to_damage(history: History, wanted: Filter = _EVERYTHING) -> Iterator[Ruling]:
    """The same, but a damaged log yields what is sound before it raises `DamagedLog`."""
    try:
        found = rulings(history, wanted)
    except DamagedLog as damage:
        with suppress(BadInput):  # The filter may name what lies past the damage.
            yield from rulings(History(_Before(history.entries, damage.n)), wanted)
        raise
    yield from found


def following(history: History, wanted: Filter = _EVERYTHING) -> Iterator[Ruling | None]:
    """The same rulings, then each new one, until the encounter is closed or deleted.

    None comes after each wait, so that the caller can stop. An archive is only read.
    """
    if not isinstance(history, LiveHistory):
        return rulings(history, wanted)
    check_range(history, wanted.start, wanted.end, live=True)
    return _live(history, wanted, matcher(history, wanted))


def _so_far(history: History, wanted: Filter, fits: Fits, latest: AnyMoment) -> Iterator[Ruling]:
    if not wanted.start and wanted.only_a_range:
        yield ruling_at(history, 0)
    before = history.folded_to(min(max((wanted.start or 0) - 1, 0), latest.n))
    yield from _between(history, wanted, fits, before, latest)


def _between(
    history: History, wanted: Filter, fits: Fits, before: AnyMoment, latest: AnyMoment
) -> Iterator[Ruling]:
    struck = history.struck(latest)
    end = latest.n if wanted.end is None else min(wanted.end, latest.n)
    for entry, record, after in history.walk(before, end):
        if fits(record, before.fight, after.fight):
            yield ruling(history.rules, record, entry.hash, struck)
        before = after


def _live(stored: LiveHistory, wanted: Filter, fits: Fits) -> Iterator[Ruling | None]:
    stirred = Event()

    def wake(encounter: str, n: int) -> None:
        if encounter == stored.id:
            stirred.set()

    with stored.store.watching(wake):
        try:
            stored.refresh()
            seen = stored.latest
            yield from _so_far(stored, wanted, fits, seen)
            while not seen.ledger.closed and (wanted.end is None or seen.n < wanted.end):
                stirred.wait(_POLL_SECONDS)
                yield None
                stirred.clear()
                stored.refresh()
                before, seen = seen, stored.latest
                yield from _between(stored, wanted, fits, before, seen)
        except NotFound:
            return
