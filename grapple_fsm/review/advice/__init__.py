"""A fighter's moves, ranked by where they lead. It is given a state alone, so it sees no dice."""

from contextlib import suppress
from typing import Any

from msgspec import Struct, msgpack

from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.history import History
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.advice.outcomes import Spread
from grapple_fsm.review.advice.prospects import prospects
from grapple_fsm.review.advice.tactics import (
    TRIFLE,
    Tactics,
    earned,
    ends_turn,
    is_free,
)
from grapple_fsm.review.attempts import attempt
from grapple_fsm.review.odds.legal import mover_named

TURNS_AHEAD = 3
# The outcomes resolved, times the fighters in each. A count, so that every machine agrees.
MAX_WORK = 12_000
_MOST_MOVES_AHEAD = 8
# The weight of all later turns, against that of the turn just ended. Sooner is better.
_LATER = 0.6


class AdvisedMove(Struct, frozen=True):
    """`move` is ready to send. `score` gives the prospects after it: 1 is won, and 0 lost."""

    move: dict[str, Any]
    text: str
    score: float


class Advice(Struct, frozen=True):
    """The moves of `fighter` after move `n`, best first, and their `prospects` as things are.

    It looked `turns` ahead, and is `cut_short` if the limit on its search made that fewer.
    """

    n: int
    fighter: str | None
    owed: str | None
    prospects: float | None
    moves: list[AdvisedMove]
    turns: int
    cut_short: bool


class _OutOfWork(Exception):
    """The search has reached its limit."""


class _Search:
    """After the move in question, everyone plays by `Tactics`."""

    def __init__(self, rules: AnyRules, fight: AnyFight, name: str) -> None:
        self.tactics = Tactics(rules)
        self._name = name
        self._most_work = MAX_WORK // len(fight.fighters)
        self._next: dict[bytes, Spread[AnyFight]] = {}

    def score(self, fight: AnyFight, spread: Spread[AnyFight], turns: int, moves: int) -> float:
        total = 0.0
        for after, p in spread:
            ended = ends_turn(fight, after)
            now = later = prospects(self.tactics.rules, after, self._name)
            if turns > ended and moves and (onward := self._onward(after)):
                later = self.score(after, onward, turns - ended, moves - 1)
            total += p * (now + _LATER * (later - now) if ended else later)
        return total

    def _onward(self, fight: AnyFight) -> Spread[AnyFight]:
        if (key := msgpack.encode(fight)) not in self._next:
            if self.tactics.work > self._most_work:
                raise _OutOfWork
            move = self.tactics.choice(fight) if fight.turn and not fight.winner else None
            self._next[key] = self.tactics.outcomes(fight, move) if move else ()
        return self._next[key]


def advice_now(history: History, fighter: str | None = None) -> Advice:
    """In a closed encounter, nobody may do anything."""
    rules, now = history.rules, history.latest
    fight, name = now.fight, mover_named(now.fight, fighter)
    if name is None or now.ledger.closed:
        return Advice(now.n, None, None, None, [], 0, False)
    scored, turns = ranked(rules, fight, name)
    moves = [
        AdvisedMove(sparse(move), _text(rules, fight, move), round(score, 4))
        for move, score in scored
    ]
    owed = fight.owed if name == fight.turn else None
    as_it_is = round(prospects(rules, fight, name), 4)
    return Advice(now.n, name, owed, as_it_is, moves, turns, turns < TURNS_AHEAD)


def ranked(rules: AnyRules, fight: AnyFight, name: str) -> tuple[list[tuple[Move, float]], int]:
    """Each legal move with its score, best first, and the turns that all were followed for."""
    search = _Search(rules, fight, name)
    moves = [move for move in earned(rules, fight, name) if is_legal(rules, fight, move)]
    spreads = [search.tactics.outcomes(fight, move) for move in moves]
    scores, reached = [search.score(fight, spread, 0, 0) for spread in spreads], 0
    with suppress(_OutOfWork):
        for turns in range(1, TURNS_AHEAD + 1):
            scores = [search.score(fight, each, turns, _MOST_MOVES_AHEAD) for each in spreads]
            reached = turns
    # What costs no turn and gains nothing is never first, or a host might repeat it for ever.
    idle = [
        is_free(fight, each) and search.tactics.gain(fight, name, each) <= TRIFLE
        for each in spreads
    ]
    best = max((score for score, skip in zip(scores, idle, strict=True) if not skip), default=1)
    scored = [
        (move, max(0, min(score, best) - TRIFLE) if is_idle else score, is_idle)
        for move, score, is_idle in zip(moves, scores, idle, strict=True)
    ]
    scored.sort(key=lambda each: (-round(each[1], 9), each[2], not each[0].passes))
    return [(move, score) for move, score, _ in scored], reached


def _text(rules: AnyRules, fight: AnyFight, move: Move) -> str:
    return declared_text(move, attempt(rules, fight, move, Given({})).events)
