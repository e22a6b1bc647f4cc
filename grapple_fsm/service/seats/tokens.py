"""Seat tokens. A store keeps only their hashes, beside the log."""

import hmac
import secrets
from collections.abc import Iterable, Mapping
from hashlib import sha256

from grapple_fsm.log.store import Head
from grapple_fsm.referee.live import SEAT


def new_tokens(seats: Iterable[str], secret: bytes | None = None) -> dict[str, str]:
    """The same secret gives the same tokens again."""
    key = secret or secrets.token_bytes(32)
    return {seat: hmac.digest(key, seat.encode(), sha256)[:24].hex() for seat in seats}


def hashed(token: str) -> str:
    # A token is 192 random bits, so a fast hash is enough and timing tells nothing.
    return sha256(token.encode()).hexdigest()


def as_private(tokens: Mapping[str, str]) -> dict[str, str]:
    return {SEAT + seat: hashed(token) for seat, token in tokens.items()}


def seat_of(head: Head, token_hash: str) -> str | None:
    for key, value in head.private.items():
        if value == token_hash and key.startswith(SEAT):
            return key.removeprefix(SEAT)
    return None
