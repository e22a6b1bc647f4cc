"""Every record of every encounter, at least once, for a consumer that the store remembers."""

import logging
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from threading import Event
from time import monotonic
from typing import Any

import msgspec

from grapple_fsm.errors import DamagedLog, NotFound, StoreUnreachable
from grapple_fsm.log.chain import Entry, digest
from grapple_fsm.log.consumers import Position
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.store import Store, StoreUnfit

logger = logging.getLogger(__name__)

# A position costs a write, so a quick consumer's is saved only this often within one log.
_SAVE_SECONDS = 0.05
_QUIET_SECONDS = 0.2
# Wake-ups can be lost, so every log is looked at now and then: a twentieth of the time at most.
_SWEEP_SECONDS = 2
_REST_PER_SWEEP = 19


class Delivery(dict[str, Any]):
    """`encounter`, `n`, `head` and `record`, as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(name)


class Tail:
    """A record counts as finished when the next is asked for."""

    def __init__(self, store: Store, consumer: str) -> None:
        self._store = store
        self._consumer = checked_id(consumer, "a consumer's name")
        self._damaged: dict[Position, DamagedLog] = {}
        self._saved_at = 0.0
        self._count = 0

    def deliveries(self, until_idle: bool) -> Generator[Delivery | None, None, None]:
        """While it waits it gives None now and then, so that it can be stopped."""
        return self._until_idle() if until_idle else self._for_ever()

    def _until_idle(self) -> Generator[Delivery, None, None]:
        """If a log is damaged, the rest are given before that is raised."""
        self._store.consumers.add(self._consumer)
        count = None
        while count != self._count:
            count = self._count
            yield from self._caught_up(self._store.consumers.behind(self._consumer))
        for position, damage in self._damaged.items():
            raise DamagedLog(damage.n, f"in {position.encounter}, {damage.reason}")

    def _for_ever(self) -> Generator[Delivery | None, None, None]:
        """Waits out a store that is away."""
        consumers, name = self._store.consumers, self._consumer
        changed: set[str] = set()
        woken, sweep_at, is_away = Event(), 0.0, False

        def wake(encounter: str, _: int) -> None:
            changed.add(encounter)
            woken.set()

        consumers.add(name)
        with self._store.watching(wake, own=True):
            while True:
                woken.clear()
                try:
                    hinted = [changed.pop() for _ in range(len(changed))]
                    yield from self._caught_up(consumers.behind(name, hinted))
                    if (began := monotonic()) >= sweep_at:
                        count, sweep_at = self._count, began + _SWEEP_SECONDS
                        yield from self._caught_up(consumers.behind(name))
                        # The time of a sweep that found records is mostly the consumer's.
                        rest = _REST_PER_SWEEP if count == self._count else 1
                        now, is_away = monotonic(), False
                        sweep_at = now + max(_SWEEP_SECONDS, rest * (now - began))
                except StoreUnfit:
                    raise
                except StoreUnreachable as error:
                    if not is_away:
                        logger.warning("%s The tail goes on when it is back.", error)
                    is_away = True
                yield None
                woken.wait(_QUIET_SECONDS)

    def _caught_up(self, positions: Iterable[Position]) -> Iterator[Delivery]:
        for position in positions:
            if position not in self._damaged:
                # It may be deleted while it is read.
                with suppress(NotFound):
                    yield from self._after(position)

    def _after(self, saved: Position) -> Iterator[Delivery]:
        encounter, life = saved.encounter, saved.life
        done = saved
        entries = self._store.read(encounter, life, saved.n)
        if saved.n >= 0 and next(entries, ())[:2] != (saved.n, saved.hash):
            # A failover or a restore has lost records that were given, and others may stand there.
            done = Position(encounter, life)
            entries = self._store.read(encounter, life)
        try:
            for entry in entries:
                yield _delivery(encounter, entry, done.n + 1)
                done = Position(encounter, life, entry.n, entry.hash)
                self._count += 1
                if monotonic() > self._saved_at + _SAVE_SECONDS:
                    saved = self._save(done)
        except DamagedLog as damage:
            logger.warning("The tail goes no further in %s. %s", encounter, damage)
            self._damaged[done] = damage
        except GeneratorExit:
            # Whoever stops has finished the records before the last, and is owed no error.
            with suppress(StoreUnreachable):
                self._save(done)
            raise
        if done != saved:
            self._save(done)

    def _save(self, position: Position) -> Position:
        self._store.consumers.advance(self._consumer, position)
        self._saved_at = monotonic()
        return position


def _delivery(encounter: str, entry: Entry, n: int) -> Delivery:
    """The record is not read as a game's, so its rule set need not be installed."""
    if entry.n != n:
        raise DamagedLog(n, "it is missing")
    with suppress(msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        if digest(entry.data) == entry.hash:
            record = msgspec.json.decode(entry.data, type=dict)
            return Delivery(encounter=encounter, n=n, head=entry.hash, record=record)
    raise DamagedLog(n, "its bytes are not a record with the hash that is stored beside them")
