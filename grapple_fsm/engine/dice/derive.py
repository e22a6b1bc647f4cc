"""Dice computed from a key, so that anyone who holds the key can check them."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count

from grapple_fsm.engine.dice.named import Dice, Faces, RollName

_WORD_VALUES = 2**32


def commitment(secret: str) -> str:
    """What the opening record of a fair encounter publishes in place of its secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def derive_faces(key: str, salts: Sequence[str], n: int, name: RollName, dice: Dice) -> Faces:
    """The faces of one roll in record `n`. A larger pool starts with the same faces."""
    key_bytes = key.encode()
    roll = _prefixed(len(salts), *salts, n, *name)
    return tuple(_face(key_bytes, roll, index, dice.sides) for index in range(dice.size))


def _face(key: bytes, roll: bytes, index: int, sides: int) -> int:
    # Words past the last whole multiple of `sides` would favour the low faces.
    unbiased = _WORD_VALUES - _WORD_VALUES % sides
    attempts = count()
    while True:
        digest = hmac.digest(key, roll + _prefixed(index, next(attempts)), "sha256")
        if (word := int.from_bytes(digest[:4])) < unbiased:
            return word % sides + 1


def _prefixed(*parts: str | int) -> bytes:
    encoded = [str(part).encode() for part in parts]
    return b"".join([len(part).to_bytes(4) + part for part in encoded])
