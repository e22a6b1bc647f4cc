"""Every failure that a caller is meant to handle."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct

# The characters of known words that one message lists.
_MOST_LISTED = 1000


class GrappleError(Exception):
    """The base of every error that this package raises on purpose."""


class Problem(Struct, frozen=True):
    """One mistake in some input, and where it is."""

    message: str
    field: str | None = None
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return ": ".join(part for part in (place, self.field, self.message) if part)


class BadInput(GrappleError):
    """Input that cannot be read or cannot be right. Nothing was stored."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem(each) if isinstance(each, str) else each for each in problems]
        super().__init__("\n".join(map(str, self.problems)))


class NotFound(BadInput):
    """The store has no such encounter."""


class AlreadyExists(BadInput):
    """The store already has an encounter with this id."""


class NewerFormat(BadInput):
    """The log needs a format, or a rule set, that is not installed."""


class WrongSeat(BadInput):
    """The seat may not do this. Callers see it as `NotAllowed`, or as a 403."""


class NotAllowed(GrappleError):
    """The token or the key is wrong, or the seat may not do this. Nothing changed."""


class NeededRoll(Struct, frozen=True):
    """A roll that a move cannot be resolved without."""

    name: str
    dice: str
    target: int | None


def with_their_dice(needs: Iterable[NeededRoll]) -> str:
    """`Anna.contest (3d6) and Bors.contest (3d6)`"""
    return " and ".join(f"{need.name} ({need.dice})" for need in needs)


class Refused(GrappleError):
    """The rules do not allow the move. Nothing changed."""

    def __init__(self, rule: str, message: str, needs: Sequence[NeededRoll] = ()) -> None:
        super().__init__(rule, message, needs)
        self.rule = rule
        self.message = message
        self.needs = tuple(needs)

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})"


class Conflict(GrappleError):
    """The log is not as the caller thought. It ends at record `n`, whose hash is `head`."""

    def __init__(self, n: int, head: str) -> None:
        super().__init__(n, head)
        self.n = n
        self.head = head

    def __str__(self) -> str:
        return f"The log ends at move {self.n}, so the next move is number {self.n + 1}."


class DamagedLog(GrappleError):
    """Record `n` is missing, unreadable or not the one that the hash chain vouches for."""

    def __init__(self, n: int, reason: str) -> None:
        super().__init__(n, reason)
        self.n = n
        self.reason = reason

    def __str__(self) -> str:
        return f"The log is damaged at record {self.n}: {self.reason}."


class StoreUnreachable(GrappleError):
    """The store did not answer. A write may have landed; repeating it by number is safe."""


def suggestion(word: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """A sentence that offers the nearest known word, or else says `otherwise`, or lists them."""
    # Loaded only after a mistake. difflib would take seconds over a crowd of long, similar names.
    from rapidfuzz import fuzz, process

    by_folded = {each.casefold(): each for each in known}
    typed = word.casefold()[:100]
    if nearest := process.extractOne(typed, [*by_folded], scorer=fuzz.ratio, score_cutoff=60):
        return f"Did you mean {by_folded[nearest[0]]}?"
    return otherwise or choices(by_folded.values())


def choices(known: Iterable[str]) -> str:
    """A sentence that lists them."""
    words = list(known)
    fitting = max(1, bisect(list(accumulate(map(len, words))), _MOST_LISTED))
    more = f", and {len(words) - fitting:,} more" if len(words) > fitting else ""
    return f"Choose from: {', '.join(words[:fitting])}{more}." if words else "There are none."
