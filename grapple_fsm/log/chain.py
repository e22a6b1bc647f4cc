"""Stored records as bytes, each beside the SHA-256 of exactly those bytes."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    """One record as it is stored. `n` is where the store keeps it; nothing here is trusted."""

    n: int
    hash: str
    data: bytes


class Entries(Protocol):
    """One encounter's log, in a store or an archive."""

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        """The entries from `start` up to but not including `stop`, in bounded memory."""
        ...


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()
