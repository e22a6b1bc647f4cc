"""Whether a ruling holds for every value of its half-remembered dice, or where it flips."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby, product

from msgspec import Struct

from grapple_fsm.review.dispute.case import Case, RollAt, Values
from grapple_fsm.review.dispute.recollection import united
from grapple_fsm.review.outcome import Outcome, outcome, told_apart


class RecalledRoll(Struct, frozen=True):
    """A half-remembered roll of move `n`, and the values of it that are meant."""

    n: int
    roll: str
    values: list[int]

    def __str__(self) -> str:
        return f"{self.roll} in move {self.n} is {spans(self.values)}"


class PossibleResult(Struct, frozen=True):
    """One result, and the values of each deciding roll with which it can happen.

    Where two of the move's own rolls decide it together, `pairs` says which go with which.
    """

    text: str
    rolls: list[RecalledRoll]
    pairs: list[str]


class Recalled(Struct, frozen=True):
    """`rolls` has every value that fits. The moves in `narrowed_by` ruled other values out."""

    holds: bool
    text: str
    rolls: list[RecalledRoll]
    decided_by: list[RecalledRoll]
    results: list[PossibleResult]
    narrowed_by: list[int]


def recalled(n: int, cases: Sequence[Case], narrowed_by: list[int]) -> Recalled:
    groups: dict[Outcome, list[Values]] = {}
    for case in cases:
        groups.setdefault(outcome(case.fight, case.judged), []).append(case.values)
    possible = {result: united(values) for result, values in groups.items()}
    fitting = united(list(possible.values()))
    deciding = _deciding(fitting, list(groups.values())) if len(groups) > 1 else []
    labels = told_apart(list(groups))
    results = [
        PossibleResult(
            labels[result],
            _rolls(values, deciding),
            _pairs(groups[result], deciding) if [at for at, _ in deciding] == [n, n] else [],
        )
        for result, values in possible.items()
    ]
    every, decided_by = _rolls(fitting, fitting), _rolls(fitting, deciding)
    text = _text(decided_by, results)
    return Recalled(len(groups) == 1, text, every, decided_by, results, narrowed_by)


def narrower(some: Sequence[Case], every: Sequence[Case]) -> str:
    """The rolls that have fewer values in some of the cases than in all, in words."""
    ours, fitting = (united([case.values for case in cases]) for cases in (some, every))
    fewer = [roll for roll in ours if ours[roll] != fitting[roll]]
    return " and ".join(map(str, _rolls(ours, fewer)))


def spans(values: Iterable[int]) -> str:
    """`3-6, 9`"""
    runs = groupby(enumerate(sorted(values)), key=lambda each: each[1] - each[0])
    ends = [[value for _, value in run] for _, run in runs]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in ends)


def _deciding(fitting: Values, results: list[list[Values]]) -> list[RollAt]:
    """The one or two rolls that tell the results apart, or else all that may bear on them."""
    unsure = [roll for roll, values in sorted(fitting.items()) if len(values) > 1]
    unions = [united(cases) for cases in results]
    telling = [roll for roll in unsure if len({each.get(roll) for each in unions}) > 1]
    pairs = (sorted([one, other]) for one in telling for other in unsure if other != one)
    for rolls in chain(([roll] for roll in telling), pairs):
        if _tell_apart(rolls, results):
            return rolls
    # Cases that left one state were merged, which hides how the rolls of a contest pair up.
    beside = [roll for roll in unsure if roll[0] in {n for n, _ in telling}]
    return beside if len(beside) > 1 else unsure


def _tell_apart(rolls: list[RollAt], results: list[list[Values]]) -> bool:
    leads_to: dict[tuple[int | None, ...], int] = {}
    for index, cases in enumerate(results):
        for values in cases:
            for together in product(*(values.get(roll, [None]) for roll in rolls)):
                if leads_to.setdefault(together, index) != index:
                    return False
    return True


def _rolls(values: Values, wanted: Iterable[RollAt]) -> list[RecalledRoll]:
    return [RecalledRoll(*roll, sorted(values[roll])) for roll in sorted(wanted) if roll in values]


def _pairs(ways: list[Values], deciding: list[RollAt]) -> list[str]:
    first, second = deciding
    partners: dict[int, set[int]] = {}
    for values in ways:
        if first in values and second in values:
            partners.setdefault(min(values[first]), set()).update(values[second])
    firsts: dict[str, list[int]] = {}
    for value, seconds in sorted(partners.items()):
        firsts.setdefault(spans(seconds), []).append(value)
    return [f"{first[1]} {spans(own)} with {second[1]} {other}" for other, own in firsts.items()]


def _text(decided_by: list[RecalledRoll], results: list[PossibleResult]) -> str:
    if len(results) == 1:
        return "The result is the same for every value that fits."
    names = " and ".join(f"{each.roll} in move {each.n}" for each in decided_by)
    if len(decided_by) > 1:
        return f"It depends on {names} together."
    cases = [f"at {spans(each.rolls[0].values)}, {each.text}" for each in results if each.rolls]
    return f"It depends on {names}: {'; '.join(cases)}."
