"""Keeping one table, or one caller, from taking all of something."""

import asyncio
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from weakref import WeakValueDictionary

from grapple_fsm.service.errors import Denied

# In seconds of CPU. No one job overdraws an account, since a first one also fills caches.
_FREE, _MOST_AT_ONCE, _OVERDRAFT, _MOST_OWED = 0.001, 0.1, 0.25, 1
_SHARE_OF_A_CORE = 0.1
_MOST_ACCOUNTS = 10_000


class Turns:
    """`async with turns[key]` waits, first come first served, until that key has a place."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._in_use: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._in_use.setdefault(key, asyncio.Semaphore(self._places))


class Quota:
    """Answers 429 to a key that already has `most` of `what`."""

    def __init__(self, most: int, what: str) -> None:
        self._most = most
        self._what = what
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def held(self, key: Hashable) -> Iterator[None]:
        if self._held[key] >= self._most:
            raise Denied(429, f"This seat already has its limit of {self._most} {self._what}.")
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


class Budgets:
    """The CPU that each account has used, less a share of the time since. Threads may share it."""

    def __init__(self) -> None:
        self._clear_at: dict[Hashable, float] = {}

    def charge(self, account: Hashable, seconds: float) -> None:
        if seconds > _FREE:
            owed = min(self._owed(account) + min(seconds - _FREE, _MOST_AT_ONCE), _MOST_OWED)
            if len(self._clear_at) >= _MOST_ACCOUNTS:
                self._clear_at.clear()
            self._clear_at[account] = monotonic() + owed / _SHARE_OF_A_CORE

    def overdrawn_for(self, account: Hashable) -> float:
        """The seconds until it may spend again."""
        if account not in self._clear_at:
            return 0
        return max(0, self._owed(account) - _OVERDRAFT) / _SHARE_OF_A_CORE

    def _owed(self, account: Hashable) -> float:
        return max(0, self._clear_at.get(account, 0) - monotonic()) * _SHARE_OF_A_CORE
