"""Where a move's dice come from. A roller answers a named roll, or has none of that name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from grapple_fsm.engine.dice.derive import derive_faces
from grapple_fsm.engine.dice.named import Dice, Faces, RollName, Source, Thrown
from grapple_fsm.errors import Refused


class Roller(Protocol):
    def throw(self, name: RollName, dice: Dice) -> Thrown | None: ...


class Given(NamedTuple):
    """Dice rolled at the table, as results or as faces. The rest come from `otherwise`."""

    rolls: Mapping[str, int | Faces]
    otherwise: Roller | None = None

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        given = self.rolls.get(str(name))
        if given is None:
            return self.otherwise.throw(name, dice) if self.otherwise else None
        return as_thrown(name, dice, given, "given")


def as_thrown(name: RollName, dice: Dice, value: int | Faces, source: Source) -> Thrown:
    """A result or faces as a throw of these dice. Refuses what they cannot show."""
    if isinstance(value, int):
        if value not in (results := dice.results):
            span = f"{results[0]} to {results[-1]}"
            raise Refused("dice", f"{name} cannot be {value}: {dice} gives {span}.")
        return Thrown(value, None, source)
    if len(value) != dice.size:
        raise Refused("dice", f"{name} is {dice}: give {dice.size} faces, not {len(value)}.")
    sides = dice.sides
    for face in value:
        if not 1 <= face <= sides:
            raise Refused("dice", f"{name} shows {face}, which a d{sides} cannot.")
    return Thrown(dice.result(value), value, source)


class Lowest:
    def throw(self, name: RollName, dice: Dice) -> Thrown:
        return Thrown(dice.results[0], None, "given")


class Derived(NamedTuple):
    """The dice of record `n`, computed from a seed or a fair encounter's secret."""

    key: str
    salts: Sequence[str]
    n: int
    source: Source

    def throw(self, name: RollName, dice: Dice) -> Thrown:
        faces = derive_faces(self.key, self.salts, self.n, name, dice)
        return Thrown(dice.result(faces), faces, self.source)


class Inherited(NamedTuple):
    """Dice kept from an earlier judging of the same move.

    A smaller pool keeps its first faces, and a bare result is kept while the dice could give it.
    No die is ever made up: a roll that cannot be kept comes from `otherwise`.
    """

    earlier: Mapping[RollName, Thrown]
    otherwise: Roller | None = None

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        if kept := self.earlier.get(name):
            if kept.faces is None:
                if kept.result in dice.results:
                    return Thrown(kept.result, None, "inherited")
            elif len(kept.faces) >= dice.size:
                faces = kept.faces[: dice.size]
                if all(1 <= face <= dice.sides for face in faces):
                    return Thrown(dice.result(faces), faces, "inherited")
        return self.otherwise.throw(name, dice) if self.otherwise else None
