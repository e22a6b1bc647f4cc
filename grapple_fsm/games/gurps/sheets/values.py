"""Numbers, weights and dice as sheets write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from grapple_fsm.engine import BadInput

# Sheets write the same value as a number in one version and as text in the next.
Figure = int | float | str | None
R = TypeVar("R")

_POUNDS: dict[str, float] = {"lb": 1, "#": 1, "pound": 1, "oz": 1 / 16, "tn": 2000, "ton": 2000}
_POUNDS |= {"kg": 2.20462, "kilo": 2.20462, "kilogram": 2.20462, "g": 0.00220462, "t": 2204.62}
_WEIGHT = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?) ?([a-z#]*?)s?\.?")
_MINUS_SIGNS = str.maketrans("−–—‑‒", "-----")
_DICE = re.compile(r"([1-9][0-9]{0,2})d6?([+-][0-9]{1,4})?")


def plain(figure: Figure) -> str:
    """In lower case, with single spaces, and a hyphen for whatever dash a book printed."""
    return " ".join(str(figure).translate(_MINUS_SIGNS).lower().split())


def number(figure: Figure, what: str) -> float | None:
    """None for a figure that was left empty."""
    if figure is None or not str(figure).strip():
        return None
    try:
        value = float(plain(figure))
    except ValueError:
        value = float("nan")
    if not abs(value) < 10**12:
        raise BadInput(f"The sheet's {what} is {str(figure)[:40]!r}, which is no number.")
    return value


def whole(figure: Figure, what: str) -> int:
    return int(number(figure, what) or 0)


def leading_number(figure: Figure) -> int | None:
    """12 for a parry of `12U`, and None for `No`."""
    found = re.match(r"\s*([0-9]{1,4})(?![0-9])", str(figure))
    return int(found[1]) if found else None


def pounds(figure: Figure, unit: str = "lb") -> float | None:
    text = re.sub(r",(?=[0-9]{3}(?![0-9]))", "", plain(figure))
    found = _WEIGHT.fullmatch(text.replace(",", "."))
    if not found or (found[2] or unit) not in _POUNDS:
        return None
    return round(float(found[1]) * _POUNDS[found[2] or unit], 2)


def dice(text: str) -> tuple[int, int] | None:
    """The dice and the adds of `2d-1`."""
    found = _DICE.fullmatch(plain(text).replace(" ", ""))
    return (int(found[1]), int(found[2] or 0)) if found else None


def with_adds(base: str, adds: int) -> str:
    return f"{base}{adds:+}" if adds else base


def specialty(name: str) -> str:
    """`staff` for `Arm Lock (Staff)`."""
    return words(name.partition("(")[2].partition(")")[0])


def words(name: str) -> str:
    """`doesnt breathe` for `Doesn't Breathe (Gills) 2`."""
    bare = re.split(r"[(\[]", name.lower(), maxsplit=1)[0]
    return " ".join(re.findall("[a-z]+", re.sub("['’]", "", bare)))


def nested(rows: Iterable[R], children: Callable[[R], Iterable[R]]) -> Iterator[R]:
    """Every row, each followed by those inside it."""
    waiting = list(rows)[::-1]
    while waiting:
        row = waiting.pop()
        yield row
        waiting += list(children(row))[::-1]
