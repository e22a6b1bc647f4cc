"""How far each roll was from giving another result, found by judging with other values."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from grapple_fsm.dice.cups import Cup, Given
from grapple_fsm.dice.named import Dice, RollName, Thrown
from grapple_fsm.review.dispute.outcome import apart, outcome
from grapple_fsm.review.trying import attempt
from grapple_fsm.rules.moves import Move
from grapple_fsm.rules.protocol import AnyRules
from grapple_fsm.rules.state import AnyFight


class Closeness(Struct, frozen=True):
    """`flips_at` is the nearest result of this roll alone that changes the outcome, if any does.

    A roll that could flip the move both upwards and downwards is listed twice, nearest first.
    """

    roll: str
    result: int
    flips_at: int | None
    distance: int | None
    text: str


class _Watching:
    """A cup that remembers the dice behind each roll, and what came up."""

    def __init__(self, cup: Cup) -> None:
        self._cup = cup
        self.thrown: dict[str, tuple[Dice, int]] = {}

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        if thrown := self._cup.throw(name, dice):
            self.thrown[str(name)] = (dice, thrown.result)
        return thrown


def closeness(rules: AnyRules, fight: AnyFight, move: Move, cup: Cup) -> list[Closeness]:
    watching = _Watching(cup)
    as_rolled = outcome(fight, attempt(rules, fight, move, watching))

    def nearest(roll: str, result: int, values: Iterable[int]) -> Iterator[Closeness]:
        for value in values:
            other = outcome(fight, attempt(rules, fight, move, Given({roll: value}, cup)))
            if other != as_rolled:
                distance = abs(value - result)
                away = f"{distance} {'higher' if value > result else 'lower'}"
                text = f"{roll} was {result}. At {value} ({away}), {apart(other, as_rolled)}."
                yield Closeness(roll, result, value, distance, text)
                return

    found = []
    for roll, (dice, result) in watching.thrown.items():
        lower, higher = range(dice.results.start, result), range(result + 1, dice.results.stop)
        flips = [*nearest(roll, result, reversed(lower)), *nearest(roll, result, higher)]
        never = f"{roll} was {result}. No other value of it alone changes the result."
        found += sorted(flips, key=lambda flip: flip.distance or 0) or [
            Closeness(roll, result, None, None, never)
        ]
    return found
