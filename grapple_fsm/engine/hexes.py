"""Axial hex coordinates, one yard to a hex."""

from grapple_fsm.engine.fields import Hex


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def along_q(start: Hex, yards: int) -> Hex:
    """So many yards along the first axis, for a move that names no direction."""
    return (start[0] + yards, start[1])


def towards(start: Hex, goal: Hex, yards: int) -> Hex:
    """The hex so many yards along a shortest path, which goes no further than `goal`."""
    q, r = goal[0] - start[0], goal[1] - start[1]
    # Steps that change both coordinates come first, and then those that change one.
    both = min(abs(q), abs(r), yards) if q * r < 0 else 0
    by_q = min(abs(q), yards)
    by_r = min(abs(r), yards - by_q + both)
    return (start[0] + (by_q if q > 0 else -by_q), start[1] + (by_r if r > 0 else -by_r))
