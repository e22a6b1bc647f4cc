"""Printing rulings and refusals."""

from grapple_fsm.cli.output import Part, say
from grapple_fsm.review.ruling import RollShown, Ruling
from grapple_fsm.rules.score import itemised

INDENT = "      "
_RULE_COLUMN = 78
_STYLES = {"grapple_changed": "bold cyan", "decided": "bold", "waived": "yellow"}


def print_ruling(ruling: Ruling) -> None:
    number, when = f"#{ruling.n:<3} ", f"{ruling.clock} {ruling.time:<3} "
    struck = "[struck] " if ruling.struck else ""
    gap = " " * max(2, _RULE_COLUMN - len(number + when + struck + ruling.text))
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
    rolls = _aligned(ruling.rolls)
    for line in ruling.lines:
        if line.roll is None:
            say(INDENT, (line.text, _STYLES.get(line.event, "")))
        else:
            say(INDENT, *rolls[line.roll])
    for warning in ruling.warnings:
        say(INDENT, (f"Warning: {warning}", "yellow"))


def print_refusal(heading: str, rule: str, message: str, *, expected: bool = False) -> None:
    label = ("refused, as expected", "dim") if expected else ("refused", "bold red")
    say(("--   ", "dim"), f"{heading}: ", label)
    say(INDENT, (message, "dim" if expected else ""), " ", (f"({rule})", "magenta"))


def _aligned(rolls: list[RollShown]) -> list[list[Part]]:
    scores = [itemised(roll.terms) or roll.dice for roll in rolls]
    name_width = max((len(roll.name) for roll in rolls), default=0)
    score_width = max(map(len, scores), default=0)
    return [
        [
            f"{roll.name:<{name_width}}  {score:<{score_width}} ",
            ("    " if roll.target is None else f"= {roll.target:>2}", "bold"),
            "   rolled ",
            (f"{roll.rolled:>2}", "bold"),
            "   ",
            (roll.reading, {True: "green", False: "red", None: ""}[roll.success]),
        ]
        for roll, score in zip(rolls, scores, strict=True)
    ]
