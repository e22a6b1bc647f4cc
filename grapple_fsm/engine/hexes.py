"""Axial hex coordinates, one yard to a hex."""

from grapple_fsm.engine.fields import Hex


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def along_q(start: Hex, yards: int) -> Hex:
    return (start[0] + yards, start[1])
