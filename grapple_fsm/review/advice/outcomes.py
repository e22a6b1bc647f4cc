"""The few typical ways that a move can go, with no dice thrown."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Any, TypeVar

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Dice
from grapple_fsm.engine.dice.rollers import Lowest
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Decision, Roll, Trial, Verdict
from grapple_fsm.review.odds.chances import MAX_POOL, ways_of

T = TypeVar("T")
# Each thing with its chance.
Spread = Sequence[tuple[T, float]]

# A way that is rarer than this is not followed, unless it is the likeliest of its kind.
_RARE = 0.025
_NEGLIGIBLE = 1e-4


class _Forking(Scene[Any]):
    """Follows `path`, and then the likeliest result of each roll. It adds the others to `forks`."""

    def __init__(self, rules: AnyRules, fight: AnyFight, move: Move, path: list[Any], p: float):
        super().__init__(fight, move, Lowest(), rules.machine)
        self.chance = p
        self.forks: list[tuple[list[Any], float]] = []
        self._path = path
        self._taken = 0

    def declare(self, move: Move, instead: str | None = None, rule: str | None = None) -> None:
        """Nobody reads the ruling."""

    def roll(self, roll: Roll) -> int:
        return self._one_of(_low_and_high(roll.dice))

    def decide(self, trial: Trial) -> Decision:
        dice = tuple([roll.dice for roll in trial.rolls])
        return self._one_of(_decisions(trial.judge, dice, trial.exchanges))

    def _one_of(self, spread: Spread[T]) -> T:
        if self._taken == len(self._path):
            (first, p), *others = spread
            others = [(each, q) for each, q in others if q * self.chance >= _RARE]
            scale = self.chance / (p + sum([q for _, q in others]))
            self.forks += [([*self._path, each], q * scale) for each, q in others]
            self._path.append(first)
            self.chance = p * scale
        self._taken += 1
        taken: T = self._path[self._taken - 1]
        return taken


def outcomes(rules: AnyRules, fight: AnyFight, move: Move) -> Iterator[tuple[AnyFight, float]]:
    """The states that a checked move leads to. Their chances add up to 1."""
    forks: list[tuple[list[Any], float]] = [([], 1.0)]
    while forks:
        scene = _Forking(rules, fight, move, *forks.pop())
        judging.resolve(rules, scene, move)
        forks += scene.forks
        yield scene.fight, scene.chance


@lru_cache(maxsize=4096)
def _decisions(
    judge: Callable[..., Decision], dice: tuple[Dice, ...], exchanges: int
) -> Spread[Decision]:
    """Each verdict as the throw with its median margin gives it, likeliest first."""
    throws: dict[Verdict, dict[Decision, float]] = {}
    for throw in product(*map(_results, dice)):
        results, chances = zip(*throw, strict=True)
        decision = judge(*results)._replace(results=results)
        throws.setdefault(decision.verdict, {})[decision] = prod(chances)
    tie = sum(throws.get("tie", {}).values())
    tries = sum(tie**earlier for earlier in range(exchanges))
    spread = [
        (
            _quantile(sorted(seen.items()), 0.5),
            tie**exchanges if verdict == "tie" else sum(seen.values()) * tries,
        )
        for verdict, seen in throws.items()
    ]
    return sorted(spread, key=lambda each: -each[1])


@lru_cache(maxsize=256)
def _low_and_high(dice: Dice) -> Spread[int]:
    low, high = (_quantile(_results(dice), share) for share in (0.25, 0.75))
    return [(low, 1.0)] if low == high else [(low, 0.5), (high, 0.5)]


@lru_cache(maxsize=256)
def _results(dice: Dice) -> Spread[int]:
    if dice.size > MAX_POOL:
        return [(dice.size * sum(dice.worth) // dice.sides, 1.0)]
    total = dice.sides**dice.size
    return [(result, n / total) for result, n in ways_of(dice) if n / total >= _NEGLIGIBLE]


def _quantile(spread: Spread[T], share: float) -> T:
    running = list(accumulate(chance for _, chance in spread))
    return spread[bisect(running, share * running[-1])][0]
