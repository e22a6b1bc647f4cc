"""Running the blocking API beside an event loop."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from grapple_fsm.errors import BadInput

T = TypeVar("T")

_MOST_AT_ONCE = 16
_END = object()


class Threads:
    """One referee's own, so that a slow store never holds up the loop's default executor.

    A cancelled call that has not begun never runs. One that has begun runs to its end.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_MOST_AT_ONCE, "grapple")
        self._closed = False

    async def run(self, call: Callable[[], T]) -> T:
        self._check_open()
        return await asyncio.wrap_future(self._pool.submit(call))

    async def iterate(self, start: Callable[[], Iterator[T | None]]) -> AsyncGenerator[T, None]:
        """An iterator that waits must yield None now and then, so that it can be left."""
        items = await self.run(start)
        # A thread of its own, so that any number may wait, and the close follows the last step.
        thread = ThreadPoolExecutor(1, "grapple-iterator")
        try:
            while True:
                self._check_open()
                item = await asyncio.wrap_future(thread.submit(next, items, _END))
                if item is _END:
                    return
                if item is not None:
                    yield cast(T, item)
        finally:
            if isinstance(items, Generator):
                thread.submit(items.close)
            thread.shutdown(wait=False)

    def close(self, last: Callable[[], None]) -> asyncio.Future[None]:
        """Take no more calls, and run `last` after those under way, even if nobody waits."""

        def finish() -> None:
            self._pool.shutdown()
            last()

        self._closed = True
        return asyncio.shield(asyncio.get_running_loop().run_in_executor(None, finish))

    def _check_open(self) -> None:
        if self._closed:
            raise BadInput("This referee is closed.")
