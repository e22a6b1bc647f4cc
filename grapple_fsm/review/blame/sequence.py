"""Slips in the list of moves: one typed twice, two the wrong way round, or one left out."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.files.writing import dump_move, sparse
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.blame.choices import Choices
from grapple_fsm.review.blame.dice import supplied, with_rolls
from grapple_fsm.review.blame.fields import varied
from grapple_fsm.review.blame.leads import Finding, Lead
from grapple_fsm.review.blame.playback import Ending, Playback
from grapple_fsm.review.blame.trail import Listed

_TWICE, _TWICE_APART, _ORDER = 1, 5, 5
# A gap that stops play at once is likelier than one that goes unnoticed for a while.
_LEFT_OUT, _LEFT_OUT_EARLIER, _UNUSUAL_FORM = 3.5, 6, 3
# How far apart the two copies of a move may be.
_NEAR = 3
# So many of the game master's moves in the file are tried as the one that is left out.
_MOST_RULINGS = 20


def leads(playback: Playback) -> Iterator[Lead]:
    moves = [each.move for each in playback.entries[1:]]
    rulings = _distinct(it for it in moves if it.by == GM and not isinstance(it, LOG_MOVES))
    for n in range(1, playback.fails_at + 1):
        yield Lead(n, _TWICE, partial(_typed_twice, playback, n))
        yield Lead(n, _ORDER, partial(_out_of_order, playback, n))
        size = _LEFT_OUT if n == playback.fails_at else _LEFT_OUT_EARLIER
        yield Lead(n, size, partial(_left_out, playback, n, size, rulings[:_MOST_RULINGS]))


def _typed_twice(playback: Playback, n: int) -> Iterator[Finding]:
    move = replace(playback.entries[n].move, ref=None)
    for first in reversed(playback.entries[max(n - _NEAR, 1) : n]):
        if replace(first.move, ref=None) == move:
            size = _TWICE if first.n == n - 1 else _TWICE_APART
            change = f"Move {first.n} is typed twice. Leave this one out."
            yield Finding(n, "twice", change, size, playback.instead(n))
            return


def _out_of_order(playback: Playback, n: int) -> Iterator[Finding]:
    if n < playback.last:
        first, second = playback.entries[n : n + 2]
        ending = playback.instead(n, second._replace(n=n), first._replace(n=n), resume=n + 2)
        yield Finding(n, "order", f"It comes after move {n + 1}, not before.", _ORDER, ending)


def _left_out(
    playback: Playback, n: int, size: float, rulings: list[Move]
) -> Iterator[Finding | Lead]:
    """The plainest move that makes the whole file play stands for all that would."""

    def plainness(fitting: tuple[Listed, Ending]) -> tuple[bool, int]:
        return _lacks_rolls(*fitting), len(_typed(fitting[0]))

    for entry, ending in sorted(_fitting(playback, n, rulings), key=plainness):
        found = list(_inserted(playback, entry, ending, size))
        yield from found
        if any(each.ending.stop is None for each in found):
            return
        if n == playback.fails_at and any(_helps(playback, each.ending) for each in found):
            other = size + _UNUSUAL_FORM
            yield Lead(n, other, partial(_other_forms, playback, entry, other))


def _fitting(playback: Playback, n: int, rulings: list[Move]) -> Iterator[tuple[Listed, Ending]]:
    """The legal moves that could stand before move `n`, and how the file ends with each."""
    fight = playback.fight_before(n)
    offers = (move for name in fight.fighters for move in playback.rules.candidates(fight, name))
    kinds = [list(forms) for _, forms in groupby(offers, lambda move: (move.by, move.do))]
    for forms in (*kinds, *([each] for each in rulings)):
        for move in forms:
            entry = Listed(n, move)
            ending = playback.instead(n, entry, resume=n)
            if (stop := ending.stop) and stop.entry is entry and not stop.lacks:
                if stop.rule == "turn":
                    break
            elif n == playback.fails_at or _goes_unnoticed(playback, entry, ending):
                yield entry, ending
            elif not playback.entries[0].move.seed:
                # Its other forms would take the turn just the same.
                break


def _lacks_rolls(entry: Listed, ending: Ending) -> bool:
    return bool(ending.stop and ending.stop.entry is entry)


def _typed(entry: Listed) -> str:
    return dump_move(sparse(entry.move))


def _goes_unnoticed(playback: Playback, entry: Listed, ending: Ending) -> bool:
    """Whether the next move can still be made, when this one goes very well or very badly."""
    endings = [ending]
    if (stop := ending.stop) and stop.entry is entry:
        extremes = (
            {name: dice.results[end if at else ~end] for at, (name, dice) in enumerate(stop.lacks)}
            for end in (0, -1)
        )
        endings = [with_rolls(playback, stop, rolls, 0)[0] for rolls in extremes]
    return any(each.plays_to >= entry.n for each in endings)


def _helps(playback: Playback, ending: Ending) -> bool:
    """Whether the move that failed is now accepted, though the file still stops."""
    stop = ending.stop
    return stop is not None and (ending.plays_to >= playback.fails_at or stop.rule is None)


def _other_forms(playback: Playback, entry: Listed, size: float) -> Iterator[Finding]:
    """A game offers only the usual forms of a move, and not every location or option."""
    for choice in Choices(playback.rules, playback.fight_before(entry.n)).within(entry.move):
        for value in choice.others:
            if other := varied(entry, choice, value):
                ending = playback.instead(entry.n, other, resume=entry.n)
                yield from _inserted(playback, other, ending, size)


def _inserted(playback: Playback, entry: Listed, ending: Ending, size: float) -> Iterator[Finding]:
    lacking = _lacks_rolls(entry, ending)
    for rolls, surprise, after in supplied(playback, ending) if lacking else [({}, 0.0, ending)]:
        typed = _typed(entry.with_rolls(dict(rolls)))
        change = f"A move is left out before it, such as {typed}."
        yield Finding(entry.n, "left_out", change, size + surprise / 2, after)


def _distinct(moves: Iterable[Move]) -> list[Move]:
    bare = (replace(move, rolls={}, ref=None) for move in moves)
    return list({msgspec.json.encode(replace(it, reason=None)): it for it in bare}.values())
