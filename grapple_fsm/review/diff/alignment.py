"""Which move of one history stands for which of another."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

# Time grows with the length times the edits. Past so many, long sequences are aligned in parts.
_MOST_EDITS = 50_000

# Indexes into both histories. A move that only one has is paired with None.
Pair = tuple[int | None, int | None]


class Likeness(NamedTuple):
    """What a move is recognised by."""

    mover: str
    text: str
    dice: Hashable


def aligned(left: Sequence[Likeness], right: Sequence[Likeness]) -> list[Pair]:
    """Every move of both, in order, paired so that they part in few places.

    Where one history stops early, the fewest edits may scatter its last moves over the rest of the
    other. So the two are also aligned with that rest set aside.
    """
    shorter = min(len(left), len(right))
    ways = [_paired(left, right, _alike(left, right))]
    if len(left) != len(right):
        ways.append(_paired(left, right, _alike(left[:shorter], right[:shorter])))

    def places(pairs: list[Pair]) -> int:
        runs = groupby(pairs, lambda pair: (pair[0] is None, pair[1] is None))
        both = [(left[a], right[b]) for a, b in pairs if a is not None and b is not None]
        changed = sum((ours != theirs) + (ours.mover != theirs.mover) for ours, theirs in both)
        return changed + sum(any(lacking) for lacking, _ in runs)

    return min(map(list, ways), key=places)


def _paired(
    left: Sequence[Likeness], right: Sequence[Likeness], alike: list[tuple[int, int]]
) -> Iterator[Pair]:
    """Between the moves that are alike, the others are paired by who makes them."""
    last_a = last_b = -1
    for a, b in alike:
        ours, theirs = range(last_a + 1, a), range(last_b + 1, b)
        if ours and theirs and len(ours) != len(theirs):
            movers = [left[at].mover for at in ours], [right[at].mover for at in theirs]
            for _, some, others in _blocks(*movers):
                yield from zip_longest(map(ours.__getitem__, some), map(theirs.__getitem__, others))
        else:
            yield from zip_longest(ours, theirs)
        yield a, b
        last_a, last_b = a, b
    yield from zip_longest(range(last_a + 1, len(left)), range(last_b + 1, len(right)))


def _alike(left: Sequence[Likeness], right: Sequence[Likeness]) -> list[tuple[int, int]]:
    """The pairs that are the same move.

    Each move is two symbols, its text and then all of it, so that among moves which read alike
    the one with the same dice is preferred.
    """
    ours, theirs = ([it for move in side for it in (move.text, move)] for side in (left, right))
    pairs: list[tuple[int, int]] = []
    for equal, some, others in _blocks(ours, theirs):
        for a, b in zip(some, others, strict=True) if equal else ():
            if pairs and (pairs[-1][0] == a // 2 or pairs[-1][1] == b // 2):
                pairs.pop()
            pairs.append((a // 2, b // 2))
    return pairs


def _blocks(
    left: Sequence[Hashable], right: Sequence[Hashable]
) -> Iterator[tuple[bool, range, range]]:
    """Stretches of both that correspond, and whether they are equal."""
    # Loaded here, since no other command needs it.
    from rapidfuzz.distance import Levenshtein

    numbers: dict[Hashable, int] = {}
    ours, theirs = ([numbers.setdefault(it, len(numbers)) for it in side] for side in (left, right))
    cuts, shorter = [0], min(len(ours), len(theirs))
    if Levenshtein.distance(ours, theirs, score_cutoff=_MOST_EDITS, score_hint=1) > _MOST_EDITS:
        cuts += range(_MOST_EDITS, shorter, _MOST_EDITS)
    for part in map(slice, cuts, [*cuts[1:], None]):
        some, others = range(len(ours))[part], range(len(theirs))[part]
        for each in Levenshtein.opcodes(ours[part], theirs[part], score_hint=1):
            stretches = some[each.src_start : each.src_end], others[each.dest_start : each.dest_end]
            yield each.tag == "equal", *stretches
