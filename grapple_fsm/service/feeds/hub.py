"""Every open feed of one worker."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.feeds.channel import Channel
from grapple_fsm.service.feeds.updates import Update
from grapple_fsm.service.feeds.watcher import End, Subscription, Watcher
from grapple_fsm.service.runtime import metrics
from grapple_fsm.service.runtime.batches import Batches
from grapple_fsm.service.runtime.jobs import Jobs
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import Settings

POLL_SECONDS = 2
HEARTBEAT_SECONDS = 15


class Feeds:
    def __init__(self, settings: Settings, threads: Threads, jobs: Jobs, batches: Batches) -> None:
        self._settings = settings
        self._threads = threads
        self._jobs = jobs
        self._batches = batches
        self._loop = asyncio.get_running_loop()
        # An id has two channels while one of its lives gives way to the next.
        self._channels: dict[str, list[Channel]] = {}
        self._hints: deque[tuple[str, int]] = deque()
        self._is_woken = False
        self._count = 0
        self._is_closed = False

    def check_room(self, wanted: Subscription) -> None:
        if self._is_closed:
            raise Denied(503, "The server is stopping.")
        if self._count >= (most := self._settings.max_watchers):
            raise Denied(429, f"This worker already has its limit of {most} open feeds.")
        channels = self._channels.get(wanted.history.id, ())
        seats = [watcher.subscription.seat for each in channels for watcher in each.watchers]
        if seats.count(wanted.seat) >= (most := self._settings.max_seat_watchers):
            raise Denied(429, f"This seat already has its limit of {most} open feeds.")

    @contextmanager
    def watching(self, wanted: Subscription) -> Iterator[Watcher]:
        history = wanted.history
        channels = self._channels.setdefault(history.id, [])
        channel = next((each for each in channels if each.history is history), None)
        if channel is None:
            channel = Channel(history, wanted.moment, self._threads, self._batches)
            channels.append(channel)
        watcher = Watcher(wanted, channel.moment.n, self._jobs)
        channel.watchers.add(watcher)
        # Something may have changed since the seat was checked.
        channel.catch_up()
        self._count += 1
        metrics.WATCHERS.inc()
        try:
            yield watcher
        finally:
            self._count -= 1
            metrics.WATCHERS.dec()
            channel.watchers.remove(watcher)
            if not channel.watchers:
                channels.remove(channel)
            if not channels:
                del self._channels[history.id]

    def changed(self, encounter: str, update: Update | None = None) -> None:
        for channel in self._channels.get(encounter, ()):
            if update:
                channel.push(update)
            else:
                channel.catch_up()

    def wake(self, encounter: str, n: int) -> None:
        """A hint that another worker stored record `n`, or -1. It comes from another thread."""
        if encounter in self._channels and not self._loop.is_closed():
            self._hints.append((encounter, n))
            if not self._is_woken:
                self._is_woken = True
                self._loop.call_soon_threadsafe(self._take_hints)

    async def poll(self) -> None:
        """Find what no hint told of. A silent server of a cluster holds up only its own lane."""
        rounds: dict[Hashable, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                lanes: dict[Hashable, list[Channel]] = defaultdict(list)
                for each in self._all():
                    lanes[each.history.store.lane(each.history.id)].append(each)
                for lane, channels in lanes.items():
                    if lane not in rounds or rounds[lane].done():
                        rounds[lane] = tasks.create_task(_catch_up_in_turn(channels))

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for channel in self._all():
                for watcher in channel.watchers:
                    watcher.nudge()

    def close(self) -> None:
        self._is_closed = True
        for channel in self._all():
            channel.end(End.SHUTDOWN)

    def _take_hints(self) -> None:
        self._is_woken = False
        while self._hints:
            encounter, n = self._hints.popleft()
            for channel in self._channels.get(encounter, ()):
                channel.catch_up(n)

    def _all(self) -> list[Channel]:
        return [channel for channels in self._channels.values() for channel in channels]


async def _catch_up_in_turn(channels: list[Channel]) -> None:
    """One at a time, so that requests are not held up. A busy one may never be done."""
    for channel in channels:
        await asyncio.wait([channel.catch_up()], timeout=POLL_SECONDS)
