"""Printing rulings and refusals."""

import shutil
import sys

from grapple_fsm.cli.render.terminal import Part, say
from grapple_fsm.engine.score import itemised
from grapple_fsm.review.ruling import RollShown, Ruling

INDENT = "      "
_RULE_COLUMN = 78
_STYLES = {"grapple_changed": "bold cyan", "decided": "bold", "waived": "yellow"}


def print_ruling(ruling: Ruling) -> None:
    number, when = f"#{ruling.n:<3} ", f"{ruling.clock} {ruling.time:<3} "
    struck = "[struck] " if ruling.struck else ""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    gap = " " * max(
        2, min(_RULE_COLUMN, width - len(ruling.rule)) - len(number + when + struck + ruling.text)
    )
    say(
        (number, "bold"),
        (when, "dim"),
        (struck, "red"),
        (ruling.text, "strike" if ruling.struck else "bold"),
        gap,
        (ruling.rule, "magenta"),
    )
    if ruling.reason:
        say(INDENT, (f"{ruling.who or 'Reason'}: {ruling.reason}", "italic"))
    rolls = _roll_lines(ruling.rolls, width - len(INDENT))
    for line in ruling.lines:
        if line.roll is None:
            say(INDENT, (line.text, _STYLES.get(line.event, "")))
        else:
            for parts in rolls[line.roll]:
                say(INDENT, *parts)
    for warning in ruling.warnings:
        say(INDENT, (f"Warning: {warning}", "yellow"))


def print_refusal(heading: str, rule: str, message: str, *, expected: bool = False) -> None:
    label = ("refused, as expected", "dim") if expected else ("refused", "bold red")
    say(("--   ", "dim"), f"{heading}: ", label)
    say(INDENT, (message, "dim" if expected else ""), " ", (f"({rule})", "magenta"))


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
