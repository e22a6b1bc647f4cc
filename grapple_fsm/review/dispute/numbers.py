"""One move, judged with other values of each number that it turned on."""

from collections.abc import Iterator

from msgspec import Struct

from grapple_fsm.engine.events import Decided, Reckoned, Rolled
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.review.attempts import numbers_read
from grapple_fsm.review.dispute.case import Case
from grapple_fsm.review.dispute.readings import (
    NEEDS_FACES,
    Tried,
    effect_clause,
    resized_counts,
    tried,
)
from grapple_fsm.review.outcome import verdicts

# So many values each way are all tried. Past them, the result is taken to flip only once.
_NEAR_TERM, _NEAR_THRESHOLD = 12, 1


class NumberTried(Struct, frozen=True):
    """`flips_at` is the nearest value of this number alone that is known to change the result."""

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
        ways = [_Way(rules, case, id, end, near) for end in (number.least, number.most)]
        flips = (way.flip for way in ways if way.flip)
        at, found = min(flips, key=lambda flip: abs(flip[0] - value), default=(None, None))
        said = []
        if at is not None and found:
            said.append(f"{_from(at, value)}, {effect_clause(case, found)}.")
        if counts := " and ".join(dict.fromkeys(name for way in ways for name in way.counts)):
            said.append(f"Other values change the dice of {counts}. {NEEDS_FACES}")
        elif id in shown and at is None:
            unrolled = (way.unrolled for way in ways if way.unrolled)
            said = [_cannot_tell(*each, value) for each in unrolled]
            said = said or ["No value of it changes the result."]
        if said:
            yield NumberTried(id, value, at, number.meaning, " ".join(said))


class _Way:
    """The values of a number from the table's towards one end of its range."""

    def __init__(self, rules: AnyRules, case: Case, id: str, end: int, near: int) -> None:
        self._rules, self._case, self._id = rules, case, id
        # The rolls whose bare result says nothing of the dice that a value gives them.
        self.counts: list[str] = []
        # The nearest value tried that needs dice which nobody rolled.
        self.unrolled: tuple[int, Tried] | None = None
        main = (it for it in case.judged.events if isinstance(it, Decided) and it.role == "main")
        self._deciding = {name for each in main for name in each.rolls}
        self.flip = self._nearest_flip(end, near)

    def _nearest_flip(self, end: int, near: int) -> tuple[int, Tried] | None:
        same = self._case.fight.number(self._id)
        step = 1 if end > same else -1
        for value in range(same + step, end + step, step)[:near]:
            if found := self._flipped(value):
                return value, found
            if self._deciding.intersection(self.counts):
                return None
            same = value
        if same == end or not (at_end := self._flipped(end)):
            return None
        while abs(end - same) > 1:
            if found := self._flipped(middle := (same + end) // 2):
                end, at_end = middle, found
            else:
                same = middle
        return end, at_end

    def _flipped(self, value: int) -> Tried | None:
        found = tried(self._rules, self._id, value, self._case)
        if counts := resized_counts(self._case.judged, found.judged):
            self.counts = counts
            same = verdicts(found.judged) == verdicts(self._case.judged)
            if same or self._deciding.intersection(counts):
                return None
        if found.effect == "needs_die" and not self.unrolled:
            self.unrolled = value, found
        return found if found.effect in ("flips", "allows", "refuses") else None


def _cannot_tell(at: int, found: Tried, value: int) -> str:
    rolls = " and ".join(need.name for need in found.judged.needs)
    return f"{_from(at, value)}, it turns on dice that nobody rolled, for {rolls}."


def _from(at: int, value: int) -> str:
    return f"At {at} or {'less' if at < value else 'more'}".replace("-", "−")
