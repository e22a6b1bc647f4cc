"""Half-remembered dice: every way that a fight file's moves could have gone."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Given, Roller
from grapple_fsm.engine.events import Rolled
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Grade
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.files.fight import FightFile, FileMove
from grapple_fsm.referee.judge import own_dice
from grapple_fsm.referee.moment import Ledger
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.attempts import Attempt, attempt
from grapple_fsm.review.dispute.case import Case, RollAt, Values

# How often one move is judged, over every state before it and every value of its rolls.
MAX_TRIES = 10_000


class Possible(NamedTuple):
    """A state that the moves so far could have left, and the values that can lead to it."""

    fight: AnyFight
    # The moves that were accepted, which is what numbers a seed's dice.
    records: int
    values: Values


class _Way(NamedTuple):
    case: Case
    records: int


class _Unchosen:
    """A roller that withholds the half-remembered rolls that have no value yet."""

    def __init__(self, typed: FileMove, otherwise: Roller | None) -> None:
        self._typed = typed
        self._otherwise = otherwise
        self.asked: list[tuple[str, Dice]] = []

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        if str(name) in self._typed.half_remembered:
            self.asked.append((str(name), dice))
            return None
        return self._otherwise.throw(name, dice) if self._otherwise else None


class Recollection:
    """Carries the possible states through a file's moves, from one exact state."""

    def __init__(self, file: FightFile, fight: AnyFight, records: int) -> None:
        self._file = file
        self._possible = [Possible(fight, records, {})]
        # Moves that could be made after only some values, so that the others cannot be right.
        self.narrowed_by: list[int] = []
        self.skipped: list[int] = []

    def play(self, n: int) -> None:
        ways = self._ways(n)
        expect = self._file.moves[n - 1].expect
        refused = bool(expect and expect.refused)
        fitting = [way for way in ways if bool(way.case.judged.refusal) == refused] or ways
        if not refused and fitting[0].case.judged.refusal:
            self.skipped.append(n)
        if len(fitting) < len(ways):
            self.narrowed_by.append(n)
        distinct: dict[tuple[bytes, int], Possible] = {}
        for case, records in fitting:
            fight = case.judged.fight
            key = (msgspec.json.encode(fight), records)
            known = distinct[key].values if key in distinct else {}
            distinct[key] = Possible(fight, records, united([known, case.values]))
        self._possible = list(distinct.values())

    def cases(self, n: int) -> list[Case]:
        """Every way for move `n` to go, once the moves before it have been played."""
        return [way.case for way in self._ways(n)]

    def _ways(self, n: int) -> list[_Way]:
        typed = self._file.moves[n - 1]
        if isinstance(typed.move, LOG_MOVES):
            raise self._bad(typed, f"A {typed.move.do} cannot follow a half-remembered roll.")
        tries = count()
        unfit: list[Rolled] = []
        ways = [way for start in self._possible for way in self._from(start, n, tries, unfit)]
        if unfit and all(way.case.judged.illegal for way in ways):
            roll = unfit[-1]
            against = "" if roll.target is None else f" with a target of {roll.target}"
            told = typed.half_remembered[str(roll.name)].text
            raise self._bad(typed, f"No roll of {roll.dice}{against} is `{told}`.", roll)
        return ways

    def _from(
        self, start: Possible, n: int, tries: Iterator[int], unfit: list[Rolled]
    ) -> Iterator[_Way]:
        file, typed = self._file, self._file.moves[n - 1]
        seed = own_dice(file.setup, Ledger(), start.records + 1, None)
        waiting: list[dict[str, int]] = [{}]
        while waiting:
            if next(tries) == MAX_TRIES:
                many = f"The dice could have fallen in too many ways: over {MAX_TRIES:,} here."
                raise self._bad(typed, f"{many} Narrow a roll down, to `10-12` for example.")
            chosen, unchosen = waiting.pop(), _Unchosen(typed, seed)
            roller = Given({**typed.move.rolls, **chosen}, unchosen)
            judged = attempt(file.rules, start.fight, typed.move, roller)
            if misfit := self._misfit(typed, judged):
                unfit.append(misfit)
            elif unchosen.asked:
                name, dice = unchosen.asked[0]
                waiting += [{**chosen, name: result} for result in reversed(dice.results)]
            else:
                own = {(n, name): frozenset([result]) for name, result in chosen.items()}
                records = start.records + (not judged.refusal)
                values = {**start.values, **own} if own else start.values
                yield _Way(Case(start.fight, typed.move, judged, values), records)

    def _misfit(self, typed: FileMove, judged: Attempt) -> Rolled | None:
        for roll in judged.rolls:
            if memory := typed.half_remembered.get(str(roll.name)):
                if memory.needs_target and roll.success is None:
                    advice = "Give its result, a range such as `2-4`, or `unknown`."
                    message = f"It has no target to beat, so it cannot be `{memory.text}`. {advice}"
                    raise self._bad(typed, message, roll)
                if not memory.fits(roll.result, Grade(roll.success, roll.margin)):
                    return roll
        return None

    def _bad(self, typed: FileMove, message: str, roll: Rolled | None = None) -> BadInput:
        field = f"rolls.{roll.name}" if roll else None
        return BadInput(Problem(message, field, self._file.name or None, typed.line))


def united(all_values: Sequence[Values]) -> Values:
    union: dict[RollAt, frozenset[int]] = {}
    for values in all_values:
        if not union:
            union = dict(values)
            continue
        for roll, some in values.items():
            union[roll] = union.get(roll, frozenset()) | some
    return union
