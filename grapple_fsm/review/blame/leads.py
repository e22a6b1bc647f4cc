"""What a search has still to try, and what it has found.

The size of a change is roughly how surprising its slip would be: one more is half as likely.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from grapple_fsm.review.blame.playback import Ending

Kind = Literal[
    "die", "swap", "missing_roll", "field", "left_out", "twice", "order", "score", "house_rule"
]
T = TypeVar("T")


class Assumed(NamedTuple):
    """A roll that a change calls for, which the file does not give."""

    move: int
    roll: str
    result: int


class Finding(NamedTuple):
    """A change to move `n`, and how the file then ends."""

    n: int
    kind: Kind
    change: str
    size: float
    ending: Ending
    assumed: tuple[Assumed, ...] = ()


class Lead(NamedTuple):
    """Changes to try at move `n`. None of them is smaller than `size`."""

    n: int
    size: float
    follow: Callable[[], Iterable["Finding | Lead"]]


def alike(tried: Iterable[tuple[T, Ending]]) -> Iterator[tuple[list[T], Ending]]:
    """Values with which the file plays equally well, and the first one's ending."""
    groups: dict[object, tuple[list[T], Ending]] = {}
    for value, ending in tried:
        # Where a roll is lacking, the file may yet go on differently from each.
        lacking = id(ending.stop) if ending.stop and ending.stop.lacks else None
        key = ending.plays_to, ending.unused, lacking
        groups.setdefault(key, ([], ending))[0].append(value)
    return iter(groups.values())


def spans(values: Sequence[float]) -> str:
    """`3 to 9, or 17`"""
    in_step = groupby(enumerate(sorted(values)), lambda each: each[1] - each[0])
    runs = [[f"{value:.12g}" for _, value in run] for _, run in in_step]
    words = [it for run in runs for it in (run if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return either(words)


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
