"""Playing the moves that an overruling struck again, for as long as the fight is the same one."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from grapple_fsm.engine import judging
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import Conflict, Refused, StoreUnreachable
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import Overrule, PlayAgain
from grapple_fsm.review.diff import same_outcome
from grapple_fsm.review.ruling import Ruling, ruling
from grapple_fsm.review.unstruck import UnstruckMove

Submit = Callable[[AnyMoment, Move], Accepted]
Status = Literal["legal", "refused", "parted", "needs_dice", "conflict", "unreachable", "not_tried"]


class LaterMove(Struct, frozen=True):
    """A move that an overruling strikes, and what comes of playing it again with its dice.

    A `refused` move is left out, and the rest go on. Nothing is tried after one that is legal but
    out of its place because the fight has `parted`, that `needs_dice` that it never had, that met
    another's move (`conflict`) or that found the store `unreachable`.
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


def played_again(
    history: History, moves: list[UnstruckMove], now: AnyMoment, why: Overrule, submit: Submit
) -> tuple[list[LaterMove], AnyMoment]:
    """What came of each move, and the moment after the last that was played."""
    later: list[LaterMove] = []
    left_out: UnstruckMove | None = None
    for old in moves:
        try:
            if parting := _parting(old, now.fight, left_out):
                # A move that the rules refuse is only left out, as it would be in its place.
                judging.check(history.rules, now.fight, old.move)
                message = f"The fight has gone another way: {parting}."
                later.append(LaterMove(old.n, old.text, "parted", message=message))
                break
            new = submit(now, PlayAgain(by=GM, move=old.n, reason=why.reason, who=why.who))
        except (Refused, Conflict, StoreUnreachable) as error:
            later.append(_failed(old, error))
            if later[-1].status != "refused":
                break
            left_out = old
        else:
            again = UnstruckMove(new.entry.n, old.move, new.record, now, new.moment)
            later.append(_legal(history, old, again))
            now = new.moment
            if not old.after.fight.owed:
                left_out = None
    return [*later, *map(not_tried, moves[len(later) :])], now


def not_tried(old: UnstruckMove) -> LaterMove:
    return LaterMove(old.n, old.text, "not_tried")


def _parting(old: UnstruckMove, now: AnyFight, left_out: UnstruckMove | None) -> str | None:
    """Why this move would now be out of its place. `left_out` is the last such since play met."""
    then = old.before.fight
    if now.owed and (now.turn, now.owed) != (then.turn, then.owed):
        return f"{now.turn} now owes a move that was never made"
    if left_out and then.owed and left_out.after.fight.owed:
        return f"this answered move {left_out.n}, which is left out"
    if left_out and now.turns == "ordered" and now.time != then.time:
        return "this was made on a later turn"
    return None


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
