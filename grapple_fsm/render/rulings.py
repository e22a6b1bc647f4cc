"""Rulings, with their rolls in columns."""

import sys
from collections.abc import Iterable, Iterator

from grapple_fsm.engine.score import itemised
from grapple_fsm.render.lines import COLUMNS, INDENT, Lines, Part, indented, json_text
from grapple_fsm.review.ruling import RollShown, Ruling

_RULE_COLUMN = 78
_STYLES = {"grapple_changed": "bold cyan", "decided": "bold", "waived": "yellow"}


def ruling_lines(ruling: Ruling) -> Lines:
    number, when = f"#{ruling.n:<3} ", f"{ruling.clock} {ruling.time:<3} "
    struck = "[struck] " if ruling.struck else ""
    width = COLUMNS.get() or sys.maxsize
    room = min(_RULE_COLUMN, width - len(ruling.rule)) - len(number + when + struck + ruling.text)
    text = (ruling.text, "strike" if ruling.struck else "bold")
    gap = " " * max(2, room)
    yield [(number, "bold"), (when, "dim"), (struck, "red"), text, gap, (ruling.rule, "magenta")]
    if ruling.reason:
        yield [INDENT, (f"{ruling.who or 'Reason'}: {ruling.reason}", "italic")]
    rolls = _roll_lines(ruling.rolls, width - len(INDENT))
    for line in ruling.lines:
        if line.roll is None:
            yield [INDENT, (line.text, _STYLES.get(line.event, ""))]
        else:
            yield from ([INDENT, *parts] for parts in rolls[line.roll])
    yield from indented((f"Warning: {each}" for each in ruling.warnings), "yellow")


def log_lines(rulings: Iterable[Ruling]) -> Lines:
    ruling = None
    for ruling in rulings:
        yield from ruling_lines(ruling)
    if ruling is None:
        yield "No move fits.", "dim"


def log_json(encounter: str, rulings: Iterable[Ruling]) -> Iterator[bytes]:
    """One JSON document, a ruling at a time."""
    yield f'{{"encounter":{json_text(encounter)},"moves":['.encode()
    for index, ruling in enumerate(rulings):
        yield f"{',' if index else ''}{json_text(ruling)}".encode()
    yield b"]}\n"


def _roll_lines(rolls: list[RollShown], room: int) -> list[list[list[Part]]]:
    """Each roll on a line, in columns. Where there is no `room` for that, each takes two."""
    name_width = max((len(roll.name) for roll in rolls), default=0)
    scores = [f"{roll.name:<{name_width}}  {itemised(roll.terms) or roll.dice}" for roll in rolls]
    results = [_result(roll) for roll in rolls]
    score_width = max(map(len, scores), default=0) + 1
    result_width = max((sum(len(text) for text, _ in result) for result in results), default=0)
    pairs = zip(scores, results, strict=True)
    if score_width + result_width <= room:
        return [[[score.ljust(score_width), *result]] for score, result in pairs]
    return [[[score], [" " * (name_width + 2), *result]] for score, result in pairs]


def _result(roll: RollShown) -> list[tuple[str, str]]:
    return [
        ("    " if roll.target is None else f"= {roll.target:>2}", "bold"),
        ("   rolled ", ""),
        (f"{roll.rolled:>2}", "bold"),
        (f"   {roll.reading}", {True: "green", False: "red", None: ""}[roll.success]),
    ]
