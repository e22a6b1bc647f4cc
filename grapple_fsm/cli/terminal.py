"""Writing to the terminal, or to the pipe that stands in its place."""

import os
import sys
from collections.abc import Iterable
from shutil import get_terminal_size
from typing import TextIO

from grapple_fsm.cli.progress import erase_bar
from grapple_fsm.render.lines import COLUMNS, Line, Part, json_text, plain, printable, styled


def answer(result: object, lines: Iterable[Line], json: bool) -> None:
    """Print a command's result, or else its lines."""
    if json:
        print_json(result)
    else:
        print_lines(lines)


def print_json(value: object) -> None:
    """One line of UTF-8, whatever the terminal's encoding."""
    write_bytes([f"{json_text(value)}\n".encode()])


def write_bytes(pieces: Iterable[bytes]) -> None:
    sys.stdout.flush()
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(pieces)
    else:
        for piece in pieces:
            erase_bar()
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
    sys.stdout.buffer.flush()


def print_lines(lines: Iterable[Line], file: TextIO | None = None) -> None:
    """In colour on a terminal."""
    file = file or sys.stdout
    COLUMNS.set(get_terminal_size().columns if file.isatty() else None)
    if not file.isatty():
        # Pipes get no colour, and so need not wait for rich to load.
        file.writelines(f"{plain(line)}\n" for line in lines)
        return
    from rich.style import Style  # Its console takes four times as long to load.

    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    for line in lines:
        parts = (Style.parse(s if colour else "").render(printable(t)) for t, s in styled(line))
        erase_bar()
        print("".join(parts), file=file, flush=True)


def say(*parts: Part) -> None:
    print_lines([list(parts)])


def complain(*lines: str) -> None:
    print_lines(([("error: ", "bold red"), line] for line in lines), sys.stderr)


def warn(line: str) -> None:
    print_lines([[("warning: ", "bold yellow"), line]], sys.stderr)


def confirmed(question: str) -> bool:
    """Ask on stderr. With nobody there to answer, the answer is no."""
    erase_bar()
    sys.stderr.write(f"{printable(question)} [y/N] ")
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")
