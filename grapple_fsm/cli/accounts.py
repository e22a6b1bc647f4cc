"""Printing moves that were judged for the sake of argument, alone or side by side."""

from itertools import zip_longest
from shutil import get_terminal_size
from textwrap import wrap

from grapple_fsm.cli.output import printable, say
from grapple_fsm.review.account import Account

Styled = tuple[str, str]

_NARROWEST, _WIDEST = 30, 80
_GUTTER = " │ "


def account_lines(account: Account) -> list[str]:
    return [account.text, *(f"  {line.text}" for line in account.lines)]


def print_side_by_side(margin: str, left: list[Styled], right: list[Styled]) -> None:
    """Two columns that fill the terminal. `margin` stands before the first line."""
    room = get_terminal_size((100, 24)).columns - len(margin) - len(_GUTTER)
    width = min(max(room // 2, _NARROWEST), _WIDEST)
    for ours, theirs in zip_longest(left, right, fillvalue=("", "")):
        for one, other in zip_longest(_wrapped(ours, width), _wrapped(theirs, width), fillvalue=""):
            say((margin, "bold"), (one.ljust(width), ours[1]), (_GUTTER, "dim"), (other, theirs[1]))
            margin = " " * len(margin)


def _wrapped(line: Styled, width: int) -> list[str]:
    return wrap(printable(line[0]), width, subsequent_indent="    ", break_on_hyphens=False)
