"""A move on its way into a log, whichever driver carries it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, Conflict, Refused
from grapple_fsm.log.store import Head
from grapple_fsm.referee.corrections import Earlier
from grapple_fsm.referee.judge import Accepted, Judge
from grapple_fsm.referee.moment import AnyMoment

# Names in a move are read against the fight that it is judged in, which a race can change.
MoveReader = Callable[[AnyFight], Move]
# May raise to stop a move. No answer is given unless it passed the head that the answer rests on.
Guard = Callable[[Head], object]

T = TypeVar("T")


class Submission:
    """To be number `n`, or else whichever is next. At one moment it is read and judged once."""

    def __init__(
        self, read: MoveReader, n: int | None = None, seat: str = GM, guard: Guard | None = None
    ) -> None:
        self.read, self.n, self.seat, self.guard = read, n, seat, guard
        self._outcomes: dict[tuple[str, str], Any] = {}

    def move(self, now: AnyMoment) -> Move:
        if self.n not in (None, now.n + 1):
            raise Conflict(now.n, now.head)
        return self._once("read", now, lambda: self.read(now.fight))

    def decided(self, judge: Judge, now: AnyMoment, earlier: Earlier) -> Accepted:
        return self._once(
            "judged", now, lambda: judge.decide(now, self.move(now), self.seat, earlier)
        )

    def _once(self, step: str, now: AnyMoment, work: Callable[[], T]) -> T:
        if (key := (step, now.head)) not in self._outcomes:
            try:
                self._outcomes[key] = work()
            except (Refused, BadInput) as error:
                self._outcomes[key] = error
        if isinstance(outcome := self._outcomes[key], Exception):
            raise outcome
        return cast(T, outcome)
