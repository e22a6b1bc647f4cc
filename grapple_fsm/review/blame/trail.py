"""Judging the entries of a fight file one by one, as `play` does, but with no log to write."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Given, Roller
from grapple_fsm.engine.events import Event
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.opening import completed, opening_events
from grapple_fsm.files.expect import Expect
from grapple_fsm.files.fight import FightFile
from grapple_fsm.log.record import Record
from grapple_fsm.referee.corrections import looked_up
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.judge import Judge, own_dice
from grapple_fsm.referee.moment import AnyMoment, Ledger
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.struck import Struck, struck_in

_DICE_KEPT = 100_000


class Listed(NamedTuple):
    """Move `n` of the file, or what stands in for it. Number 0 has the setup for its move."""

    n: int
    move: Any
    expect: Expect | None = None

    def with_rolls(self, rolls: dict[str, Any]) -> "Listed":
        return self._replace(move=replace(self.move, rolls=self.move.rolls | rolls))


class Trail(NamedTuple):
    """A moment, and the records that led to it if a correction may look them up."""

    moment: AnyMoment
    last: Any = None
    earlier: "Trail | None" = None

    def folded_to(self, n: int) -> AnyMoment:
        return self._back_to(n).moment

    def record(self, n: int) -> AnyRecord:
        record: AnyRecord = self._back_to(n).last
        return record

    def struck(self, moment: AnyMoment) -> Struck:
        return struck_in(moment.ledger, lambda n: self.folded_to(n).ledger)

    def _back_to(self, n: int) -> "Trail":
        trail = self
        while trail.earlier and trail.moment.n > n:
            trail = trail.earlier
        return trail


class _Seeded(NamedTuple):
    derive: Callable[[int, RollName, Dice], Thrown | None]
    n: int

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        return self.derive(self.n, name, dice)


class ListedJudge:
    def __init__(self, file: FightFile, keeps_records: bool) -> None:
        self._draft = Draft(file.rules, file.setup)
        self._judge = Judge(file.rules, self._draft.opening)
        self._keeps_records = keeps_records
        self._derive = lru_cache(_DICE_KEPT)(self._derived)
        self.start = Trail(self._draft.start)

    def seed(self, trail: Trail, entry: Listed) -> Roller | None:
        """The dice that the file's seed has for this entry."""
        n = trail.moment.n + 1 if entry.n else 0
        return _Seeded(self._derive, n) if self._draft.opening.setup.seed else None

    def judged(self, trail: Trail, entry: Listed, dice: Roller | None) -> tuple[Trail, list[Event]]:
        """Raises `Refused` or `BadInput`."""
        now, move, rules = trail.moment, entry.move, self._draft.rules
        if not entry.n:
            events = opening_events(rules, completed(rules, move), Given(move.rolls, dice))
            return Trail(replace(now, fight=judging.fold(None, events))), events
        events, fight = self._judge.resolve(now, move, dice, looked_up(trail, now, move))
        time = self._draft.opening.time
        record = Record(now.n + 1, rules.format, "", rules.revision, time, GM, None, move, events)
        moment = now.reaching(fight, record, "")
        return Trail(moment, record, trail) if self._keeps_records else Trail(moment), events

    def _derived(self, n: int, name: RollName, dice: Dice) -> Thrown | None:
        seed = own_dice(self._draft.opening.setup, Ledger(), n, None)
        return seed.throw(name, dice) if seed else None
