"""A bar on stderr for a long job."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

# The jobs under way, innermost last. Only that one may have a bar.
_jobs: list[Callable[[int], None]] = []
_bar: "Progress | None" = None


@contextmanager
def progress(
    doing: str, total: int | None = None, unit: str = "move"
) -> Iterator[Callable[[int], None] | None]:
    """Gives a function to tell how many moves are done, or None off a terminal."""

    def advance(done: int) -> None:
        global _bar
        if _jobs[-1] is advance:
            # Not before the first report, so that a short job neither shows a bar nor loads one.
            _bar = _bar or _started_bar(doing, total, unit)
            _bar.update(_bar.task_ids[0], completed=done, refresh=True)

    erase_bar()
    _jobs.append(advance)
    try:
        yield advance if sys.stderr.isatty() else None
    finally:
        _jobs.pop()
        erase_bar()


def erase_bar() -> None:
    global _bar
    if _bar:
        _bar.stop()
    _bar = None


def _started_bar(doing: str, total: int | None, unit: str) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    done = unit + " {task.completed:,}" + ("" if total is None else f" of {total:,}")
    bar = Progress(
        doing,
        BarColumn(),
        done,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(doing, total=total)
    bar.start()
    return bar
