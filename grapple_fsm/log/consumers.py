"""What a store remembers of the programs that read all its records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol


class Position(NamedTuple):
    """The last record that a consumer has finished in one life of an encounter, if any."""

    encounter: str
    life: str
    n: int = -1
    hash: str = ""


class Consumers(Protocol):
    def add(self, name: str) -> None:
        """Does nothing if it is known."""

    def forget(self, name: str) -> None:
        """Its positions go too."""

    def names(self) -> list[str]:
        """Sorted."""

    def behind(self, name: str, among: Sequence[str] | None = None) -> Iterator[Position]:
        """Its position in each log that does not end there. An id that is not there is skipped."""

    def advance(self, name: str, position: Position) -> None:
        """Does nothing once that life has ended."""

    def rescan(self) -> None:
        """Find any encounter that `behind` misses since the store's index lacks it."""
