"""How far each roll was from giving another result, found by judging with other values."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from grapple_fsm.engine.dice.rollers import Given, Roller
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.review.attempts import Watching, attempt
from grapple_fsm.review.outcome import apart, outcome


class Closeness(Struct, frozen=True):
    """`flips_at` is the nearest result of this roll alone that changes the outcome, if any does.

    A roll that could flip the move both upwards and downwards is listed twice, nearest first.
    """

    roll: str
    result: int
    flips_at: int | None
    distance: int | None
    text: str


def closeness(rules: AnyRules, fight: AnyFight, move: Move, roller: Roller) -> list[Closeness]:
    watching = Watching(roller)
    judged = attempt(rules, fight, move, watching)
    as_rolled = outcome(fight, judged)

    def nearest(roll: str, result: int, values: Iterable[int]) -> Iterator[Closeness]:
        for value in values:
            other = outcome(fight, attempt(rules, fight, move, Given({roll: value}, roller)))
            if other != as_rolled:
                distance = abs(value - result)
                away = f"{distance} {'higher' if value > result else 'lower'}"
                text = f"{roll} was {result}. At {value} ({away}), {apart(other, as_rolled)}."
                yield Closeness(roll, result, value, distance, text)
                return

    found = []
    for roll, result in ((str(each.name), each.result) for each in judged.rolls):
        dice = watching.asked[roll]
        lower, higher = range(dice.results.start, result), range(result + 1, dice.results.stop)
        flips = [*nearest(roll, result, reversed(lower)), *nearest(roll, result, higher)]
        never = f"{roll} was {result}. No other value of it alone changes the result."
        found += sorted(flips, key=lambda flip: flip.distance or 0) or [
            Closeness(roll, result, None, None, never)
        ]
    return found
