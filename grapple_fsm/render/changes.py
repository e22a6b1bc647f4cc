"""How values changed: in one move, over a whole log, or between two moves or encounters."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.render.lines import Lines, Part, heading
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.states import state_lines
from grapple_fsm.review.diff import EncountersDiff, MovesDiff, Parting
from grapple_fsm.review.diff.differences import Difference
from grapple_fsm.review.explain import Explanation, Reason
from grapple_fsm.review.trace import Trace
from grapple_fsm.review.values import Change
from grapple_fsm.review.wording import before_and_after, counted, worded

_MOST_PLACES, _MOST_IN_A_RUN = 50, 3


def explanation_lines(rules: AnyRules, explained: Explanation) -> Lines:
    yield from ruling_lines(explained.ruling)
    if explained.struck_by:
        yield f"Move {explained.struck_by} struck it, so it no longer counts.", "red"
    yield from _reasons(explained.reasons)
    if explained.n:
        yield from heading("Before")
        yield from state_lines(rules, explained.before)
    yield from heading("After")
    yield from state_lines(rules, explained.after)
    yield from _changes("What changed", explained.changes)


def trace_lines(traced: Trace) -> Lines:
    yield [(traced.path, "bold"), f" opens as {worded(traced.opening)}."]
    lengths = [len("".join(before_and_after(move.before, move.after))) for move in traced.changes]
    width = max(lengths, default=0)
    for move, length in zip(traced.changes, lengths, strict=True):
        yield [
            (f"#{move.n:<3} ", "bold"),
            (f"{traced.clock} {move.time:<3} ", "dim"),
            *_arrow(move.before, move.after),
            " " * (width - length + 3),
            ("[struck] " if move.struck else "", "red"),
            (move.text, "strike" if move.struck else ""),
        ]
    yield f"It is now {worded(traced.now)}." if traced.changes else "No move has changed it."


def moves_diff_lines(diff: MovesDiff) -> Lines:
    yield from ruling_lines(diff.left)
    yield from ruling_lines(diff.right)
    yield from _changes(f"After move {diff.left.n} → after move {diff.right.n}", diff.changes)


def encounters_diff_lines(diff: EncountersDiff) -> Lines:
    both = (f"{diff.left} → {diff.right}", "bold")
    yield from ((note, "yellow") for note in diff.notes)
    if diff.same:
        yield [both, ": the same opening, moves, dice and state."]
        return
    yield [both, f". Moves in common: {diff.in_common}."]
    if diff.opening:
        yield from _changes("At the opening", diff.opening)
    if diff.other_numbers:
        yield from _parting("First other numbers, with the same outcome", diff, diff.other_numbers)
    # After an extra move, `parting` pairs two moves that have nothing to do with each other.
    pairs = {(each.left, each.right) for each in diff.differences}
    if (at := diff.parting) and (at.left and at.left.n, at.right and at.right.n) in pairs:
        yield from _parting("Where they part", diff, diff.parting)
    if diff.differences:
        yield from heading("Every difference")
        yield from _differences(diff)
    yield from _changes("Now", diff.changes)


def _reasons(reasons: Sequence[Reason]) -> Lines:
    text_width = max((len(reason.text) for reason in reasons), default=0)
    rule_width = max((len(reason.rule) for reason in reasons), default=0)
    for of, terms in groupby(reasons, lambda reason: reason.of):
        yield from heading(of)
        for term in terms:
            rule = (f"({term.rule})".ljust(rule_width + 2), "magenta")
            number = (f"  [{term.id}]" if term.id and not term.changed_by else "", "dim")
            source = (f"  {term.source}" if term.source else "", "cyan")
            yield [f"  {term.text:<{text_width}}  ", rule, source, number]


def _differences(diff: EncountersDiff) -> Lines:
    places = [[each for _, each in run] for _, run in groupby(enumerate(diff.differences), _place)]
    last = max(each.left or each.right or 0 for each in diff.differences)
    width = len(str(last)) + 2
    for place in places[:_MOST_PLACES]:
        shown = place if len(place) <= _MOST_IN_A_RUN + 1 else place[:_MOST_IN_A_RUN]
        for each in shown:
            yield from _difference(diff, each, width)
        if more := len(place) - len(shown):
            end = place[-1].left or place[-1].right
            yield f"{'':{2 * width + 5}}and {more:,} more, to move {end}", "dim"
    if more := len(places[_MOST_PLACES:]):
        yield f"  And {counted(more, 'more place')}. --json has them all.", "dim"


def _place(numbered: tuple[int, Difference]) -> tuple[str, int]:
    """An unbroken run of moves that only one history has is one place."""
    index, each = numbered
    return each.kind, index if each.kind == "changed" else (each.left or each.right or 0) - index


def _difference(diff: EncountersDiff, place: Difference, width: int) -> Lines:
    numbers = " ".join(f"{f'#{n}' if n else '-':<{width}}" for n in (place.left, place.right))
    margin, under = (f"  {numbers}  ", "bold"), " " * (2 * width + 7)
    if place.kind != "changed":
        owner = diff.left if place.left else diff.right
        yield [margin, (f"only in {owner}: ", "cyan"), place.left_text or place.right_text or ""]
    elif place.left_text != place.right_text:
        yield [margin, *_arrow(place.left_text, place.right_text)]
    else:
        yield [margin, place.left_text or ""]
    if place.flip:
        yield [under, (f"In {diff.right}, {place.flip}.", "bold")]
    for change in place.changes:
        yield [under, f"{change.path}  ", *_arrow(change.before, change.after)]


def _parting(title: str, diff: EncountersDiff, parting: Parting) -> Lines:
    yield from heading(title)
    for encounter, ruling in ((diff.left, parting.left), (diff.right, parting.right)):
        yield [(encounter, "cyan"), ":" if ruling else " has no more moves."]
        if ruling:
            yield from ruling_lines(ruling)


def _changes(title: str, changes: Sequence[Change]) -> Lines:
    yield from heading(title)
    width = max((len(change.path) for change in changes), default=0)
    for change in changes:
        yield [f"  {change.path:<{width}}  ", *_arrow(change.before, change.after)]
    if not changes:
        yield "  Nothing.", "dim"


def _arrow(before: Any, after: Any) -> list[Part]:
    was, now = before_and_after(before, after)
    return [(was, "red"), " → ", (now, "green")]
