"""Printing moves that were judged for the sake of argument, alone or side by side."""

import sys
from itertools import zip_longest
from shutil import get_terminal_size
from textwrap import TextWrapper

from grapple_fsm.cli.render.terminal import printable, say
from grapple_fsm.review.account import Account

Styled = tuple[str, str]

_NARROWEST, _WIDEST = 30, 80
_PIPED_COLUMNS = 100
_GUTTER = " │ "


def account_lines(account: Account) -> list[str]:
    return [account.text, *(f"  {line.text}" for line in account.lines)]


def print_side_by_side(margin: str, left: list[Styled], right: list[Styled]) -> None:
    """Two columns that fill the terminal. `margin` stands before the first line."""
    columns = get_terminal_size().columns if sys.stdout.isatty() else _PIPED_COLUMNS
    room = columns - len(margin) - len(_GUTTER)
    width = min(max(room // 2, _NARROWEST), _WIDEST)
    for (one, style), other in zip_longest(
        _wrapped(left, width), _wrapped(right, width), fillvalue=("", "")
    ):
        say((margin, "bold"), (one.ljust(width), style), (_GUTTER, "dim"), other)
        margin = " " * len(margin)


def _wrapped(column: list[Styled], width: int) -> list[Styled]:
    wrapper = TextWrapper(width, subsequent_indent="    ", break_on_hyphens=False)
    return [(part, style) for line, style in column for part in wrapper.wrap(printable(line))]
