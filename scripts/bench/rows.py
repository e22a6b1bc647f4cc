"""Taking turns at being measured, and setting a figure beside its peer's and its goal."""

import gc
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import Literal, TypeVar

from msgspec import Struct

K = TypeVar("K")
T = TypeVar("T")


class Goal(Struct, frozen=True):
    """A bound on a row's ratio or, if it has no peer, on its own figure."""

    bound: Literal["at least", "at most"]
    value: float

    def is_met(self, figure: float) -> bool:
        return figure >= self.value if self.bound == "at least" else figure <= self.value


class Row(Struct, frozen=True):
    """`ours` and `peer` are the medians of their rounds, and `ratio` is the one over the other."""

    case: str
    unit: str
    ours: float
    peer: float | None
    ratio: float | None
    goal: Goal | None
    met: bool | None
    our_rounds: list[float]
    peer_rounds: list[float]


class Section(Struct, frozen=True):
    work: str
    beside: str | None
    method: str
    rows: list[Row]


def row(
    case: str,
    unit: str,
    ours: Sequence[float],
    peer: Sequence[float] = (),
    goal: Goal | None = None,
) -> Row:
    figure, beside = median(ours), median(peer) if peer else None
    ratio = None if beside is None else figure / beside
    met = goal.is_met(figure if ratio is None else ratio) if goal else None
    return Row(case, unit, figure, beside, ratio, goal, met, list(ours), list(peer))


def interleaved(rounds: int, sides: Mapping[K, Callable[[], T]]) -> dict[K, list[T]]:
    """Run each side once a round, turning the order about so that drift favours none."""
    results: dict[K, list[T]] = {name: [] for name in sides}
    order = list(sides)
    for _ in range(rounds):
        for name in order:
            gc.collect()
            # Otherwise the side that allocates more would pay for walking the benchmark's data.
            gc.freeze()
            results[name].append(sides[name]())
            gc.unfreeze()
        order.reverse()
    return results


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def per_second(count: int, times: Sequence[float]) -> list[float]:
    return [count / each for each in times]


def scaled(factor: float, figures: Sequence[float]) -> list[float]:
    return [factor * each for each in figures]


def require(holds: object, otherwise: str) -> None:
    """A figure counts only if the work was really done."""
    if not holds:
        raise RuntimeError(otherwise)
