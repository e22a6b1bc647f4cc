"""What is rolled, what it is called, and what came up."""

from typing import Literal, NamedTuple

Source = Literal["given", "seeded", "fair", "inherited"]
Faces = tuple[int, ...]


class Dice(NamedTuple):
    """Some like dice. `worth[0]` is what a face of 1 adds to the result, and so on."""

    size: int
    worth: tuple[int, ...]

    @classmethod
    def of(cls, size: int, sides: int) -> "Dice":
        """Dice that are added up."""
        return cls(size, tuple(range(1, sides + 1)))

    def __str__(self) -> str:
        return f"{self.size}d{self.sides}"

    @property
    def sides(self) -> int:
        return len(self.worth)

    @property
    def results(self) -> range:
        return range(self.size * self.worth[0], self.size * self.worth[-1] + 1)

    def result(self, faces: Faces) -> int:
        worth = self.worth
        return sum([worth[face - 1] for face in faces])


class RollName(NamedTuple):
    """`Anna.contest2` is Anna's second contest roll of one move."""

    fighter: str
    purpose: str
    nth: int = 1

    def __str__(self) -> str:
        return f"{self.fighter}.{self.purpose}{self.nth if self.nth > 1 else ''}"


class Thrown(NamedTuple):
    result: int
    faces: Faces | None
    source: Source
