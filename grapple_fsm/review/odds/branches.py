"""Resolving a move once for each way that its deciding rolls can go, with no dice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Lowest
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Decision, Roll, Trial
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.odds.chances import Chance, chances, results

# How the first main trial ends for the mover. `stopped` is a failed gate; `unrolled` reached none.
End = Literal["won", "tied", "lost", "stopped", "unrolled"]


class Branch(NamedTuple):
    """One way for a move to go. `defended` is the state in which a defence is then owed.

    It is `through` if no main trial, the later ones included, went against the attacker or mover.
    """

    probability: Fraction
    end: End
    through: bool
    trial: Trial | None
    defended: AnyFight | None
    text: str = ""
    goal: str = ""


class _Ended(Exception):
    """Nothing that follows bears on the odds."""


class _Branching(Scene[Any]):
    """Follows `path`, and then the first choice at each trial. It adds the others to `untried`.

    Damage and aftermaths rarely bear on a later trial, so they take their highest result, and
    become choices only once such a trial is reached.
    """

    def __init__(self, rules: AnyRules, fight: AnyFight, move: Move, path: list[Chance]) -> None:
        super().__init__(fight, move, Lowest(), rules.machine)
        self.path = path
        self.untried: list[list[Chance]] = []
        self.ended: list[Branch] = []
        self.branch = Branch(Fraction(1), "unrolled", True, None, None)
        self.goal = ""
        self._taken = 0
        self._has_hit = False
        # Where the first guess was made, and how to list what else could have come up.
        self._guess: tuple[int, Callable[[], Iterable[Chance]]] | None = None

    def declare(self, move: Move, instead: str | None = None, rule: str | None = None) -> None:
        super().declare(move, instead, rule)
        if not instead:
            self.goal = move.goal(self.fight)  # Only here is its target filled in.

    def hit(self) -> None:
        self._has_hit = True

    def roll(self, roll: Roll) -> int:
        highest = Decision("success", roll.dice.results[-1])
        return self._guessed(highest, lambda: results(roll)).margin

    def decide(self, trial: Trial) -> Decision:
        if trial.role == "aftermath" and (self.branch.trial or self._has_hit):
            most = tuple(roll.dice.results[-1] for roll in trial.rolls)
            highest = trial.judge(*most)._replace(results=most)
            return self._guessed(highest, lambda: chances(trial))
        if self._guess:
            self.untried += [[*self.path[: self._guess[0]], each] for each in self._guess[1]()]
            raise _Ended
        if self._taken == len(self.path):
            self._choose(trial)
        chance = self._take()
        self.branch = self._after(trial, chance)
        return chance.decision

    def _guessed(self, guess: Decision, all_chances: Callable[[], Iterable[Chance]]) -> Decision:
        if self._taken == len(self.path):
            self._guess = self._guess or (self._taken, all_chances)
            return guess
        chance = self._take()
        self.branch = self.branch._replace(probability=self.branch.probability * chance.probability)
        return chance.decision

    def _take(self) -> Chance:
        self._taken += 1
        return self.path[self._taken - 1]

    def _choose(self, trial: Trial) -> None:
        onward = []
        for chance in chances(trial):
            if (branch := self._after(trial, chance)).through:
                onward.append(chance)
            else:
                self.ended.append(branch)
        if not onward:
            raise _Ended
        self.untried += [[*self.path, chance] for chance in onward[1:]]
        self.path.append(onward[0])

    def _after(self, trial: Trial, chance: Chance) -> Branch:
        probability, end, _, first, *_ = self.branch
        decision, through = chance.decision, True
        if trial.role == "gate" and not decision.won:
            end, through = "stopped", False
        elif trial.role == "main":
            won = decision.won == (trial.rolls[0].fighter == self.move.by)
            this: End = "tied" if decision.verdict == "tie" else "won" if won else "lost"
            through = this == ("lost" if self.move.defends else "won")
            if not (first or self._has_hit):
                end, first = this, trial
        return Branch(probability * chance.probability, end, through, first, None)


def branches(rules: AnyRules, fight: AnyFight, move: Move) -> Iterator[Branch]:
    """The ways that a checked move can go. Their probabilities add up to 1."""
    paths: list[list[Chance]] = [[]]
    while paths:
        scene = _Branching(rules, fight, move, paths.pop())
        with suppress(_Ended):
            judging.resolve(rules, scene, move)
            awaits_defence = scene.fight.owed == "defend" and fight.owed != "defend"
            scene.ended.append(
                scene.branch._replace(defended=scene.fight if awaits_defence else None)
            )
        text = declared_text(move, scene.events)
        yield from (branch._replace(text=text, goal=scene.goal) for branch in scene.ended)
        paths += scene.untried
