"""Every move that changed one value."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from grapple_fsm.engine.state import AnyFight
from grapple_fsm.referee.corrections import overruling_in
from grapple_fsm.referee.history import History
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.review.ruling import ruling
from grapple_fsm.review.trace.paths import watch


class TracedMove(Struct, frozen=True):
    n: int
    time: int
    text: str
    before: Any
    after: Any
    struck: bool


class Trace(Struct, frozen=True):
    """`changes` lead from `opening` to `now` with no gap, so they include struck moves and rewinds.

    An overruling can be there twice: once for going back, and once for the move made again.
    """

    encounter: str
    path: str
    clock: str
    opening: Any
    now: Any
    changes: list[TracedMove]


def trace(history: History, path: str) -> Trace:
    """`path` is like `Bors.hp`, `Anna>Bors`, `Anna>Bors@neck.hands`, `turn` or a house rule."""
    rules, latest = history.rules, history.latest
    watched, struck = watch(history, path), history.struck(latest)
    opening = value = watched.read(history.start.fight)
    moves = []
    for entry, record, moment in history.walk(to=latest.n):
        for fight, text in _stages(record, moment.fight):
            before, value = value, watched.read(fight)
            if value != before:
                shown = ruling(rules, record, entry.hash, struck)
                moves.append(
                    TracedMove(shown.n, shown.time, text or shown.text, before, value, shown.struck)
                )
    return Trace(history.id, watched.path(), rules.clock, opening, value, moves)


def _stages(record: AnyRecord, after: AnyFight) -> Iterator[tuple[AnyFight, str | None]]:
    if rewound := overruling_in(record):
        yield rewound.state, f"The game master goes back to move {rewound.to} to overrule"
    yield after, None
