"""The odds of a move, and the moves that are legal."""

import shlex
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from grapple_fsm.render.lines import Lines
from grapple_fsm.review.odds import Odds
from grapple_fsm.review.odds.legal import LegalMove, LegalMoves, RefusedMove
from grapple_fsm.review.wording import worded

_LONGEST_FRACTION = 30
# More moves than this that need no roll share one line.
_MOST_UNROLLED = 6
_PRESUMES = " (if the game master agrees)"


def odds_lines(odds: Odds) -> Lines:
    yield [("" if odds.n is None else f"#{odds.n}  ", "bold"), (odds.text, "bold")]
    short = "/" in odds.exact and len(odds.exact) <= _LONGEST_FRACTION
    fraction = (f" ({odds.exact})" if short else "", "dim")
    yield ["  ", (percent(odds.success), "bold green"), fraction, f" that {odds.question}"]
    if odds.overall_exact != odds.exact:
        yield f"  {percent(odds.overall)} overall, that {odds.overall_question}"
    if odds.tie:
        yield f"  {percent(odds.tie)} that it is a tie"
    for defence in odds.defences:
        remark = ""
        if defence.best:
            remark = " (best)"
        elif defence.gives_ground:
            remark = " (gives ground)"
        yield [f"  {percent(defence.success):>8}  if {defence.text}", (remark, "cyan")]


def legal_lines(offered: LegalMoves, verb: str = "do") -> Lines:
    if offered.fighter is None:
        yield "Nobody can move."
        return
    owes = f" owes {offered.owed} and" if offered.owed and offered.turn == offered.fighter else ""
    what = "may:" if offered.legal else f"has nothing to {verb} now."
    yield f"{offered.fighter}{owes} {what}", "bold"
    # Defences are few, and each is a choice of its own.
    grouped = groupby(offered.legal, id if offered.owed == "defend" else attrgetter("group"))
    groups = [list(forms) for _, forms in grouped]
    unrolled = [forms for forms in groups if not any(each.odds or each.needs for each in forms)]
    in_brief = unrolled if len(unrolled) > _MOST_UNROLLED else []
    in_full = [forms for forms in groups if forms not in in_brief]
    width = max((len(as_typed(first.move)) for first, *_ in in_full), default=0)
    for first, *others in in_full:
        words = (as_typed(first.move).ljust(width), "bold")
        remark = (_PRESUMES if first.presumes else "", "dim")
        yield [(f"{_chance(first):>8}", "green"), "  ", words, "  ", first.text, remark]
        if others:
            yield f"{'':12}or {', '.join(_other_form(each, first) for each in others)}", "dim"
    if in_brief:
        yield ["With no roll: ", ("; ".join(_briefly(in_brief)), "bold")]
    if offered.refused:
        yield from _refused(offered)


def _other_form(form: LegalMove, first: LegalMove) -> str:
    words = f"{_options(form.move, first.move)} {_chance(form)}".strip()
    return words + _PRESUMES if form.presumes and not first.presumes else words


def _briefly(groups: list[list[LegalMove]]) -> Iterator[str]:
    """`posture --to kneeling (or --to lying)`. One move at several foes is told once."""
    for _, alike in groupby(groups, lambda forms: forms[0].move["do"]):
        first, *others = (each.move for forms in alike for each in forms)
        rest = [as_typed({k: v for k, v in each.items() if first.get(k) != v}) for each in others]
        yield as_typed(first) + (f" (or {', '.join(rest)})" if rest else "")


def _refused(offered: LegalMoves) -> Lines:
    """Only the first refused form of a move, or of each of its targets if some form is legal."""
    allowed = {each.move["do"] for each in offered.legal}
    first: dict[tuple[str, str | None], RefusedMove] = {}
    for each in offered.refused:
        do = each.move["do"]
        first.setdefault((do, each.move.get("target") if do in allowed else None), each)
    by_reason: dict[str, list[RefusedMove]] = {}
    for each in first.values():
        # The line names its moves, so `cannot aim` and `cannot wait` can share it.
        reason = each.message.replace(f" cannot {each.move['do']} ", " cannot do that ")
        by_reason.setdefault(reason, []).append(each)
    yield "Refused:", "bold"
    for message, moves in by_reason.items():
        names = (as_typed(it.move) if it.move["do"] in allowed else it.move["do"] for it in moves)
        rule, *others = dict.fromkeys(each.rule for each in moves)
        rules = ("" if others else f" ({rule})", "magenta")
        yield ["  ", (", ".join(names), "red"), f": {message}", rules]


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
