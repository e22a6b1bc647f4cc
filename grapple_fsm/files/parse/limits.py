"""How much a fight file may hold, and finding a breach in a large one without reading it all."""

import re
from codecs import BOM_UTF8

from grapple_fsm.files.mistakes import Mistake, Wrong

MEGABYTE = 2**20
MAX_DEPTH = 32
# In the opening, or in any one move.
MAX_VALUES = 100_000
# In a request's body, counted by its commas, of which uploaded sheets have many.
MAX_BODY_VALUES = 400_000
# What all of a file's aliases may stand for, in values.
MAX_ALIASED = 200_000
# One piece of text, which may be a whole character sheet.
MAX_SCALAR = 8 * MEGABYTE

TOO_DEEP = f"This nests more than {MAX_DEPTH} levels deep."
TOO_MANY = f"The opening, or one move, has more than {MAX_VALUES:,} values."
TOO_ALIASED = f"Aliases repeat more than {MAX_ALIASED:,} values."
TOO_LONG = f"This value is longer than {MAX_SCALAR // MEGABYTE} MB."

_STRETCH = 16 * 1024
_MOST_KEPT = MEGABYTE
_MOVE_START = re.compile(rb'(?i)(?:\n *- \{?|,\s{0,40}\{)\s{0,40}"?(?:by|do|ref)"? ?:')
# One wide character would make the whole text four times as large in memory.
_AS_ASCII = bytes(range(128)) + b"x" * 128
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NO_BRACKET = bytes(set(range(256)) - set(b"[]{}"))
_SIGNS = (b"*", b"&", b" " * 24, b"- " * 4, b"? " * 4)
_ORDINARY_DEPTH = 8


class PastLimit(Wrong):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(Mistake(message, line=line))


def abridged(data: bytes) -> str:
    """The start of a file without its stretches of ordinary moves, on the same lines.

    It is only good for finding a breach early. Nothing is accepted on its word.
    """
    pieces: list[bytes] = []
    start = kept = 0
    while kept < _MOST_KEPT and (
        found := _MOVE_START.search(data, start + _STRETCH, start + 2 * _STRETCH)
    ):
        stretch = data[start : found.start()]
        if start and _is_ordinary(stretch):
            pieces.append(b"\n" * stretch.count(b"\n"))
        else:
            pieces.append(stretch)
            kept += len(stretch)
        start = found.start()
    if kept < _MOST_KEPT:
        # Enough to show that a value is too long, and quotes to end it if it is cut.
        end = start + MAX_SCALAR + MEGABYTE
        pieces += [data[start:end], b"'\"" if end < len(data) else b""]
    return b"".join(pieces).removeprefix(BOM_UTF8).translate(_AS_ASCII).decode("ascii")


def _is_ordinary(stretch: bytes) -> bool:
    """Whether it surely has no anchor, no alias and no deep nesting."""
    brackets = stretch.translate(_AS_SQUARE, _NO_BRACKET)
    for _ in range(_ORDINARY_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return not brackets and not any(sign in stretch for sign in _SIGNS)
