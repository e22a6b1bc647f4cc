"""Overruling a move: what it would do to the moves after it, and playing those again."""

from typing import Any

from msgspec import Struct

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.errors import Conflict, DamagedLog, NeededRoll, Refused
from grapple_fsm.referee.corrections import earlier_move, judged_after, looked_up
from grapple_fsm.referee.events import Repeated
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted, Judge
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import Overrule
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.submission import Guard
from grapple_fsm.review.overruling.replaying import LaterMove, not_tried, played_again
from grapple_fsm.review.ruling import Ruling, ruling
from grapple_fsm.review.search import ruling_at
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves


class OverrulingPlan(Struct, frozen=True):
    """What an overruling would do as record `n`.

    Fair dice cannot be foreseen: if it `needs` new ones, it has no `ruling` yet.
    """

    encounter: str
    n: int
    was: Ruling
    ruling: Ruling | None
    needs: tuple[NeededRoll, ...]
    later: list[LaterMove]


class Overruling(Struct, frozen=True, dict=True):
    """What was stored. `head` and `state` are those after its last record, number `n`."""

    encounter: str
    n: int
    head: str
    ruling: Ruling
    later: list[LaterMove]
    # The move at which playing again had to stop.
    stopped_at: int | None
    state: dict[str, Any]


def preview(history: History, move: Overrule) -> OverrulingPlan:
    """Stores nothing, and never sees a secret. Raises `Refused` if the overruling would be."""
    now, rules = history.latest, history.rules
    judge = Judge(rules, history.opening)

    def imagine(moment: AnyMoment, move: Move) -> Accepted:
        return judge.decide(moment, move, GM, looked_up(history, moment, move))

    shown = None
    needs: tuple[NeededRoll, ...] = ()
    try:
        accepted = imagine(now, move)
    except Refused as refusal:
        if not (refusal.needs and history.opening.setup.dice == "fair"):
            raise
        needs = refusal.needs
        later = [not_tried(each) for each in _later(history, now, move.move)]
    else:
        shown = ruling(rules, accepted.record, accepted.entry.hash)
        later, _ = played_again(
            history, _later(history, now, move.move), accepted.moment, move, imagine
        )
    return OverrulingPlan(history.id, now.n + 1, ruling_at(history, move.move), shown, needs, later)


def overrule(
    stored: LiveHistory,
    move: Overrule,
    play_again: bool = False,
    *,
    n: int | None = None,
    seat: str = GM,
    guard: Guard | None = None,
) -> Overruling:
    """Store an overruling as record `n`: pass the plan's, so that only what was shown is struck.

    Raises `Conflict` or `Refused` if nothing was stored. From then on, the result says what was.
    """

    def store(moment: AnyMoment, move: Move) -> Accepted:
        return stored.submit(lambda _: move, n=moment.n + 1, seat=seat, guard=guard)

    stored.refresh()
    latest = stored.latest
    if n is not None and not 1 <= n <= latest.n + 1:
        raise Conflict(latest.n, latest.head)
    now = latest if n is None else stored.moment_at(n - 1)
    earlier_move(stored, now, move.move, "overrule")
    struck = _later(stored, now, move.move)
    accepted = store(now, move)
    if play_again:
        later, last = played_again(stored, struck, accepted.moment, move, store)
    else:
        later, last = [not_tried(each) for each in struck], accepted.moment
    stops = (each.n for each in later if each.status not in ("legal", "refused", "not_tried"))
    shown = ruling(stored.rules, accepted.record, accepted.entry.hash)
    state = stored.rules.view(last.fight)
    return Overruling(stored.id, last.n, last.head, shown, later, next(stops, None), state)


def _later(history: History, now: AnyMoment, n: int) -> list[UnstruckMove]:
    """The unstruck moves that come after move `n`, or after the one that stands in its place."""
    record = history.record(n)
    moves = list(unstruck_moves(history, now, history.folded_to(judged_after(record))))
    first = _first_played(history, record)
    for index, each in enumerate(moves):
        if each.n == n or (each.n > n and _first_played(history, each.record) == first):
            return moves[index + 1 :]
    return moves


def _first_played(history: History, record: AnyRecord) -> int:
    while again := [each.of for each in record.events if isinstance(each, Repeated)]:
        if again[0] >= record.n:
            raise DamagedLog(record.n, "it repeats a move that is not before it")
        record = history.record(again[0])
    return record.n
