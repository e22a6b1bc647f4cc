"""Exact odds of a move, taken from the code that judges it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import Refused
from grapple_fsm.files.moves import move_from
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.odds.branches import DEFEND, Branch, End, branches
from grapple_fsm.review.unstruck import judged_in


class DefenceOdds(Struct, frozen=True):
    """`success` is that the attack lands against this defence."""

    move: dict[str, Any]
    text: str
    success: float
    exact: str
    gives_ground: bool
    best: bool


class Odds(Struct, frozen=True):
    """`success` is the chance of what `question` says, and `exact` the same as a fraction.

    `tie` is the chance of a contest that nobody wins. `n` is the number of a past move.
    """

    text: str
    question: str
    success: float
    exact: str
    tie: float
    defences: list[DefenceOdds]
    n: int | None = None


class _Defence(NamedTuple):
    move: Move
    text: str
    lands: Fraction


NO_ROLL = "no roll can stop it"


def odds_at(history: History, n: int) -> Odds:
    """The odds of move `n`, as it stood before its dice."""
    before, (_, record, _) = history.step(n)
    if (move := played(record)) is None:
        return replace(_certain(declared_text(record.move, record.events)), n=n)
    return replace(odds_of(history.rules, judged_in(before, record).fight, move), n=n)


def odds_of_fields(history: History, fields: Mapping[str, Any], n: int | None = None) -> Odds:
    """The odds of a move made now, or in place of move `n`."""
    fight = history.latest.fight
    if n is not None:
        before, step = history.step(n)
        fight = judged_in(before, step.record).fight
    return replace(odds_of(history.rules, fight, move_from(history.rules, fight, fields)), n=n)


def odds_of(rules: AnyRules, fight: AnyFight, move: Move) -> Odds:
    """The odds of a move, whatever rolls and verdicts it carries. Raises `Refused`."""
    if isinstance(move, LOG_MOVES):
        return _certain(declared_text(move, ()))
    judging.check(rules, fight, move)
    return odds_of_checked(rules, fight, move)


def odds_of_checked(rules: AnyRules, fight: AnyFight, move: Move) -> Odds:
    ways = list(branches(rules, fight, move))
    text, tie = ways[0].text, float(_share(ways, "tied"))
    if move.do == DEFEND:
        saved = 1 - _lands(ways)
        return Odds(text, "the attack does not land", float(saved), str(saved), tie, [])
    if any(way.defended for way in ways):
        lands, defences = _against_defences(rules, ways)
        question = "the attack lands against the best defence"
        return Odds(text, question, float(lands), str(lands), tie, defences)
    trial = next((way.trial for way in ways if way.trial), None)
    success = _share(ways, "won" if trial else "unrolled")
    if trial is None:
        question = NO_ROLL if success == 1 else f"{move.by} is able to act"
    elif len(trial.rolls) > 1:
        question = f"{move.by} wins the contest"
    else:
        roll = trial.rolls[0]
        verb = "succeeds" if roll.fighter == move.by else "fails"
        question = f"{roll.fighter}.{roll.purpose} {verb}"
    return Odds(text, question, float(success), str(success), tie, [])


def _certain(text: str) -> Odds:
    return Odds(text, NO_ROLL, 1.0, "1", 0.0, [])


def _share(ways: Sequence[Branch], *ends: End) -> Fraction:
    return sum((way.probability for way in ways if way.end in ends), Fraction(0))


def _lands(defence: Sequence[Branch]) -> Fraction:
    return 1 - _share(defence, "won", "tied")


def _against_defences(
    rules: AnyRules, ways: Sequence[Branch]
) -> tuple[Fraction, list[DefenceOdds]]:
    undefended = _share([way for way in ways if not way.defended], "won")
    against_best = undefended
    totals: list[_Defence] = []
    for way in ways:
        if way.defended is None:
            continue
        options = list(_defences(rules, way.defended))
        in_place = [each.lands for each in options if not each.move.gives_ground]
        against_best += way.probability * min(in_place, default=1)
        for option in options:
            moves = [each.move for each in totals]
            if option.move not in moves:
                totals.append(option._replace(lands=undefended + way.probability * option.lands))
            else:
                index = moves.index(option.move)
                lands = totals[index].lands + way.probability * option.lands
                totals[index] = option._replace(lands=lands)
    totals.sort(key=lambda each: each.lands)
    best = next((each for each in totals if not each.move.gives_ground), None)
    return against_best, [_shown(each, each is best) for each in totals]


def _defences(rules: AnyRules, fight: AnyFight) -> Iterator[_Defence]:
    assert fight.turn is not None
    for move in rules.candidates(fight, fight.turn):
        if move.do != DEFEND:
            continue
        try:
            judging.check(rules, fight, move)
        except Refused:
            continue
        ways = list(branches(rules, fight, move))
        yield _Defence(move, ways[0].text, _lands(ways))


def _shown(defence: _Defence, best: bool) -> DefenceOdds:
    move, text, lands = defence
    return DefenceOdds(sparse(move), text, float(lands), str(lands), move.gives_ground, best)
