"""One ruling in full: where each modifier came from, and what the move changed."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from grapple_fsm.engine.events import Event, Reckoned, Rolled
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.score import Term, itemised
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.explain.causes import OPENING, Origin, Trail, follow, score_behind, value_of
from grapple_fsm.review.ruling import Ruling, opening_ruling, ruling
from grapple_fsm.review.unstruck import judged_in
from grapple_fsm.review.values import Change, changes

_THIS_MOVE = "this very move"


class Reason(Struct, frozen=True):
    """One term of a roll, or of a number that was worked out. `of` names that roll or number.

    `origins` are the moves that set the value behind the term, oldest first, and `source` says so
    in words. Both are empty for a term that comes from the rules or the move alone, and for a
    score that is as it was at the opening.
    """

    of: str
    text: str
    value: int
    label: str
    rule: str
    origins: list[Origin]
    source: str
    # The game's number that it comes from, and the move that set it if the table changed it.
    id: str | None
    changed_by: Origin | None

    def __str__(self) -> str:
        return f"{self.text}: {self.source}" if self.source else self.text


class Explanation(Struct, frozen=True, dict=True):
    """`before` is the state that the move was judged in, which an overruling first went back to."""

    encounter: str
    n: int
    ruling: Ruling
    reasons: list[Reason]
    changes: list[Change]
    before: dict[str, Any]
    after: dict[str, Any]
    # The correction that struck the move, if it no longer stands.
    struck_by: int | None


class _Traced(NamedTuple):
    of: str
    text: str
    term: Term
    trail: Trail | None
    # Of its number, if the table changed that.
    number: Trail | None


def explain(history: History, n: int) -> Explanation:
    """Number 0 is the opening."""
    history.check_number(n)
    rules, struck = history.rules, history.struck()
    if n == 0:
        after = history.start
        before, events = after.fight, history.opening.events
        shown = opening_ruling(rules, history.opening, after.head)
    else:
        previous, (_, record, after) = history.step(n)
        before, events = judged_in(previous, record).fight, record.events
        shown = ruling(rules, record, after.head, struck)
    return Explanation(
        encounter=history.id,
        n=n,
        ruling=shown,
        reasons=_reasons(history, before, events, after),
        changes=changes(rules, before, after.fight),
        before=rules.view(before),
        after=rules.view(after.fight),
        struck_by=struck.by(n) if shown.struck else None,
    )


def _reasons(
    history: History, before: AnyFight, events: Sequence[Event], after: AnyMoment
) -> list[Reason]:
    traced = list(_terms(history.start.fight, before, events))
    trails = [trail for each in traced for trail in (each.trail, each.number) if trail]
    if after.n:
        for trail in trails:
            trail.step_back(before, Origin(after.n, _THIS_MOVE))
    follow(history, after, trails)
    return [
        Reason(
            of,
            text,
            term.value,
            term.label,
            term.rule,
            trail.origins if trail else [],
            "; ".join(_sources(term, trail, number, after.n)),
            term.id,
            number.origins[-1] if number else None,
        )
        for of, text, term, trail, number in traced
    ]


def _terms(opening: AnyFight, fight: AnyFight, events: Sequence[Event]) -> Iterator[_Traced]:
    so_far = [fight]
    for event in events:
        so_far.append(event.evolve(so_far[-1]))
        if isinstance(event, Rolled):
            of, terms = str(event.name), (*event.terms, *event.external)
        elif isinstance(event, Reckoned):
            of, terms = f"{event.fighter}'s {event.what}", event.terms
        else:
            continue
        for index, term in enumerate(terms):
            is_base = index == 0 and event.terms
            text = itemised((term,)) if is_base else str(term)
            number = Trail((term.id,), so_far, is_score=True) if term.id and term.changed else None
            yield _Traced(of, text, term, _trail(opening, so_far, event.fighter, term), number)


def _trail(opening: AnyFight, so_far: list[AnyFight], fighter: str, term: Term) -> Trail | None:
    if term.cause:
        return Trail(term.cause, so_far)
    score = None if term.rule == GM else score_behind(so_far[-1], fighter, term.label)
    if score and value_of(so_far[-1], score) != value_of(opening, score):
        return Trail(score, so_far[-1:], is_score=True)
    return None


def _sources(term: Term, trail: Trail | None, number: Trail | None, n: int) -> Iterator[str]:
    if trail:
        yield _source(trail, n)
    if number:
        yield f"the table's {term.id}: {_source(number, n)}"


def _source(trail: Trail, n: int) -> str:
    parts = [
        origin.text if origin.n in (OPENING.n, n) else f"move {origin.n}, {origin.text}"
        for origin in trail.origins
    ]
    return "; ".join(["earlier moves", *parts] if trail.cut_short else parts)
