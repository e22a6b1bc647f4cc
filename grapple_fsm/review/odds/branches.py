"""Resolving a move once for each way that its trials can go, with no dice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Decision, Roll, Trial
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.odds.chances import Chance, chances

DEFEND = "defend"

# How a branch ends for the mover. `stopped` is a failed gate; `unrolled` reached no main trial.
End = Literal["won", "tied", "lost", "stopped", "unrolled"]


class Branch(NamedTuple):
    """One way for a move to go. `defended` is the state in which a defence is then owed."""

    probability: Fraction
    end: End
    trial: Trial | None
    defended: AnyFight | None
    text: str


class _Settled(Exception):
    """Nothing that follows bears on whether the move succeeds."""


class _Exhausted(Exception):
    """Every verdict of a trial ended the move's chances at once, so there is none to follow."""


class _Branching(Scene[Any]):
    """Follows `path`, then the first choice at each trial, and lists the others in `untried`."""

    def __init__(self, rules: AnyRules, fight: AnyFight, move: Move, path: list[Chance]) -> None:
        super().__init__(fight, move, Given({}), rules.machine)
        self.path = path
        self.taken = 0
        self.untried: list[list[Chance]] = []
        self.main: Trial | None = None
        self.end: End = "unrolled"
        # The ends that need no more resolving, and their share of all outcomes.
        self.ends: list[tuple[End, Fraction]] = []

    @property
    def probability(self) -> Fraction:
        reached = Fraction(1)
        for chance in self.path[: self.taken]:
            reached *= chance.probability
        return reached

    def roll(self, roll: Roll) -> int:
        raise _Settled

    def decide(self, trial: Trial) -> Decision:
        if self.main:
            raise _Settled
        if trial.role == "main":
            self.main = trial
        if self.taken == len(self.path):
            self._branch(trial)
        outcome = self.path[self.taken].outcome
        self.taken += 1
        self.end = self._end(trial, outcome)
        return outcome

    def _branch(self, trial: Trial) -> None:
        onward = []
        for chance in chances(trial):
            end = self._end(trial, chance.outcome)
            # Only an attack that hits can still be undone, by a defence.
            if end == "unrolled" or (end == "won" and self.move.do != DEFEND):
                onward.append(chance)
            else:
                self.ends.append((end, self.probability * chance.probability))
        if not onward:
            raise _Exhausted
        self.untried += [[*self.path, chance] for chance in onward[1:]]
        self.path.append(onward[0])

    def _end(self, trial: Trial, outcome: Decision) -> End:
        if trial.role != "main":
            return "stopped" if trial.role == "gate" and not outcome.won else "unrolled"
        if outcome.verdict == "tie":
            return "tied"
        return "won" if outcome.won == (trial.rolls[0].fighter == self.move.by) else "lost"


def branches(rules: AnyRules, fight: AnyFight, move: Move) -> Iterator[Branch]:
    """The ways that a checked move can go. Their probabilities add up to 1."""
    paths: list[list[Chance]] = [[]]
    while paths:
        scene = _Branching(rules, fight, move, paths.pop())
        defended, dead_end = None, False
        try:
            judging.resolve(rules, scene, move)
            if scene.fight.owed == DEFEND and fight.owed != DEFEND:
                defended = scene.fight
        except _Settled:
            pass
        except _Exhausted:
            dead_end = True
        text = declared_text(move, scene.events)
        if not dead_end:
            yield Branch(scene.probability, scene.end, scene.main, defended, text)
        for end, probability in scene.ends:
            yield Branch(probability, end, scene.main, None, text)
        paths += scene.untried
