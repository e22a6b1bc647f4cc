"""One process's hold on the store: its connection, and the encounters that it has open."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from weakref import WeakValueDictionary

from grapple_fsm.errors import BadInput, NotFound, StoreUnreachable
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.store import Store, StoreUnfit
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.service.settings import Settings

MAX_KEPT = 2000


@contextmanager
def unless_away() -> Iterator[None]:
    """At start-up, a store that is only away is waited for. One that can never work is not."""
    try:
        yield
    except StoreUnfit:
        raise
    except StoreUnreachable:
        pass


class Backend:
    """Requests and feeds of one encounter share one history, so its head never goes back."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._store: Store | None = None
        self._in_use: WeakValueDictionary[str, LiveHistory] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveHistory] = OrderedDict()
        self._lock = Lock()

    @property
    def store(self) -> Store:
        """Opened on first use, so that a server can start before its store does."""
        if self._store is None:
            opened = open_store(self.settings.store, wait_for=self.settings.wait_for)
            with self._lock:
                self._store = self._store or opened
            if self._store is not opened:
                opened.close()
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()

    def as_last_seen(self, encounter: str) -> LiveHistory | None:
        with self._lock:
            history = self._in_use.get(encounter)
            return history and self._keep(history)

    def current(self, encounter: str) -> LiveHistory:
        """The encounter as the store has it now."""
        if history := self.as_last_seen(encounter):
            try:
                history.refresh()
                return history
            except NotFound:
                self._forget(history)
        try:
            checked_id(encounter)
        except BadInput as error:
            raise NotFound(*error.problems) from None
        opened = LiveHistory(self.store, encounter)
        with self._lock:
            history = self._keep(self._in_use.setdefault(encounter, opened))
        return history if history is opened else self.current(encounter)

    def _keep(self, history: LiveHistory) -> LiveHistory:
        self._recent[history.id] = history
        self._recent.move_to_end(history.id)
        if len(self._recent) > MAX_KEPT:
            self._recent.popitem(last=False)
        return history

    def _forget(self, history: LiveHistory) -> None:
        with self._lock:
            if self._in_use.get(history.id) is history:
                del self._in_use[history.id]
                self._recent.pop(history.id, None)
