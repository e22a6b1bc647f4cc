"""Single values as people type them. Any of them may arrive as text."""

import math
import re
from typing import TypeGuard
from unicodedata import category, normalize

from grapple_fsm.files.mistakes import CONTROL, Wrong, expected, shown

MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
_LARGEST = 10**18
_LONGEST_NOTATION = 100
# Longer than any field takes. Normalising text can cost more than its length.
_LONGEST_TEXT = 20_000
_WHOLE = re.compile(r"([+-]?) ?(\d{1,18})(?:\.0*)?")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?", re.IGNORECASE)
_BETWEEN_NUMBERS = re.compile(r"\s*[,;+]\s*|\s+")
# Spaces, controls, format characters, and marks that have no letter to sit on.
_UNSEEN = ("Zs", "Zl", "Zp", "Cc", "Cf", "Mn", "Me")
# Hangul fillers, blank Braille, and the ranges that Unicode keeps for more that is not drawn.
_BLANK = re.compile("[\u115f\u1160\u3164\uffa0\u2800\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_TRUTHS = dict.fromkeys(("true", "yes", "on", "y"), True) | dict.fromkeys(
    ("false", "no", "off", "n"), False
)


def whole(value: object) -> int:
    if isinstance(value, str):
        if found := _WHOLE.fullmatch(value.strip().translate(MINUS_SIGNS)):
            return int(found[1] + found[2])
    elif _is_number(value) and value == int(value):
        return int(value)
    raise expected("a whole number", value)


def number(value: object) -> float:
    if isinstance(value, str):
        written = value.strip().translate(MINUS_SIGNS)
        if len(written) < 40 and _NUMBER.fullmatch(written) and math.isfinite(float(written)):
            return float(written)
    elif _is_number(value):
        return float(value)
    raise expected("a number, such as 6 or 5.75", value)


def _is_number(value: object) -> TypeGuard[float]:
    return type(value) is not bool and isinstance(value, int | float) and abs(value) < _LARGEST


def truth(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and (word := value.strip().casefold()) in _TRUTHS:
        return _TRUTHS[word]
    raise expected("true or false", value)


def written(value: object, what: str = "text") -> str:
    """A scalar as plain text, in one Unicode form."""
    if isinstance(value, str):
        return normalize("NFC", _short(value if type(value) is str else str.__str__(value)))
    # Another program's id, such as a chat server's, can be longer than any number of a game.
    if _is_number(value) or (type(value) is int and value.bit_length() <= 128):
        return str(value)
    raise expected(what, value)


def _short(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise Wrong(f"This is far too long, at {len(text):,} characters.")
    return text


def name(value: object) -> str:
    text = written(value, "a name").strip(" ")
    if CONTROL.search(text):
        raise Wrong(f"{shown(text)} has a control character. Take it out.")
    return text.strip()


def is_visible(text: str) -> bool:
    return any(category(each) not in _UNSEEN and not _BLANK.match(each) for each in text)


def new_name(text: str) -> str:
    if text and not is_visible(text):
        raise Wrong(f"A name needs a character that can be seen, and {text!a:.120} has none.")
    return text


def prose(value: object) -> str:
    """Free text, which unlike a name may have tabs and several lines."""
    text = written(value).replace("\r\n", "\n")
    if CONTROL.search(text.replace("\n", "").replace("\t", "")):
        raise Wrong(f"{shown(text)} has a control character. Take it out.")
    return text


def notation(value: object) -> str:
    """`1D6 + 2` as `1d+2`, and `thr − 1  imp` as `thr-1 imp`."""
    if isinstance(value, str) and len(value) > _LONGEST_NOTATION:
        raise expected("dice, such as 1d+2", value)
    text = " ".join(name(value).translate(MINUS_SIGNS).casefold().split())
    text = re.sub(r" ?([+-]) ?(?=\d)", r"\1", text)
    text = re.sub(r"^(\d*) ?d(?:6(?!\d))?(?![a-z])", lambda found: f"{found[1] or 1}d", text)
    return re.sub(r"[+-]0(?!\d)", "", re.sub(r"(?<=\d)(?=[a-z]{2})", " ", text))


def numbers_in(value: object) -> list[object]:
    """The parts of `2+3+4`, `2 3 4` or `(1, 0)`."""
    if not isinstance(value, str):
        return [value]
    text = " ".join(_short(value).split())
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1].strip()
    return list(_BETWEEN_NUMBERS.split(re.sub(r"(^|[,;] ?)\+", r"\1", text))) if text else []


def words_in(value: object) -> list[object]:
    """The parts of `stunned, suffocating`."""
    if not isinstance(value, str):
        return [value]
    return [part.strip() for part in _short(value).split(",")] if value.strip() else []
