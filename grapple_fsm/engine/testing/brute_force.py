"""A move's odds the slow way: judge it with every result of every roll."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.events import Decided
from grapple_fsm.engine.judging import Resolution
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import SUCCESSES


class TooManyWays(Exception):
    """The dice can fall in more ways than there is time to judge."""


class _Unrolled(Exception):
    pass


class _Chosen(dict[RollName, int]):
    def throw(self, name: RollName, dice: Dice) -> Thrown:
        if name not in self:
            raise _Unrolled(name, dice)
        return Thrown(self[name], None, "given")


def every_way(
    rules: AnyRules, fight: AnyFight, move: Move, most: int = 10**6
) -> Iterator[tuple[Fraction, Resolution]]:
    """Each way that the dice can fall, with its chance."""
    waiting, ways = [(Fraction(1), _Chosen())], 1
    while waiting:
        chance, chosen = waiting.pop()
        try:
            yield chance, judging.judge(rules, fight, move, chosen)
        except _Unrolled as unrolled:
            name, dice = unrolled.args
            if (ways := ways + len(_shares(dice))) > most:
                raise TooManyWays from None
            waiting += [
                (chance * share, _Chosen({**chosen, name: result}))
                for result, share in _shares(dice).items()
            ]


def overall(
    rules: AnyRules,
    fight: AnyFight,
    move: Move,
    most: int,
    past_defence: Callable[[AnyFight], Fraction],
) -> Fraction:
    """The chance that no roll stops the move, or for a defence that some roll stops the attack."""
    total = Fraction(0)
    for chance, (events, after) in every_way(rules, fight, move, most):
        if all(_goes_on(move, event) for event in events if isinstance(event, Decided)):
            awaits_defence = after.owed == "defend" and fight.owed != "defend"
            total += chance * past_defence(after) if awaits_defence else chance
    return 1 - total if move.defends else total


def _goes_on(move: Move, decided: Decided) -> bool:
    won = decided.verdict in SUCCESSES
    if decided.role != "main":
        return won or decided.role == "aftermath"
    for_the_attacker = (decided.fighter == move.by) != move.defends
    return decided.verdict != "tie" and won == for_the_attacker


@cache
def _shares(dice: Dice) -> dict[int, Fraction]:
    ways = Counter([0])
    for _ in range(dice.size):
        ways, before = Counter(), ways
        for total, count in before.items():
            for worth in dice.worth:
                ways[total + worth] += count
    return {total: Fraction(count, dice.sides**dice.size) for total, count in ways.items()}
