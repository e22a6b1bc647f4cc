"""The encounters of a store."""

from collections.abc import Sequence

from grapple_fsm.render.lines import Lines
from grapple_fsm.review.listing import Summary


def listing_lines(found: Sequence[Summary]) -> Lines:
    if not found:
        yield "The store has no encounters. `grapple demo` makes one."
    width = max((len(each.id) for each in found), default=0)
    for each in found:
        name = (f"{each.id:<{width}}  ", "bold")
        if each.opened is None:
            yield [name, (each.damage or "", "red")]
        else:
            when = (f"{each.opened:%Y-%m-%d %H:%M} UTC  ", "dim")
            yield [name, when, f"{each.rules:<8} {each.n:>6} moves  {', '.join(each.fighters)}"]
