"""What a renderer yields. Whatever users typed is shown as text, never obeyed."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar

import msgspec

from grapple_fsm.files.mistakes import CONTROL

# Text, or text with a rich style such as "bold red".
Part = str | tuple[str, str]
Line = Part | list[Part]
Lines = Iterator[Line]

# The width of the terminal that the lines are for, if they are for one.
COLUMNS: ContextVar[int | None] = ContextVar("columns", default=None)
INDENT = "      "


def printable(typed: str) -> str:
    """Text with each control character as an escape, which JSON reads back as that character."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", typed)


def json_text(value: object) -> str:
    return printable(msgspec.json.encode(value).decode())


def styled(line: Line) -> list[tuple[str, str]]:
    parts = line if isinstance(line, list) else [line]
    return [(part, "") if isinstance(part, str) else part for part in parts]


def plain(line: Line) -> str:
    return printable("".join([part for part, _ in styled(line)])).rstrip()


def text(lines: Iterable[Line]) -> str:
    return "\n".join(map(plain, lines))


def indented(notes: Iterable[object], style: str = "") -> list[Line]:
    return [[INDENT, (str(note), style)] for note in notes]


def heading(title: str) -> list[Line]:
    return ["", (title, "bold underline")]
