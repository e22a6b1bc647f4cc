"""Playing a fight out in memory, with dice of its own."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b, shake_128
from struct import unpack
from typing import Any, NamedTuple

from msgspec import msgpack

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.opening import opening_events
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight, AnySetup, Setup
from grapple_fsm.review.advice.tactics import Choices, Tactics
from grapple_fsm.review.simulation.condition import Condition
from grapple_fsm.review.simulation.plans import Plan, Preference, planned

MAX_MOVES = 1_000
_MOST_REMEMBERED = 50_000


class RunDice:
    """A fighter's third `contest` of a run is the same under any reading, whatever came between."""

    def __init__(self, seed: str, run: int) -> None:
        self._prefix = f"{seed!a} {run} "
        self._made: dict[tuple[str, str], int] = {}

    def throw(self, name: RollName, dice: Dice) -> Thrown:
        key, sides = name[:2], dice.sides
        nth = self._made[key] = self._made.get(key, 0) + 1
        words = shake_128(f"{self._prefix}{key!a}{nth}".encode()).digest(8 * dice.size)
        faces = tuple([word % sides + 1 for word in unpack(f">{dice.size}Q", words)])
        return Thrown(dice.result(faces), faces, "seeded")


class _Unrecorded(Scene[Any]):
    """All that is kept of the ruling is when the move was made."""

    time = 0

    def declare(self, move: Move, instead: str | None = None, rule: str | None = None) -> None:
        self.time = self.fight.time


class Question(NamedTuple):
    """There is one of `starts` for each reading. A setup is opened anew, with each run's dice."""

    rules: AnyRules
    starts: Sequence[AnyFight | AnySetup]
    until: Condition
    within: int | None
    plans: Mapping[str, Plan]
    seed: str


class Tally(NamedTuple):
    """Some runs under one reading.

    `met` has each run that met the condition, with the time that it took, counted from 1. `made`
    counts the moves of each fighter by the step of their plan, or by None.
    """

    met: dict[int, int]
    unfinished: set[int]
    made: Counter[tuple[str, str | None]]
    learnt: Choices

    @classmethod
    def empty(cls) -> "Tally":
        return cls({}, set(), Counter(), {})

    def add(self, other: "Tally") -> None:
        self.met.update(other.met)
        self.unfinished.update(other.unfinished)
        self.made.update(other.made)
        self.learnt.update(other.learnt)


class Runner:
    """`seen` is told of each move, and the state that it is made in."""

    def __init__(
        self, question: Question, seen: Callable[[AnyFight, Move], object] | None = None
    ) -> None:
        self.question = question
        self._seen = seen
        # A plan's move follows from the state alone, so remembering it changes no result.
        self._planned: dict[bytes, tuple[Move, Preference | None] | None] = {}

    def play(self, runs: range, known: Sequence[Choices]) -> list[Tally]:
        """The same arguments give the same tallies, one for each reading, in any process."""
        tallies = []
        for start, choices in zip(self.question.starts, known, strict=True):
            tactics = Tactics(self.question.rules, choices)
            tallies.append(Tally.empty()._replace(learnt=tactics.learnt))
            for run in runs:
                self._run(start, run, tactics, tallies[-1])
        return tallies

    def _run(self, start: AnyFight | AnySetup, run: int, tactics: Tactics, tally: Tally) -> None:
        rules, _, until, within, _, seed = self.question
        dice = RunDice(seed, run)
        fight: AnyFight = (
            judging.fold(None, opening_events(rules, start, Given(start.rolls, dice)))
            if isinstance(start, Setup)
            else start
        )
        # With free turns, it is the first move that says what the time is.
        began, taken, moves = None, 1, 0
        while not until.holds(fight):
            if fight.turn is None or (within is None and fight.winner):
                return
            if within and began is not None and fight.time - began >= within:
                return
            if moves == MAX_MOVES:
                tally.unfinished.add(run)
                return
            move, step = self._from_plan(fight) or (tactics.choice(fight), None)
            if move is None:
                return
            scene = _Unrecorded(fight, move, dice, rules.machine)
            judging.resolve(rules, scene, move)
            began = scene.time if began is None else began
            taken, moves = scene.time - began + 1, moves + 1
            if within and taken > within:
                return
            tally.made[move.by, step.text if step else None] += 1
            if self._seen:
                self._seen(fight, move)
            fight = scene.fight
        tally.met[run] = taken

    def _from_plan(self, fight: AnyFight) -> tuple[Move, Preference | None] | None:
        if (plan := self.question.plans.get(fight.turn or "")) is None:
            return None
        if (key := blake2b(msgpack.encode(fight), digest_size=16).digest()) not in self._planned:
            if len(self._planned) == _MOST_REMEMBERED:
                self._planned.clear()
            self._planned[key] = planned(self.question.rules, fight, plan)
        return self._planned[key]
