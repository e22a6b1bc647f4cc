"""Writing to the terminal. Whatever users typed is shown as text, never obeyed."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

import msgspec

# Text, or text with a rich style such as "bold red".
Part = str | tuple[str, str]

# Control characters, line separators, and the overrides that reorder what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text with each control character as an escape, which JSON reads back as that character."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def json_text(value: object) -> str:
    return printable(msgspec.json.encode(value).decode())


def print_json(value: object) -> None:
    """One line of UTF-8, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{json_text(value)}\n".encode())
    sys.stdout.buffer.flush()


def say(*parts: Part, file: TextIO | None = None) -> None:
    """Print one line, in colour on a terminal."""
    file = file or sys.stdout
    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    if not file.isatty():
        # Pipes get no colour, and so need not wait for rich to load or to lay text out.
        file.write(printable("".join([text for text, _ in styled])).rstrip() + "\n")
        return
    from rich.console import Console
    from rich.text import Text

    line = Text.assemble(*[(printable(text), style) for text, style in styled])
    Console(file=file).print(line, soft_wrap=True)


def complain(*lines: str) -> None:
    for line in lines:
        say(("error: ", "bold red"), line, file=sys.stderr)


def warn(line: str) -> None:
    say(("warning: ", "bold yellow"), line, file=sys.stderr)


def confirmed(question: str) -> bool:
    """Ask on stderr. With nobody there to answer, the answer is no."""
    sys.stderr.write(f"{printable(question)} [y/N] ")
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None] | None]:
    """A bar on stderr for a long job, told how many moves are done. Nothing off a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (TextColumn(doing), BarColumn(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(doing, total=total)

    def advance(done: int) -> None:
        bar.start()  # Not before the first report, so that a short job shows no bar.
        bar.update(task, completed=done)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
