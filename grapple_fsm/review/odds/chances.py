"""How likely each verdict of a trial is, counted exactly with the trial's own judge."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from grapple_fsm.engine.dice.named import Dice
from grapple_fsm.engine.trial import Decision, Roll, Trial
from grapple_fsm.errors import BadInput

MAX_POOL = 200


class PoolTooLarge(BadInput):
    """A roll has too many dice for its odds to be counted quickly."""


class Chance(NamedTuple):
    """One way for a trial to go. `decision` is a real one of that way, to go on resolving with."""

    decision: Decision
    probability: Fraction


def chances(trial: Trial) -> tuple[Chance, ...]:
    """The verdicts that can happen, once every tie that may be has been rolled again."""
    dice = tuple(map(_countable, trial.rolls))
    return _counted(trial.judge, dice, trial.exchanges, trial.by_margin)


def results(roll: Roll) -> list[Chance]:
    """Each result of a plain roll, as a margin."""
    total = _countable(roll).sides ** roll.dice.size
    return [Chance(Decision("success", each), Fraction(n, total)) for each, n in ways_of(roll.dice)]


def _countable(roll: Roll) -> Dice:
    if roll.dice.size > MAX_POOL:
        limit = f"Odds are counted for up to {MAX_POOL} dice in a roll."
        raise PoolTooLarge(f"{roll.fighter}.{roll.purpose} is {roll.dice}. {limit}")
    return roll.dice


@lru_cache(maxsize=4096)
def _counted(
    judge: Callable[..., Decision], dice: tuple[Dice, ...], exchanges: int, by_margin: bool
) -> tuple[Chance, ...]:
    ways: dict[object, int] = {}
    examples: dict[object, Decision] = {}
    for throw in product(*map(ways_of, dice)):
        rolled, counts = zip(*throw, strict=True)
        verdict, margin, _ = judge(*rolled)
        way = (verdict, margin) if by_margin and verdict != "tie" else verdict
        if way not in ways:
            ways[way], examples[way] = 0, Decision(verdict, margin, rolled)
        ways[way] += prod(counts)
    total = sum(ways.values())
    tie = Fraction(ways.get("tie", 0), total)
    # Any verdict may come after some ties. A tie stands only if every exchange was one.
    tries = sum(tie**earlier for earlier in range(exchanges))
    return tuple(
        Chance(examples[way], tie**exchanges if way == "tie" else Fraction(count, total) * tries)
        for way, count in ways.items()
    )


@lru_cache(maxsize=256)
def ways_of(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each result of the dice, and in how many ways they give it."""
    from icepool import Die  # type: ignore[import-untyped]

    return tuple((dice.size @ Die(list(dice.worth))).items()) if dice.size else ((0, 1),)
