"""Mistakes in some input. Each gathers its path as it travels up from the value at fault."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grapple_fsm.errors import BadInput, Problem

MAX_MISTAKES = 50
_MAX_SHOWN = 120

# C0 and C1 controls, line separators, bidirectional overrides and lone surrogates.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

Place = tuple[str | int, ...]


class Mistake(NamedTuple):
    message: str
    place: Place = ()
    line: int | None = None


class Wrong(Exception):
    """A value cannot be read. It becomes `BadInput` before it leaves this package."""

    def __init__(self, *mistakes: Mistake | str) -> None:
        self.mistakes = [Mistake(each) if isinstance(each, str) else each for each in mistakes]

    def under(self, *keys: str | int) -> list[Mistake]:
        return [each._replace(place=(*keys, *each.place)) for each in self.mistakes]


def escaped(text: str) -> str:
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str):
        return f"'{_clipped(value)}'" if value else "nothing"
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    return "nothing" if value is None else _clipped(str(value).lower())


def expected(what: str, value: object) -> Wrong:
    return Wrong(f"Expected {what}, not {shown(value)}.")


def bad_input(mistakes: Iterable[Mistake], file: str | None = None) -> BadInput:
    ordered = sorted(dict.fromkeys(mistakes), key=lambda each: each.line or 0)
    file = file and escaped(file)
    problems = [
        Problem(escaped(each.message), field_at(each.place), file, each.line)
        for each in ordered[:MAX_MISTAKES]
    ]
    if len(ordered) > MAX_MISTAKES:
        problems.append(Problem(f"Stopped after {MAX_MISTAKES} mistakes.", file=file))
    return BadInput(*problems)


def within(label: str, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The mistakes of a file that another names, as mistakes of that one."""
    problems = bad_input(mistakes).problems
    places = [f"In {label}{f', line {each.line}' if each.line else ''}" for each in problems]
    said = [Problem(each.message, each.field) for each in problems]
    return [Mistake(f"{place}: {what}") for place, what in zip(places, said, strict=True)]


def field_at(place: Place) -> str | None:
    steps = [f"[{key}]" if isinstance(key, int) else f".{_clipped(key)}" for key in place]
    return "".join(steps).removeprefix(".") or None


def _clipped(text: str) -> str:
    return escaped(text[:_MAX_SHOWN]) + ("…" if len(text) > _MAX_SHOWN else "")
