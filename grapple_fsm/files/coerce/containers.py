"""Readers of lists, mappings and alternatives. Each goes on past a mistake, to report them all."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.scalars import numbers_in, words_in
from grapple_fsm.files.coerce.values import Reader
from grapple_fsm.files.coerce.words import Vocabulary, name_key
from grapple_fsm.files.mistakes import MAX_MISTAKES, Mistake, Wrong, expected, shown
from grapple_fsm.files.parse.tokens import Blank, is_blank

Split = Callable[[Any], list[Any]]
# A short mapping as a command line gives it: `motes=3 willpower=1`.
_PAIR = r"(\w{1,100})=([\w+-]{1,100})"
_PAIRS = re.compile(rf"{_PAIR}(?:[ ,]{{1,3}}{_PAIR}){{0,20}}")


def mapping_in(value: Any, what: str = "a mapping of `key: value`") -> Mapping[Any, Any]:
    if isinstance(value, dict | Mapping):
        return value
    if is_blank(value) or value == "":
        return {}
    if isinstance(value, str) and _PAIRS.fullmatch(value):
        pairs = dict(re.findall(_PAIR, value))
        if len(pairs) == value.count("="):
            return pairs
    raise expected(what, value)


def list_in(value: Any, split: Split, context: Context) -> Sequence[Any]:
    if isinstance(value, list | tuple):
        # YAML reads `[1 0]` as a list of one text.
        return split(value[0]) if split is numbers_in and len(value) == 1 else value
    if context.is_null(value) or value == "[]":
        return []
    if isinstance(value, Mapping) and split is words_in:
        return [value]
    if isinstance(value, str) and context.fighters.find(value):
        return [value]
    return split(value)


def listing(entry: Reader, split: Split, least: int | None, most: int | None) -> Reader:
    def read(value: Any, context: Context) -> list[Any]:
        entries = list_in(value, split, context)
        _check_count(entries, least, most)
        return _each(repeat(entry), entries, context)

    return read


def fixed_list(readers: Sequence[Reader]) -> Reader:
    def read(value: Any, context: Context) -> list[Any]:
        entries = list_in(value, numbers_in, context)
        if len(entries) != len(readers):
            raise expected(f"a list of {len(readers)} values", value)
        return _each(readers, entries, context)

    return read


def _each(readers: Iterable[Reader], entries: Sequence[Any], context: Context) -> list[Any]:
    results: list[Any] = []
    mistakes: list[Mistake] = []
    for index, (read, entry) in enumerate(zip(readers, entries, strict=False)):
        try:
            results.append(read(entry, context))
        except Wrong as wrong:
            mistakes += wrong.under(index)
            if len(mistakes) > MAX_MISTAKES:
                break
    if mistakes:
        raise Wrong(*mistakes)
    return results


def _check_count(
    entries: Sequence[Any] | Mapping[Any, Any], least: int | None, most: int | None
) -> None:
    if most is not None and len(entries) > most:
        raise Wrong(f"This has {len(entries):,} entries, and the limit is {most:,}.")
    if least is not None and len(entries) < least:
        raise Wrong(f"This needs at least {least}.")


def mapping(
    read_key: Reader, read_value: Reader, least: int | None = None, most: int | None = None
) -> Reader:
    def read(value: Any, context: Context) -> dict[Any, Any]:
        entries = mapping_in(value)
        _check_count(entries, least, most)
        results: dict[Any, Any] = {}
        seen: dict[Any, Any] = {}
        mistakes: list[Mistake] = []
        for typed, entry in entries.items():
            key = None
            try:
                key = read_key(typed, context)
                same = name_key(key) if isinstance(key, str) and len(entries) > 1 else key
                if seen.setdefault(same, typed) is not typed:
                    raise _twice(seen[same])
            except Wrong as wrong:
                if advice := _punctuation(typed, entry):
                    raise Wrong(*mistakes, Mistake(advice, (str(typed),))) from None
                mistakes += wrong.under(str(typed))
            try:
                results[key] = read_value(entry, context)
            except Wrong as wrong:
                mistakes += wrong.under(str(typed))
            if len(mistakes) > MAX_MISTAKES:
                break
        if mistakes:
            raise Wrong(*mistakes)
        return results

    return read


def _twice(earlier: object) -> Wrong:
    return Wrong(f"This is given twice: {shown(earlier)} is the same, however it is spelt.")


def _punctuation(key: object, entry: object) -> str | None:
    """YAML reads `{st:12}` and `{hex: 1,0}` as having a key with no value."""
    if type(entry) is Blank and not entry and isinstance(key, str):
        if ":" in key:
            return "Put a space after the colon."
        if key.lstrip("-").isdigit():
            return "A comma ends a value here. Use a decimal point, or put quotes around it all."
        if re.fullmatch(r"\w{1,30} ?[ =] ?[+-]?\d{1,9}", key):
            return "Put a colon and a space between a key and its value."
    return None


class Fields:
    """Reads a mapping whose keys are fixed. `unknown` words the mistake of any other key."""

    def __init__(
        self,
        readers: Mapping[str, Reader],
        synonyms: Mapping[str, str],
        unknown: Callable[[str], str],
        required: Sequence[str] = (),
    ) -> None:
        self.readers = readers
        self.names = Vocabulary(readers, synonyms)
        self._unknown = unknown
        self._required = required

    def __call__(self, value: Any, context: Context) -> dict[str, Any]:
        results: dict[str, Any] = {}
        if mistakes := self.read_into(results, mapping_in(value), context):
            raise Wrong(*mistakes)
        return results

    def read_into(
        self, results: dict[str, Any], entries: Mapping[Any, Any], context: Context
    ) -> list[Mistake]:
        readers = self.readers
        seen: dict[str, Any] = {}
        mistakes: list[Mistake] = []
        misspelt = False
        for typed, entry in entries.items():
            key = typed if typed in readers else self.names.find(str(typed))
            try:
                if key is None:
                    misspelt = True
                    raise Wrong(_punctuation(typed, entry) or self._stray(str(typed), entry))
                if seen.setdefault(key, typed) is not typed:
                    raise _twice(seen[key])
                results[key] = readers[key](entry, context)
            except Wrong as wrong:
                mistakes += wrong.under(str(typed))
                if len(mistakes) > MAX_MISTAKES:
                    return mistakes
        for key in self._required:
            if key not in seen and not misspelt:
                mistakes.append(Mistake(f"`{key}` is missing."))
        return mistakes

    def _stray(self, typed: str, entry: Any) -> str:
        if type(entry) is Blank and not entry and not self.names.near_miss(typed):
            return f"{shown(typed)} is no field. Put quotes around text that has a comma."
        return self._unknown(typed)


def alternatives(
    for_mapping: Reader | None,
    for_list: Reader | None,
    for_scalar: Sequence[Reader],
    *,
    nullable: bool,
) -> Reader:
    """The value's shape picks the reader. Text that no scalar takes may still spell a list."""
    fallbacks = [*for_scalar, *filter(None, (for_list, for_mapping))]

    def read(value: Any, context: Context) -> Any:
        if nullable and context.is_null(value):
            return None
        if for_list and isinstance(value, list | tuple):
            return for_list(value, context)
        if for_mapping and isinstance(value, Mapping):
            return for_mapping(value, context)
        wrongs = []
        for reader in fallbacks:
            try:
                return reader(value, context)
            except Wrong as wrong:
                wrongs.append(wrong)
        raise wrongs[0]

    return read
