"""Where a fight file stops, and the slips that would explain it."""

from grapple_fsm.render.lines import INDENT, Lines, heading, indented
from grapple_fsm.review.blame import Blame


def blame_lines(found: Blame) -> Lines:
    if failure := found.failure:
        yield [(f"{_place(failure.move, failure.line)} fails. ", "bold red"), failure.problem]
    if found.suspects:
        yield from heading("Suspects, best first")
    for suspect in found.suspects:
        whole = suspect.plays_to == found.moves
        then = "the whole file plays" if whole else f"it plays to move {suspect.plays_to}"
        typed = f": {suspect.typed}" if suspect.typed else ""
        yield [(_place(suspect.move, suspect.line), "bold"), (typed, "dim")]
        yield [INDENT, suspect.change, " ", (f"Then {then}.", "green" if whole else "yellow")]
        yield from indented((f"Or: {other}" for other in suspect.others), "dim")
    if failure:
        yield ""
    yield found.summary, "bold"


def _place(move: int, line: int | None) -> str:
    return (f"Move {move}" if move else "The opening") + (f" (line {line})" if line else "")
