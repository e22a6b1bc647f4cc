"""Matching what people type to the words and names that are known."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from unicodedata import normalize

from grapple_fsm.files.coerce.scalars import MINUS_SIGNS

# A hyphen at the end of a word is a minus sign, and stays.
_SEPARATORS = re.compile(r"[\s_]+|-(?=\w)")
_SPELLING = MINUS_SIGNS | str.maketrans("", "", "'’")
# Phones curl apostrophes, and pasted text brings characters that have no width.
_LOOKS = str.maketrans("’‘", "''", "\xad\u200b\u200e\u200f\u2060\ufeff")
_LONGEST = 1000


def fold(text: str) -> str:
    """`Left Arm` and `left-arm` as `left_arm`."""
    parts = _SEPARATORS.split(normalize("NFKC", text).casefold().translate(_SPELLING))
    return "_".join(part for part in parts if part)


def squeeze(text: str) -> str:
    """What every spelling of a word has in common, `LeftArm` included."""
    return fold(text[:_LONGEST]).replace("_", "")


def name_key(name: str) -> str:
    """What every spelling of a name has in common."""
    return " ".join(normalize("NFKC", name[:_LONGEST]).casefold().translate(_LOOKS).split())


class Vocabulary:
    """The words that one place takes. A synonym counts only where it is not a word itself."""

    def __init__(self, words: Iterable[str], synonyms: Mapping[str, str]) -> None:
        self.words = tuple(words)
        own = {squeeze(word): word for word in self.words}
        others = {squeeze(other): own.get(squeeze(word)) for other, word in synonyms.items()}
        self._known = {other: word for other, word in others.items() if word} | own
        self._known |= {word: word for word in self.words}

    def find(self, text: str) -> str | None:
        return self._known.get(text) or self._known.get(squeeze(text))

    def near_miss(self, text: str) -> str | None:
        """The word that this is surely a slip for. Being merely alike is not enough."""
        typed = squeeze(text)
        for spelling, word in self._known.items():
            if _is_slip(typed, spelling):
                return word
        return None


def _is_slip(typed: str, word: str) -> bool:
    start = _shared_start(typed, word)
    if not start or len(word) < 4:
        return False
    if start >= max(5, len(typed) - 1) and len(word) - start <= 3:
        return True
    end = _shared_start(typed[start:][::-1], word[start:][::-1])
    ours, theirs = typed[start : len(typed) - end], word[start : len(word) - end]
    if max(len(ours), len(theirs)) <= 1 or (len(ours) == 2 and ours == theirs[::-1]):
        return True
    return abs(len(typed) - len(word)) <= 3 and SequenceMatcher(None, typed, word).ratio() >= 0.88


def _shared_start(a: str, b: str) -> int:
    differences = (index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differences, min(len(a), len(b)))


def near_words(typed: str, words: Iterable[str]) -> list[str]:
    """The few that it may have meant: one that it is a slip for, or those that it is part of."""
    wanted = squeeze(typed[:100])
    by_squeezed = {squeeze(word): word for word in words}
    parts = [word for key, word in by_squeezed.items() if len(wanted) > 3 and wanted in key]
    alike = [by_squeezed[key] for key in get_close_matches(wanted, by_squeezed)]
    slip = get_close_matches(wanted, by_squeezed, n=1, cutoff=0.85)
    return [by_squeezed[slip[0]]] if slip else list(dict.fromkeys([*parts, *alike]))[:4]


class Roster:
    """Names as they were declared."""

    __slots__ = ("_by_key", "names")

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = dict.fromkeys(names)
        self._by_key: dict[str, str] = {}

    def add(self, name: str) -> None:
        self.names[name] = None
        if self._by_key:
            self._by_key[name_key(name)] = name

    def find(self, text: str) -> str | None:
        if text in self.names:
            return text
        if not self._by_key:
            self._by_key = {name_key(name): name for name in self.names}
        return self._by_key.get(name_key(text))
