"""What happened and what would have, side by side."""

from itertools import zip_longest
from textwrap import TextWrapper

from grapple_fsm.render.lines import COLUMNS, INDENT, Lines, indented, printable
from grapple_fsm.review.account import Account
from grapple_fsm.review.whatif import Row, WhatIf

Column = list[tuple[str, str]]

_NARROWEST, _WIDEST = 30, 80
_PIPED_COLUMNS = 100
_GUTTER = " │ "


def whatif_lines(result: WhatIf) -> Lines:
    supposed = ", ".join(result.changes) or "nothing were changed"
    yield f"{result.encounter}, supposing {supposed}", "bold"
    yield from ((f"At the opening, {note}", "yellow") for note in result.opening_dice)
    if result.rows:
        yield ""
        yield from _side_by_side(INDENT, [("What happened", "dim")], [("What if", "dim")])
    for row in result.rows:
        if row.n == result.first_difference:
            yield "── the histories part here ──", "bold red"
        yield from _row(row)
    if result.rows_left_out:
        yield f"{result.rows_left_out:,} more moves are not shown.", "dim"
    yield from ("", (result.summary, "bold"))
    yield from (f"  {contrast}" for contrast in result.contrasts)
    if result.fork:
        yield ["Saved as ", (result.fork, "bold"), f", a fork of {result.encounter}."]


def _row(row: Row) -> Lines:
    was = _account(row.was)
    now = _account(row.now) if row.now else [f"Refused: {row.refusal}"]
    changed = "bold green" if row.now else "bold red"
    left = [(line, "" if line in now else "yellow") for line in was]
    right = [(line, "" if line in was else changed) for line in now]
    yield from _side_by_side(f"#{row.n:<4} ", left, right)
    if row.flip:
        yield [INDENT, (f"Another outcome: {row.flip}.", "bold")]
    yield from indented((f"Dice: {note}" for note in row.dice), "yellow")


def _account(account: Account) -> list[str]:
    return [account.text, *(f"  {line.text}" for line in account.lines)]


def _side_by_side(margin: str, left: Column, right: Column) -> Lines:
    """Two columns that fill the terminal. `margin` stands before the first line."""
    room = (COLUMNS.get() or _PIPED_COLUMNS) - len(margin) - len(_GUTTER)
    width = min(max(room // 2, _NARROWEST), _WIDEST)
    rows = zip_longest(_wrapped(left, width), _wrapped(right, width), fillvalue=("", ""))
    for (one, style), other in rows:
        yield [(margin, "bold"), (one.ljust(width), style), (_GUTTER, "dim"), other]
        margin = " " * len(margin)


def _wrapped(column: Column, width: int) -> Column:
    wrapper = TextWrapper(width, subsequent_indent="    ", break_on_hyphens=False)
    return [(part, style) for line, style in column for part in wrapper.wrap(printable(line))]
