"""Trying the other values of one choice."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from math import log2
from typing import Any

from grapple_fsm.review.blame.choices import Choice
from grapple_fsm.review.blame.leads import Finding, Kind, alike, either, spans
from grapple_fsm.review.blame.playback import Ending, Playback
from grapple_fsm.review.wording import worded

# A number is tried so many steps each way, or from nothing up to twice as many.
STEPS = 12
# From here on, as for a weight, a step is ten.
_LARGE = 50

# None for a value that cannot be typed at all.
EndingWith = Callable[[Any], Ending | None]


def findings(
    playback: Playback, n: int, kind: Kind, choice: Choice, size: float, ending_with: EndingWith
) -> Iterator[Finding]:
    if choice.bounds:
        tried = _numbers(playback, choice, cache(ending_with))
    else:
        tried = ((each, ending) for each in choice.others if (ending := ending_with(each)))
    for values, ending in alike(tried):
        if choice.bounds:
            words, apart = spans(values), min(abs(each - (choice.value or each)) for each in values)
        else:
            words, apart = either([_worded(each) for each in values]), 1
        was = "" if choice.value is None else f", not {_worded(choice.value)}"
        change = f"`{choice.name}` is {words}{was}."
        yield Finding(n, kind, change, size + log2(min(max(apart, 1), STEPS)) / 2, ending)


def _numbers(
    playback: Playback, choice: Choice, ending_with: EndingWith
) -> Iterator[tuple[float, Ending]]:
    """Each try may replay the whole file, so this counts on more change having more effect."""
    as_typed = playback.as_typed

    def matters(value: float) -> bool:
        ending = ending_with(value)
        return not (ending and ending.stop and as_typed.stop) or (
            (ending.plays_to, ending.stop.problem) != (as_typed.plays_to, as_typed.stop.problem)
        )

    for values in _directions(choice):
        if not (values and matters(values[-1])):
            continue
        worse = 0
        for value in values[bisect_left(values, True, key=matters) :]:
            if ending := ending_with(value):
                yield value, ending
                worse = worse + 1 if ending.plays_to < as_typed.plays_to else 0
            if worse > 2:
                break


def _directions(choice: Choice) -> Iterator[list[float]]:
    assert choice.bounds
    (least, most), value = choice.bounds, choice.value
    if value is None:
        directions: list[Any] = [range(2 * STEPS + 1)]
    else:
        step = 10 if abs(value) >= _LARGE else 1
        directions = [[value + way * at for at in range(1, STEPS + 1)] for way in (step, -step)]
        digits = str(int(value)) if choice.typed and value >= 10 else ""
        # Its digits turned about, or one of them typed by mistake.
        slips = {int(each) for each in (digits[::-1], digits[1:], digits[:-1]) if each}
        directions += [[each] for each in sorted(slips - {value, *directions[0], *directions[1]})]
    return ([each for each in values if least <= each <= most] for values in directions)


def _worded(value: Any) -> str:
    return "left out" if value is None else worded(value)
