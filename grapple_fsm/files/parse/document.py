"""A file's text as mappings, lists and scalars, within limits, and the line of any place in it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from sys import intern
from typing import Any

from grapple_fsm.files.mistakes import MAX_MISTAKES, Mistake, Place, Wrong, expected, shown
from grapple_fsm.files.parse import limits
from grapple_fsm.files.parse.limits import PastLimit
from grapple_fsm.files.parse.tokens import (
    Merge,
    Token,
    check_json,
    is_blank,
    json_tokens,
    yaml_tokens,
)

# Behind an alias, long text counts as several values.
_CHARACTERS_PER_VALUE = 50
_QUICK_TO_READ = limits.MEGABYTE // 4


class Document:
    """YAML or JSON. Raises `Wrong` if it cannot be read at all; `mistakes` has the lesser ones."""

    def __init__(self, text: str, *, must_be_json: bool = False) -> None:
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._tokens = _tokenizer(self._text, must_be_json)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = self._aliased = 0
        self._room = limits.MAX_VALUES
        self.mistakes: list[Mistake] = []
        # The line of each entry, for the lists at the top level.
        self.entry_lines: dict[str | int, list[int]] = {}
        self.value: Any = None
        tokens = self._tokens(self._text)
        for token in tokens:
            value = self._build(token, tokens, ())
            if is_blank(self.value):
                self.value = value
            elif not is_blank(value):
                raise Wrong(Mistake("A second document starts here. Keep to one.", line=token[3]))

    def located(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """The mistakes with their lines. Lines cost memory, so this reads the text again."""
        mistakes = list(mistakes)
        lines: dict[Place, int | None] = {
            each.place[:depth]: None for each in mistakes for depth in range(len(each.place) + 1)
        }
        tokens = self._tokens(self._text)
        waiting = len(lines)
        for place, line in (each for token in tokens for each in _places(token, tokens, ())):
            if lines.get(place, line) is None:
                lines[place] = line
                if not (waiting := waiting - 1):
                    break
        return [each._replace(line=each.line or _nearest(each.place, lines)) for each in mistakes]

    def _build(self, token: Token, tokens: Iterator[Token], place: Place) -> Any:
        kind, value, anchor, line = token
        before = self._values
        self._values += 1
        self._room -= 1
        if self._room < 0:
            raise PastLimit(limits.TOO_MANY, line)
        if kind == "alias":
            return self._follow(value, line)
        if kind == "scalar":
            if type(value) is str:
                if len(value) > limits.MAX_SCALAR:
                    raise PastLimit(limits.TOO_LONG, line)
                self._values += len(value) // _CHARACTERS_PER_VALUE
                value = intern(value)
        elif len(place) >= limits.MAX_DEPTH:
            raise PastLimit(limits.TOO_DEEP, line)
        else:
            value = self._list(tokens, place) if kind == "list" else self._mapping(tokens, place)
        if anchor is not None:
            self._anchors[anchor] = (value, self._values - before)
        return value

    def _follow(self, anchor: str, line: int) -> Any:
        if anchor not in self._anchors:
            message = (
                f"No anchor {shown(anchor)} ends before this. Quote text that starts with `*`."
            )
            raise Wrong(Mistake(message, line=line))
        value, size = self._anchors[anchor]
        self._values += size
        self._aliased += size
        if self._aliased > limits.MAX_ALIASED:
            raise PastLimit(limits.TOO_ALIASED, line)
        return value

    def _list(self, tokens: Iterator[Token], place: Place) -> list[Any]:
        entries: list[Any] = []
        build = self._top_entry if len(place) == 1 else self._build
        while (token := next(tokens))[0] != "end":
            entries.append(build(token, tokens, (*place, len(entries))))
        return entries

    def _top_entry(self, token: Token, tokens: Iterator[Token], place: Place) -> Any:
        """What may be a move has room of its own. Anything else uses up the opening's."""
        self.entry_lines.setdefault(place[0], []).append(token[3])
        room, self._room = self._room, limits.MAX_VALUES
        entry = self._build(token, tokens, place)
        used = 0 if isinstance(entry, dict) and len(entry) > 1 else limits.MAX_VALUES - self._room
        self._room = room - used
        if self._room < 0:
            raise PastLimit(limits.TOO_MANY, token[3])
        return entry

    def _mapping(self, tokens: Iterator[Token], place: Place) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        last, last_line = "", 0
        while (token := next(tokens))[0] != "end":
            key = self._build(token, tokens, (*place, ""))
            if not isinstance(key, str):
                message = f"A key cannot be {shown(key)}. Quote a name that has brackets."
                raise Wrong(Mistake(message, place, token[3]))
            value = self._build(next(tokens), tokens, (*place, key))
            if type(key) is Merge:
                merged = _merged(value, token[3]) | merged
            elif token[3] == last_line and _is_tail(key, value, entries[last]):
                entries[last] += f",{key}"
            elif key not in entries:
                entries[key] = value
                last, last_line = key, token[3]
            elif len(self.mistakes) <= MAX_MISTAKES:
                self.mistakes.append(Mistake("This is given twice.", (*place, key), token[3]))
        return merged | entries if merged else entries


def check_limits(data: bytes) -> None:
    """Reading a large file takes seconds, so look first at the parts that could breach a limit."""
    if len(data) <= _QUICK_TO_READ:
        return
    try:
        Document(limits.abridged(data))
    except PastLimit:
        raise
    except Wrong:
        # Abridging may have caused it. If not, reading the whole file finds it again.
        return


def _tokenizer(text: str, must_be_json: bool) -> Callable[[str], Iterator[Token]]:
    if must_be_json or text.lstrip()[:1] == "{":
        try:
            check_json(text)
        except Wrong:
            if must_be_json:
                raise
        else:
            return json_tokens
    return yaml_tokens


def _is_tail(key: str, value: Any, earlier: Any) -> bool:
    """In `{reach: C,1}`, YAML ends the value at the comma and takes the 1 for a key."""
    return (
        key.isdecimal() and is_blank(value) and isinstance(earlier, str) and not is_blank(earlier)
    )


def _merged(sources: Any, line: int) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for source in reversed(sources) if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise Wrong(expected("a mapping after `<<`", source).mistakes[0]._replace(line=line))
        merged |= source
    return merged


def _places(token: Token, tokens: Iterator[Token], place: Place) -> Iterator[tuple[Place, int]]:
    """Every place within a value, with its line. A key's line comes before its value's."""
    yield place, token[3]
    if token[0] == "list":
        for index, entry in enumerate(_until_end(tokens)):
            yield from _places(entry, tokens, (*place, index))
    elif token[0] == "mapping":
        for key in _until_end(tokens):
            yield (*place, key[1]), key[3]
            yield from _places(next(tokens), tokens, (*place, key[1]))


def _until_end(tokens: Iterator[Token]) -> Iterator[Token]:
    return takewhile(lambda token: token[0] != "end", tokens)


def _nearest(place: Place, lines: dict[Place, int | None]) -> int | None:
    """What came through an alias has the alias's line."""
    found = (lines[place[:depth]] for depth in range(len(place), -1, -1))
    return next(filter(None, found), None)
