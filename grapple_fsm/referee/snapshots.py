"""Moments kept so that a long log need not be folded from the start. All are disposable."""

from contextlib import suppress
from functools import cache
from typing import Any, Protocol

import msgspec

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import StoreUnreachable
from grapple_fsm.log.chain import digest
from grapple_fsm.log.store import Store
from grapple_fsm.referee.moment import RECENT_REWINDS, AnyMoment, Moment
from grapple_fsm.version import __version__

INTERVAL = 128
_MOST_IN_MEMORY = 4096


class Snapshots(Protocol):
    def nearest(self, n: int) -> AnyMoment | None:
        """The latest kept moment that is not past record `n`."""
        ...

    def keep(self, moment: AnyMoment) -> None:
        """Does nothing unless its number is a multiple of `INTERVAL`."""


class MemorySnapshots:
    """Moments that this process folded itself. When they grow too many, every other one goes."""

    def __init__(self) -> None:
        self.moments: dict[int, AnyMoment] = {}
        self._step = INTERVAL

    def nearest(self, n: int) -> AnyMoment | None:
        for candidate in range(n - n % self._step, 0, -self._step):
            if moment := self.moments.get(candidate):
                return moment
        return None

    def keep(self, moment: AnyMoment) -> None:
        if moment.n % self._step == 0:
            self.moments[moment.n] = moment
        if len(self.moments) > _MOST_IN_MEMORY:
            self._step *= 2
            self.moments = {n: each for n, each in self.moments.items() if n % self._step == 0}


class SnapshotsInStore:
    """Moments kept beside the log, each behind a checksum that covers the code's version."""

    def __init__(self, store: Store, encounter: str, life: str, rules: AnyRules) -> None:
        self._store = store
        self._encounter = encounter
        self._life = life
        self._rules = rules
        parts = (__version__, rules.format, rules.name, rules.revision, RECENT_REWINDS)
        self._version = str(parts).encode()

    def nearest(self, n: int) -> AnyMoment | None:
        found = self._store.snapshots.nearest(self._encounter, n) if n >= INTERVAL else None
        if found is None:
            return None
        checksum, _, data = found[1].partition(b" ")
        if checksum != self._checksum(data):
            return None
        try:
            moment = _decoder(self._rules).decode(data)
        except msgspec.MsgspecError:
            return None
        return moment if moment.n <= n else None

    def keep(self, moment: AnyMoment) -> None:
        if moment.n % INTERVAL:
            return
        data = msgspec.json.encode(moment)
        checked = self._checksum(data) + b" " + data
        # The move is already stored, so losing its snapshot must not look like losing the move.
        with suppress(StoreUnreachable):
            self._store.snapshots.save(self._encounter, self._life, moment.n, checked)

    def _checksum(self, data: bytes) -> bytes:
        return digest(self._version + data).encode()


@cache
def _decoder(rules: AnyRules) -> msgspec.json.Decoder[AnyMoment]:
    generic: Any = Moment
    return msgspec.json.Decoder(generic[rules.fight_type])
