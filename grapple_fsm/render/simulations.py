"""The chance that a simulation found, and how it grows."""

from collections.abc import Sequence
from math import ceil

from grapple_fsm.render.lines import Line, Lines
from grapple_fsm.render.odds import percent
from grapple_fsm.review.simulation import OtherReading, Simulation
from grapple_fsm.review.simulation.runs import MAX_MOVES
from grapple_fsm.review.wording import counted, worded

_MOST_ROWS, _BAR = 20, 20


def simulation_lines(found: Simulation) -> Lines:
    span = f"within {counted(found.within, found.clock)}" if found.within else "by the fight's end"
    start = f"move {found.n}" if found.n else "the opening"
    yield [(f"{found.until} {span}", "bold"), f", in {counted(found.runs, 'run')} from {start}"]
    other = found.other
    yield _chance(found, "  as played" if other else "")
    if other:
        changes = ", ".join(
            ", ".join(value) if isinstance(value, dict) else f"{key}: {worded(value)}"
            for key, value in other.house_rules.items()
        )
        yield _chance(other, f"  with {changes}")
        yield _difference(other)
    if len(found.growth) > 1:
        yield ""
        yield from _growth(found.clock, [each.growth for each in (found, other) if each])
    for name, steps in found.unused.items():
        yield f"No run had {name} make these moves of the plan: {', '.join(steps)}.", "yellow"
    if unfinished := max(found.unfinished, other.unfinished if other else 0):
        limit = f"{counted(unfinished, 'run')} stopped at the limit of {MAX_MOVES:,} moves"
        yield f"{limit}, and counted as not met. The chance may be higher.", "yellow"


def _chance(reading: Simulation | OtherReading, label: str) -> Line:
    low, high = map(percent, reading.interval)
    chance = (f"{percent(reading.probability):>8}", "bold green")
    return [chance, (f"  (95% interval {low} to {high})", "dim"), label]


def _difference(other: OtherReading) -> Line:
    if not other.differing:
        return "  The two readings agree in every run."
    low, high = (f"{100 * each:+.1f}" for each in other.difference_interval)
    points = f"{100 * other.difference:+.1f} points ({low} to {high})"
    return f"  The reading makes {points}, and decides {counted(other.differing, 'run')}."


def _growth(clock: str, readings: Sequence[Sequence[float]]) -> Lines:
    length = len(readings[0])
    for time in range(length, 0, -ceil(length / _MOST_ROWS))[::-1]:
        line: list[str | tuple[str, str]] = [f"  {clock} {time:>{len(str(length))}}"]
        for growth, colour in zip(readings, ("green", "cyan"), strict=False):
            bar = "█" * round(_BAR * growth[time - 1])
            line += [f"{percent(growth[time - 1]):>8} ", (bar.ljust(_BAR), colour)]
        yield line
