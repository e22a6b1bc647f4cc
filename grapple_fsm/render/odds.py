"""The odds of a move, and the moves that are legal."""

import shlex
from itertools import groupby
from operator import attrgetter
from typing import Any

from grapple_fsm.render.lines import Lines
from grapple_fsm.review.odds import Odds
from grapple_fsm.review.odds.legal import LegalMove, LegalMoves
from grapple_fsm.review.values import worded

_LONGEST_FRACTION = 30


def odds_lines(odds: Odds) -> Lines:
    yield [("" if odds.n is None else f"#{odds.n}  ", "bold"), (odds.text, "bold")]
    short = "/" in odds.exact and len(odds.exact) <= _LONGEST_FRACTION
    fraction = (f" ({odds.exact})" if short else "", "dim")
    yield ["  ", (percent(odds.success), "bold green"), fraction, f" that {odds.question}"]
    if odds.overall_exact != odds.exact:
        yield f"  {percent(odds.overall)} overall, with the rolls that follow a hit"
    if odds.tie:
        yield f"  {percent(odds.tie)} that it is a tie"
    for defence in odds.defences:
        remark = " (best)" if defence.best else " (gives ground)" if defence.gives_ground else ""
        yield [f"  {percent(defence.success):>8}  if {defence.text}", (remark, "cyan")]


def legal_lines(offered: LegalMoves, verb: str = "do") -> Lines:
    if offered.fighter is None:
        yield "Nobody can move."
        return
    owes = f" owes {offered.owed} and" if offered.owed and offered.turn == offered.fighter else ""
    what = "may:" if offered.legal else f"has nothing to {verb} now."
    yield f"{offered.fighter}{owes} {what}", "bold"
    # Defences are few, and each is a choice of its own.
    groups = [
        list(forms)
        for _, forms in groupby(
            offered.legal, id if offered.owed == "defend" else attrgetter("group")
        )
    ]
    width = max((len(as_typed(first.move)) for first, *_ in groups), default=0)
    for first, *others in groups:
        words = (as_typed(first.move).ljust(width), "bold")
        remark = (" (if the game master agrees)" if first.presumes else "", "dim")
        yield [(f"{_chance(first):>8}", "green"), "  ", words, "  ", first.text, remark]
        if others:
            forms = (
                f"{_options(each.move, first.move)} {_chance(each)}".strip() for each in others
            )
            yield f"{'':12}or {', '.join(forms)}", "dim"
    if offered.refused:
        yield from _refused(offered)


def _refused(offered: LegalMoves) -> Lines:
    """Moves that are refused for one reason share a line."""
    allowed = {each.move["do"] for each in offered.legal}
    by_reason: dict[tuple[str, str], list[str]] = {}
    for each in offered.refused:
        name = as_typed(each.move) if each.move["do"] in allowed else each.move["do"]
        by_reason.setdefault((each.rule, each.message), []).append(name)
    yield "Refused:", "bold"
    for (rule, message), names in by_reason.items():
        moves = ", ".join(dict.fromkeys(names))
        yield ["  ", (moves, "red"), f": {message} ", (f"({rule})", "magenta")]


def _chance(move: LegalMove) -> str:
    return percent(move.odds.overall) if move.odds else ""


def _options(move: dict[str, Any], first: dict[str, Any]) -> str:
    """The words of a form that follow those that name its group."""
    grouped = ("do", "target", *(["name"] if "name" in first else []))
    return as_typed({key: value for key, value in move.items() if key not in grouped}) or "plain"


def percent(chance: float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    shown = f"{chance:.1%}"
    if 0 < chance < 1 and shown in ("0.0%", "100.0%"):
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return shown


def as_typed(move: dict[str, Any]) -> str:
    """The words that follow the mover's name in `grapple move`."""
    words = [move[key] for key in ("do", "target") if key in move]
    for key, value in move.items():
        if key not in ("by", "do", "target"):
            text = ",".join(map(str, value)) if isinstance(value, list) else worded(value)
            option = f"--{key.replace('_', '-')}"
            words += [option] if value is True else [option, text]
    return shlex.join(words)
