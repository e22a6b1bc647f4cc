"""Exact odds of a move, taken from the code that judges it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct, json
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
from grapple_fsm.review.odds.branches import Branch, End, branches
from grapple_fsm.review.odds.chances import PoolTooLarge
from grapple_fsm.review.unstruck import judged_in


class DefenceOdds(Struct, frozen=True):
    """`success` is that the attack lands against this defence."""

    move: dict[str, Any]
    text: str
    success: float
    exact: str
    gives_ground: bool
    best: bool
    overall: float
    overall_exact: str


class Odds(Struct, frozen=True):
    """`success` is the chance of what `question` says, and `exact` the same as a fraction.

    `overall` is the chance of `overall_question`, which also counts the rolls that follow a hit.
    `tie` is the chance of a contest that nobody wins. `n` is the number of a past move.
    """

    text: str
    question: str
    success: float
    exact: str
    tie: float
    defences: list[DefenceOdds]
    overall: float
    overall_exact: str
    overall_question: str
    n: int | None = None


class _Defence(NamedTuple):
    lands: Fraction
    overall: Fraction
    move: Move
    text: str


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
    trial = next((way.trial for way in ways if way.trial), None)
    success, overall = _share(ways, "won" if trial else "unrolled"), _through(ways)
    defences: list[DefenceOdds] = []
    if move.defends:
        question = "the attack does not land"
        success, overall = 1 - _lands(ways), 1 - overall
    elif any(way.defended for way in ways):
        question = "the attack lands against the best defence"
        success, overall, defences = _against_defences(rules, ways)
    elif trial is None:
        question = NO_ROLL if overall == 1 else f"{move.by} is able to act"
    elif len(trial.rolls) > 1:
        question = f"{move.by} wins the contest"
    else:
        roll = trial.rolls[0]
        verb = "succeeds" if roll.fighter == move.by else "fails"
        question = f"{roll.fighter}.{roll.purpose} {verb}"
    if overall == success:
        in_all = question
    elif move.defends:
        in_all = "the attack does not land, or fails in what is rolled next"
    else:
        in_all = f"the attack lands and {ways[0].goal}"
    tie = float(_share(ways, "tied"))
    return Odds(ways[0].text, question, *_both(success), tie, defences, *_both(overall), in_all)


def best_defence(rules: AnyRules, fight: AnyFight) -> Move | None:
    """The one that an attack's odds are counted against, unless its pools are too large."""
    try:
        in_place = list(_defences(rules, fight, in_place=True))
    except PoolTooLarge:
        return None
    return min(in_place, key=lambda each: each[:2]).move if in_place else None


def _both(chance: Fraction) -> tuple[float, str]:
    return float(chance), str(chance)


def _certain(text: str) -> Odds:
    return Odds(text, NO_ROLL, 1.0, "1", 0.0, [], 1.0, "1", NO_ROLL)


def _share(ways: Sequence[Branch], *ends: End) -> Fraction:
    return sum((way.probability for way in ways if way.end in ends), Fraction(0))


def _through(ways: Sequence[Branch]) -> Fraction:
    return sum((way.probability for way in ways if way.through), Fraction(0))


def _lands(defence: Sequence[Branch]) -> Fraction:
    return 1 - _share(defence, "won", "tied")


def _against_defences(
    rules: AnyRules, ways: Sequence[Branch]
) -> tuple[Fraction, Fraction, list[DefenceOdds]]:
    """The chance of landing against the best defence, the overall chance, and each defence's."""
    undefended = [way for way in ways if not way.defended]
    lands, overall = unstoppable = _share(undefended, "won"), _through(undefended)
    totals: dict[bytes, _Defence] = {}
    for way in ways:
        if way.defended is None:
            continue
        options, reached = list(_defences(rules, way.defended)), way.probability
        in_place = [each[:2] for each in options if not each.move.gives_ground]
        least = min(in_place, default=(1, 1))
        lands, overall = lands + reached * least[0], overall + reached * least[1]
        for each in options:
            so_far = totals.get(key := json.encode(each.move), unstoppable)
            totals[key] = each._replace(
                lands=so_far[0] + reached * each.lands, overall=so_far[1] + reached * each.overall
            )
    listed = sorted(totals.values(), key=lambda each: each[:2])
    best = next((each for each in listed if not each.move.gives_ground), None)
    return lands, overall, [_shown(each, each is best) for each in listed]


def _defences(rules: AnyRules, fight: AnyFight, in_place: bool = False) -> Iterator[_Defence]:
    assert fight.turn is not None
    for kind in rules.moves.values():
        for move in kind.offers(fight, fight.turn) if kind.defends else ():
            if in_place and move.gives_ground:
                continue
            with suppress(Refused):
                judging.check(rules, fight, move)
                ways = list(branches(rules, fight, move))
                yield _Defence(_lands(ways), _through(ways), move, ways[0].text)


def _shown(defence: _Defence, best: bool) -> DefenceOdds:
    lands, overall, move, text = defence
    return DefenceOdds(sparse(move), text, *_both(lands), move.gives_ground, best, *_both(overall))
