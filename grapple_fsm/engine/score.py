"""A score is a base with named modifiers, so an explanation cannot drift from the number."""

from collections.abc import Iterable

from msgspec import Struct

from grapple_fsm.engine.fields import Data
from grapple_fsm.engine.state import AnyFight

# The value in the state that a term comes from: (fighter, field) or (holder, held, at, field).
# Explaining a ruling follows it back to the moves that set that value.
Cause = tuple[str, ...]

_HOUSE_RULE = " (house rule)"


class Term(Data, frozen=True):
    """A base, a trait or one modifier. A cap, or a halving, is the difference that it makes."""

    value: int
    label: str
    rule: str
    cause: Cause | None = None
    # The game's number that it comes from, and whether the table has changed that.
    id: str | None = None
    changed: bool = False

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.label}{_HOUSE_RULE if self.changed else ''}"


class Score(Struct, frozen=True, gc=False):
    terms: tuple[Term, ...] = ()
    total: int = 0

    def __str__(self) -> str:
        return itemised(self.terms)

    @classmethod
    def of(cls, value: int, label: str, rule: str, cause: Cause | None = None) -> "Score":
        return cls((Term(value, label, rule, cause),), value)

    def plus(self, value: int, label: str, rule: str, cause: Cause | None = None) -> "Score":
        """This score with one more modifier. A modifier of 0 is not listed."""
        if not value:
            return self
        return Score((*self.terms, Term(value, label, rule, cause)), self.total + value)

    def plus_all(self, terms: Iterable[Term]) -> "Score":
        listed = [term for term in terms if term.value or term.changed]
        if not listed:
            return self
        return Score((*self.terms, *listed), self.total + sum([term.value for term in listed]))

    def modified(
        self, fight: AnyFight, id: str, label: str, times: int = 1, cause: Cause | None = None
    ) -> "Score":
        """This score plus one of the game's numbers, so many times."""
        if not times:
            return self
        return self.made(self.total + times * fight.number(id), fight, id, label, cause)

    def made(
        self,
        total: int,
        fight: AnyFight,
        id: str,
        label: str,
        cause: Cause | None = None,
        rule: str | None = None,
    ) -> "Score":
        """This score at a total that one of the game's numbers decides."""
        changed = id in fight.house_rules.numbers
        if total == self.total and not changed:
            return self
        rule = rule or fight.house_rules.declared[id].rule or id.partition(".")[0]
        return Score(
            (*self.terms, Term(total - self.total, label, rule, cause, id, changed)), total
        )

    def becomes(self, total: int, label: str, rule: str, cause: Cause | None = None) -> "Score":
        return self.plus(total - self.total, label, rule, cause)


def best_of(*scores: Score) -> Score:
    """The highest score, and the first of them on a tie."""
    return max(scores, key=lambda score: score.total)


def itemised(terms: tuple[Term, ...]) -> str:
    """`ST 12  +10 pin with two hands`"""
    if not terms:
        return ""
    base, *modifiers = terms
    start = f"{base.label} {base.value}{_HOUSE_RULE if base.changed else ''}".replace(" -", " −")
    return "  ".join([start, *map(str, modifiers)])


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
