"""Slips in the dice: one mistyped, two swapped, or one left out."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice
from math import log2
from statistics import fmean, pvariance

from grapple_fsm.engine.dice.named import Dice, RollName
from grapple_fsm.engine.dice.rollers import as_thrown
from grapple_fsm.engine.fields import GivenRoll
from grapple_fsm.errors import Refused
from grapple_fsm.review.blame.leads import Finding, Lead, alike, spans
from grapple_fsm.review.blame.playback import Ending, Playback, Stop

_DIE, _SWAP, _SWAP_APART, _MISSING, _SEEDED = 3, 3, 5, 3, 7
# Of a large pool, only so many results are tried: those nearest to the typed one or the mean.
MOST_RESULTS = 60
# A roll may be swapped with one of the next so many, in these many moves.
_NEXT_ROLLS, _NEXT_MOVES = 4, 6
# How often one move may come back for more rolls, as damage and then a knockdown.
_MOST_ROUNDS = 3

Rolls = dict[str, int]


def leads(playback: Playback) -> Iterator[Lead]:
    entries = playback.entries[: playback.fails_at + 1]
    for n, move, _ in entries:
        if move.rolls:
            yield Lead(n, _DIE, partial(_mistyped, playback, n))
            yield Lead(n, _SWAP, partial(_swapped, playback, n))
    if entries[0].move.seed and any(each.move.rolls for each in playback.entries):
        yield from (Lead(n, _SEEDED, partial(_left_to_seed, playback, n)) for n, *_ in entries)
    if (stop := playback.as_typed.stop) and stop.lacks:
        yield Lead(stop.entry.n, _MISSING, partial(_missing, playback))


def _mistyped(playback: Playback, n: int) -> Iterator[Finding]:
    given = playback.entries[n].move.rolls
    for name, dice in playback.dice_at(n).items():
        if name in given:
            typed = _result(dice, given[name])
            for results, ending in _other_results(playback, n, name, dice, typed):
                apart = 1 if typed is None else abs(results[0] - typed)
                size = _DIE + log2(apart) / 2 + min(surprise(dice, each) for each in results) / 2
                change = f"{name} is {spans(results)}, not {_written(given[name], typed)}."
                yield Finding(n, "die", change, size, ending)


def _left_to_seed(playback: Playback, n: int) -> Iterator[Finding]:
    """Where a file gives some rolls, the seed quietly supplies one that was left out."""
    for name, dice in playback.dice_at(n).items():
        if name not in playback.entries[n].move.rolls:
            for results, ending in _other_results(playback, n, name, dice, None):
                size = _SEEDED + surprise(dice, results[0])
                change = f"{name} is left to the seed, but was {spans(results)}."
                yield Finding(n, "missing_roll", change, size, ending)


def _other_results(
    playback: Playback, n: int, name: str, dice: Dice, typed: int | None
) -> Iterator[tuple[list[int], Ending]]:
    entry = playback.entries[n]
    results = [each for each in _nearest(dice, typed) if each != typed]
    return alike((each, playback.instead(n, entry.with_rolls({name: each}))) for each in results)


def _swapped(playback: Playback, n: int) -> Iterator[Finding]:
    entry = playback.entries[n]
    rolls = entry.move.rolls
    for one, other in islice(combinations(rolls, 2), MOST_RESULTS):
        if rolls[one] != rolls[other]:
            ending = playback.instead(n, entry.with_rolls({one: rolls[other], other: rolls[one]}))
            yield Finding(n, "swap", f"{one} and {other} are swapped.", _SWAP, ending)
    following = playback.entries[n + 1 : n + 1 + _NEXT_MOVES]
    later_rolls = ((later, name) for later in following for name in later.move.rolls)
    for later, other in islice(later_rolls, _NEXT_ROLLS):
        for one, roll in rolls.items():
            if roll != (theirs := later.move.rolls[other]):
                between = playback.entries[n + 1 : later.n]
                entries = entry.with_rolls({one: theirs}), *between, later.with_rolls({other: roll})
                ending = playback.instead(n, *entries, resume=later.n + 1)
                change = f"{one} is swapped with {other} of move {later.n}."
                yield Finding(n, "swap", change, _SWAP_APART, ending)


def _missing(playback: Playback) -> Iterator[Finding]:
    for rolls, size, ending in supplied(playback, playback.as_typed):
        fitting = " and ".join(f"{name} {result}" for name, result in rolls.items())
        change = f"A roll is left out, such as {fitting}."
        yield Finding(playback.fails_at, "missing_roll", change, _MISSING + size, ending)


def supplied(playback: Playback, ending: Ending) -> Iterator[tuple[Rolls, float, Ending]]:
    """Each way to go on from a move that lacks rolls: the likeliest rolls, and their surprise."""
    ways = sorted(_supplied(playback, ending, _MOST_ROUNDS), key=lambda way: way[1])
    for fitting, after in alike((way[:2], way[2]) for way in ways):
        yield *fitting[0], after


def _supplied(
    playback: Playback, ending: Ending, rounds: int, roughly: bool = False
) -> Iterator[tuple[Rolls, float, Ending]]:
    if not (ending.stop and ending.stop.lacks):
        yield {}, 0, ending
        return
    lacks = ending.stop.lacks

    def size(rolls: Rolls) -> float:
        return sum(surprise(dice, rolls[name]) for name, dice in lacks)

    spread = list(_spread(lacks)) if rounds else []
    ways = sorted(spread, key=size)
    # Every value of a later roll is tried once, and not again for each value of this one.
    met = set()
    for rolls in [*ways[:1], *spread[:1], *spread[-1:]] if roughly else ways:
        after, again = with_rolls(playback, ending.stop, rolls, ending.unused)
        if not (again and after.stop):
            yield rolls, size(rolls), after
            continue
        more = _supplied(playback, after, rounds - 1, roughly or after.stop.lacks in met)
        met.add(after.stop.lacks)
        yield from ((rolls | others, size(rolls) + extra, last) for others, extra, last in more)


def with_rolls(playback: Playback, stop: Stop, rolls: Rolls, unused: int) -> tuple[Ending, bool]:
    """Go on from a stop with these rolls. Also says whether the same move then lacks others."""
    entry = stop.entry.with_rolls(dict(rolls))
    ending = playback.play(stop.cue._replace(entries=(entry, *stop.cue.entries[1:])), unused=unused)
    return ending, bool(ending.stop and ending.stop.lacks and ending.stop.entry is entry)


def _spread(lacks: Sequence[tuple[str, Dice]]) -> Iterator[Rolls]:
    """Rolls that are made together are a contest, so each margin is tried once, not each pair."""
    results = {name: sorted(_nearest(dice, None)) for name, dice in lacks}
    results |= {name: results[name][::-1] for name, _ in lacks[1:]}
    rolls = {name: each[0] for name, each in results.items()}
    yield rolls
    steps = [
        (at / len(each), name, each[at])
        for name, each in results.items()
        for at in range(1, len(each))
    ]
    for _, name, result in sorted(steps):
        yield (rolls := rolls | {name: result})


def surprise(dice: Dice, result: int) -> float:
    """How unlikely a result is beside the mean, in bits, as if the dice fell on a bell curve."""
    mean, variance = _bell(dice)
    return 0.72 * (result - mean) ** 2 / variance if variance else 0


@cache
def _bell(dice: Dice) -> tuple[float, float]:
    return dice.size * fmean(dice.worth), dice.size * pvariance(dice.worth)


def _nearest(dice: Dice, typed: int | None) -> list[int]:
    middle = _bell(dice)[0] if typed is None else typed
    return sorted(dice.results, key=lambda result: abs(result - middle))[:MOST_RESULTS]


def _result(dice: Dice, given: GivenRoll) -> int | None:
    """None for what the dice cannot show."""
    try:
        return as_thrown(RollName("", ""), dice, given, "given").result
    except Refused:
        return None


def _written(given: GivenRoll, result: int | None) -> str:
    if isinstance(given, int):
        return str(given)
    faces = " ".join(map(str, given))
    return f"[{faces}]" if result is None else f"{result} ({faces})"
