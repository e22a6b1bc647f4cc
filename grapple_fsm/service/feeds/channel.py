"""The watchers of one encounter on one worker, and the last record that they were offered."""

import asyncio

from grapple_fsm.errors import Conflict, DamagedLog, GrappleError, StoreUnreachable
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.service.feeds.updates import Update, View, updates_after
from grapple_fsm.service.feeds.watcher import PAGE_BYTES, PAGE_RECORDS, End, Watcher
from grapple_fsm.service.runtime.batches import Batches
from grapple_fsm.service.runtime.logs import log_outage
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import KILOBYTE

# More records, or a longer one, would take long enough to fold that it held up the loop.
_FEW, _SMALL = 8, 16 * KILOBYTE


class Channel:
    def __init__(
        self, history: LiveHistory, moment: AnyMoment, threads: Threads, batches: Batches
    ) -> None:
        self.history = history
        self.moment = moment
        self.watchers: set[Watcher] = set()
        self._threads = threads
        self._batches = batches
        self._is_stale = False
        # The highest number that another worker has been heard to store.
        self._heard = 0
        self._catching_up: asyncio.Task[None] | None = None

    def push(self, update: Update) -> None:
        """Offer a record that this worker stored, without reading it back if it is next."""
        if update.prev == self.moment.head:
            self._offer(update)
        elif update.moment.head != self.moment.head:
            self.catch_up()

    def catch_up(self, to: int = -1) -> "asyncio.Task[None]":
        """Ask the store for news, once for all the watchers. `to` is a record that was heard of."""
        if to > self.moment.n:
            self._heard = max(self._heard, to)
        else:
            self._is_stale = True
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = asyncio.create_task(self._catch_up())
        return self._catching_up

    def end(self, why: End) -> None:
        for watcher in self.watchers:
            watcher.end(why)

    async def _catch_up(self) -> None:
        while (self._is_stale or self._heard) and self.watchers:
            heard, is_stale, self._heard, self._is_stale = self._heard, self._is_stale, 0, False
            try:
                if not is_stale and await self._reached_on_the_loop(heard):
                    continue
                views = {watcher.subscription.view for watcher in self.watchers}
                news = await self._threads.run(
                    self.history.id, _news, self.history, self.moment, views
                )
            except StoreUnreachable as error:
                log_outage(error)
                return  # The feeds stay open, and the next poll asks again.
            except GrappleError as error:
                self.end(End.after(error, self.history.id))
                return
            for watcher in self.watchers:
                watcher.check_token(self.history.head)
            for update in news:
                if update.prev == self.moment.head:
                    self._offer(update)
            if news and self.moment.n < self.history.head.n:
                self._is_stale = True

    async def _reached_on_the_loop(self, n: int) -> bool:
        """A few small records, with nothing else changed, need no thread."""
        history, now, head = self.history, self.moment, self.history.head
        if head.hash == now.head and 0 < n - now.n <= _FEW:
            entries = await self._batches.read(history, head, n)
            if all(len(each.data) <= _SMALL for each in entries):
                for step in history.followed(head, now, entries):
                    if step.record.prev == self.moment.head:
                        self._offer(Update(history, *step))
        return self.moment.n >= n

    def _offer(self, update: Update) -> None:
        # This head is at least as new as the record, so no token gets one from after its end.
        head, self.moment = self.history.head, update.moment
        for watcher in self.watchers:
            watcher.check_token(head)
            watcher.offer(update)


def _news(history: LiveHistory, known: AnyMoment, views: set[View]) -> list[Update]:
    history.refresh()
    head = history.head
    if head.n <= known.n and head.hash != known.head:
        raise Conflict(head.n, head.hash)
    try:
        news = updates_after(history, known, min(head.n, known.n + PAGE_RECORDS), views, PAGE_BYTES)
    except DamagedLog:
        # After a failover, a whole log can go on from another record than the one that was sent.
        if any(each.hash != known.head for each in history.entries.read(known.n, known.n + 1)):
            raise Conflict(head.n, head.hash) from None
        raise
    if news:
        history.folded(news[-1].moment)
    return news
