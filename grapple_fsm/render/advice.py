"""A fighter's moves, best first."""

from grapple_fsm.render.lines import Lines
from grapple_fsm.render.odds import as_typed
from grapple_fsm.review.advice import TURNS_AHEAD, Advice
from grapple_fsm.review.wording import counted

_MOST_SHOWN = 10


def advice_lines(advice: Advice) -> Lines:
    if advice.fighter is None:
        yield "Nobody can move."
        return
    if not advice.moves:
        yield f"{advice.fighter} has nothing to do now.", "bold"
        return
    owes = f" owes {advice.owed} and" if advice.owed else ""
    yield [
        (f"{advice.fighter}{owes} has prospects of {advice.prospects:.3f}", "bold"),
        " (1 is won, 0 is lost). Each move leads to:",
    ]
    shown = advice.moves[:_MOST_SHOWN]
    width = max(len(as_typed(each.move)) for each in shown)
    for each in shown:
        words = (as_typed(each.move).ljust(width), "bold")
        yield [(f"{each.score:7.3f}", "green"), "  ", words, "  ", each.text]
    if rest := len(advice.moves) - len(shown):
        yield f"{'':9}and {rest} more, which --json lists", "dim"
    if advice.cut_short:
        ahead = f"it looked {counted(advice.turns, 'turn')} ahead, not {TURNS_AHEAD}"
        yield f"The search reached its limit, so {ahead}.", "yellow"
