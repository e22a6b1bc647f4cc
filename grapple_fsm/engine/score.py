"""A score is a base with named modifiers, so an explanation cannot drift from the number."""

from collections.abc import Iterable

from msgspec import Struct

from grapple_fsm.engine.fields import Data

# The value in the state that a term comes from: (fighter, field) or (holder, held, at, field).
# Explaining a ruling follows it back to the moves that set that value.
Cause = tuple[str, ...]


class Term(Data, frozen=True, gc=False):
    """A base or one modifier. A cap, a halving or a rescaling is the difference that it makes."""

    value: int
    label: str
    rule: str
    cause: Cause | None = None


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
        score = self
        for term in terms:
            score = score.plus(term.value, term.label, term.rule, term.cause)
        return score

    def becomes(self, total: int, label: str, rule: str, cause: Cause | None = None) -> "Score":
        return self.plus(total - self.total, label, rule, cause)


def best_of(*scores: Score) -> Score:
    """The highest score, and the first of them on a tie."""
    return max(scores, key=lambda score: score.total)


def itemised(terms: tuple[Term, ...]) -> str:
    """`ST 12  +10 pin with two hands`"""
    bases = [f"{base.label} {base.value}".replace(" -", " −") for base in terms[:1]]
    return "  ".join([*bases, *(f"{signed(term.value)} {term.label}" for term in terms[1:])])


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
