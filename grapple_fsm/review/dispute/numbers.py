"""One move, judged with other values of each number that it turned on."""

from collections.abc import Iterator

from msgspec import Struct

from grapple_fsm.engine.events import Reckoned, Rolled
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.review.attempts import numbers_read
from grapple_fsm.review.dispute.case import Case
from grapple_fsm.review.dispute.readings import Tried, effect_clause, tried

# So many values each way are all tried. Past them, the result is taken to flip only once.
_NEAR_TERM, _NEAR_THRESHOLD = 12, 1


class NumberTried(Struct, frozen=True):
    """`flips_at` is the nearest value of this number alone that changes the result, if any does."""

    id: str
    value: int
    flips_at: int | None
    meaning: str
    text: str


def numbers_tried(rules: AnyRules, case: Case) -> Iterator[NumberTried]:
    """Each number that the ruling shows, and each threshold that could change its result."""
    shown = {
        term.id: None
        for event in case.judged.events
        if isinstance(event, Rolled | Reckoned)
        for term in (*event.terms, *getattr(event, "external", ()))
        if term.id
    }
    for id in shown | dict.fromkeys(numbers_read(rules, case.fight, case.move, case.roller())):
        number, value = rules.numbers[id], case.fight.number(id)
        near = _NEAR_TERM if id in shown else _NEAR_THRESHOLD
        flips = [_flip(rules, case, id, end, near) for end in (number.least, number.most)]
        if nearest := min(filter(None, flips), key=lambda flip: abs(flip[0] - value), default=None):
            at, found = nearest
            text = f"At {at} or {'less' if at < value else 'more'}, {effect_clause(case, found)}."
            yield NumberTried(id, value, at, number.meaning, text.replace("At -", "At −"))
        elif id in shown:
            yield NumberTried(id, value, None, number.meaning, "No value of it changes the result.")


def _flip(rules: AnyRules, case: Case, id: str, end: int, near: int) -> tuple[int, Tried] | None:
    def flipped(value: int) -> Tried | None:
        found = tried(rules, id, value, case)
        return found if found.effect in ("flips", "allows", "refuses") else None

    same = case.fight.number(id)
    step = 1 if end > same else -1
    for value in range(same + step, end + step, step)[:near]:
        if found := flipped(value):
            return value, found
        same = value
    if same == end or not (at_end := flipped(end)):
        return None
    while abs(end - same) > 1:
        if found := flipped(middle := (same + end) // 2):
            end, at_end = middle, found
        else:
            same = middle
    return end, at_end
