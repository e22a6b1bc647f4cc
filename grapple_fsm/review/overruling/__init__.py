"""Overruling a move: what it would do to the moves after it, and playing those again."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.errors import Conflict, DamagedLog, NeededRoll, Refused, StoreUnreachable
from grapple_fsm.referee.corrections import earlier_move, judged_after, looked_up
from grapple_fsm.referee.events import Repeated
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted, Judge
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import Overrule, PlayAgain
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.submission import Guard
from grapple_fsm.review.diff import same_outcome
from grapple_fsm.review.ruling import Ruling, ruling
from grapple_fsm.review.search import ruling_at
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves

Submit = Callable[[AnyMoment, Move], Accepted]
Status = Literal["legal", "refused", "needs_dice", "conflict", "unreachable", "not_tried"]


class LaterMove(Struct, frozen=True):
    """A move that an overruling strikes, and what comes of playing it again with its dice.

    A `refused` move is left out, and the rest go on. Nothing is tried after one that `needs_dice`
    that it never had, that met another's move (`conflict`) or that found the store `unreachable`.
    """

    n: int
    text: str
    status: Status
    # For a legal move: its new ruling, and whether it changes what it changed before.
    ruling: Ruling | None = None
    same_outcome: bool | None = None
    # For any other that was tried: why not.
    rule: str | None = None
    message: str | None = None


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
    now, rules, judge = history.latest, history.rules, Judge(history.rules, history.opening)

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
        later = [_not_tried(each) for each in _later(history, now, move.move)]
    else:
        shown = ruling(rules, accepted.record, accepted.entry.hash)
        later, _ = _play_again(history, _later(history, now, move.move), accepted, move, imagine)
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
        later, last = _play_again(stored, struck, accepted, move, store)
    else:
        later, last = [_not_tried(each) for each in struck], accepted.moment
    stops = (each.n for each in later if each.status not in ("legal", "refused", "not_tried"))
    shown, state = ruling(stored.rules, accepted.record, accepted.entry.hash), last.fight
    return Overruling(
        stored.id, last.n, last.head, shown, later, next(stops, None), stored.rules.view(state)
    )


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


def _play_again(
    history: History, moves: list[UnstruckMove], overruled: Accepted, why: Overrule, submit: Submit
) -> tuple[list[LaterMove], AnyMoment]:
    later, now = [], overruled.moment
    for old in moves:
        try:
            new = submit(now, PlayAgain(by=GM, move=old.n, reason=why.reason, who=why.who))
        except (Refused, Conflict, StoreUnreachable) as error:
            later.append(_failed(old, error))
            if later[-1].status != "refused":
                break
        else:
            later.append(
                _legal(
                    history, old, UnstruckMove(new.entry.n, old.move, new.record, now, new.moment)
                )
            )
            now = new.moment
    return [*later, *map(_not_tried, moves[len(later) :])], now


def _legal(history: History, old: UnstruckMove, new: UnstruckMove) -> LaterMove:
    shown = ruling(history.rules, new.record, new.after.head)
    return LaterMove(old.n, old.text, "legal", shown, same_outcome(history.rules, old, new))


def _failed(old: UnstruckMove, error: Refused | Conflict | StoreUnreachable) -> LaterMove:
    if isinstance(error, Refused):
        status: Status = "needs_dice" if error.needs else "refused"
        return LaterMove(old.n, old.text, status, rule=error.rule, message=error.message)
    if isinstance(error, Conflict):
        return LaterMove(old.n, old.text, "conflict", message=f"Another move came first. {error}")
    return LaterMove(old.n, old.text, "unreachable", message=f"It may have been stored. {error}")


def _not_tried(old: UnstruckMove) -> LaterMove:
    return LaterMove(old.n, old.text, "not_tried")
