"""Writing to the terminal. Whatever users typed is shown as text, never obeyed."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

import msgspec

if TYPE_CHECKING:
    from rich.progress import Progress

# Text, or text with a rich style such as "bold red".
Part = str | tuple[str, str]

# Control characters, line separators, and the overrides that reorder what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# While a progress bar may be showing: how to take it off the screen.
_erasers: list[Callable[[], None]] = []


def printable(text: str) -> str:
    """Text with each control character as an escape, which JSON reads back as that character."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def json_text(value: object) -> str:
    return printable(msgspec.json.encode(value).decode())


def print_json(value: object) -> None:
    """One line of UTF-8, whatever the terminal's encoding."""
    write_bytes([f"{json_text(value)}\n".encode()])


def write_bytes(pieces: Iterable[bytes]) -> None:
    sys.stdout.flush()
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(pieces)
    else:
        for piece in pieces:
            _erase_bars()
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
    sys.stdout.buffer.flush()


def say(*parts: Part, file: TextIO | None = None) -> None:
    """Print one line, in colour on a terminal."""
    file = file or sys.stdout
    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    if not file.isatty():
        # Pipes get no colour, and so need not wait for rich to load.
        file.write(printable("".join([text for text, _ in styled])).rstrip() + "\n")
        return
    from rich.style import Style  # Its console takes four times as long to load.

    _erase_bars()
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        styled = [(text, "") for text, _ in styled]
    line = "".join([Style.parse(style).render(printable(text)) for text, style in styled])
    print(line, file=file, flush=True)


def complain(*lines: str) -> None:
    for line in lines:
        say(("error: ", "bold red"), line, file=sys.stderr)


def warn(line: str) -> None:
    say(("warning: ", "bold yellow"), line, file=sys.stderr)


def confirmed(question: str) -> bool:
    """Ask on stderr. With nobody there to answer, the answer is no."""
    _erase_bars()
    sys.stderr.write(f"{printable(question)} [y/N] ")
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None] | None]:
    """A bar on stderr for a long job, told how many moves are done. Nothing off a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    bar: Progress | None = None

    def advance(done: int) -> None:
        nonlocal bar
        if _erasers[-1] is not erase:
            return  # A job within this one has the screen.
        # Not before the first report, so that a short job neither shows a bar nor loads one.
        bar = bar or _started_bar(doing, total)
        bar.update(bar.task_ids[0], completed=done, refresh=True)

    def erase() -> None:
        nonlocal bar
        if bar:
            bar.stop()
        bar = None

    _erasers.append(erase)
    try:
        yield advance
    finally:
        _erasers.remove(erase)
        erase()


def _started_bar(doing: str, total: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    done = "move {task.completed:,}" + ("" if total is None else f" of {total:,}")
    bar = Progress(
        *(TextColumn(doing), BarColumn(), TextColumn(done)),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(doing, total=total)
    _erase_bars()
    bar.start()
    return bar


def _erase_bars() -> None:
    for erase in _erasers:
        erase()
