"""Writing to the terminal, or to the pipe that stands in its place."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from grapple_fsm.cli.progress import erase_bar
from grapple_fsm.render.lines import COLUMNS, Line, Part, json_text, plain, printable, styled

_USUAL_COLUMNS = 80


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
    if not file.isatty():
        # Pipes get no colour, and so need not wait for rich to load.
        COLUMNS.set(None)
        file.writelines(f"{plain(line)}\n" for line in lines)
    elif os.name == "nt":
        _print_on_windows(lines, file)
    else:
        _print_with_escapes(lines, file)


def _print_with_escapes(lines: Iterable[Line], file: TextIO) -> None:
    """Without rich's `Console`, which takes a tenth of a short command's time to import."""
    from rich.style import Style

    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    colourless = dumb or os.environ.get("NO_COLOR") or os.environ.get("TTY_COMPATIBLE") == "0"
    COLUMNS.set(_USUAL_COLUMNS if dumb else _columns(file))
    for line in lines:
        erase_bar()
        parts = [
            Style.parse("" if colourless else style).render(printable(text))
            for text, style in styled(line)
        ]
        file.write("".join(parts) + "\n")


def _columns(terminal: TextIO) -> int:
    asked = os.environ.get("COLUMNS", "")
    columns = int(asked) if asked.isdecimal() else os.get_terminal_size(terminal.fileno()).columns
    return columns or _USUAL_COLUMNS


def _print_on_windows(lines: Iterable[Line], file: TextIO) -> None:
    """Its older consoles take no escapes, and rich knows their calls."""
    from rich.console import Console
    from rich.text import Text

    # For NO_COLOR, rich by itself would keep bold and underlining.
    console = Console(file=file, color_system=None if os.environ.get("NO_COLOR") else "auto")
    COLUMNS.set(console.width)
    for line in lines:
        erase_bar()
        parts = [(printable(text), style) for text, style in styled(line)]
        console.print(Text.assemble(*parts), soft_wrap=True)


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
