"""A file of house rules that a group shares between fights. It may start `from` another."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import Problem
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.places import key_in, place_of
from grapple_fsm.files.coerce.readers import readers_of
from grapple_fsm.files.coerce.words import squeeze
from grapple_fsm.files.mistakes import Mistake, Wrong, shown, within
from grapple_fsm.files.parse.decoding import check_size, file_bytes, text_of
from grapple_fsm.files.parse.document import Document
from grapple_fsm.files.parse.limits import MEGABYTE
from grapple_fsm.files.parse.sent import Folder
from grapple_fsm.files.parse.tokens import is_blank
from grapple_fsm.files.references import referred_to

MAX_BYTES = MEGABYTE
MAX_INCLUDES = 8
_OF_A_FIGHT = ("rules", "fighters", "moves")


class HouseRuleFiles:
    """Those that one fight, move or command names. With no folder, no path is ever opened."""

    def __init__(self, rules: AnyRules, folder: Folder | None = None) -> None:
        self._rules = rules
        self._folder = folder
        # The files that are being read, outermost first.
        self._open: list[Path | str] = []
        self._read: list[tuple[str, Document]] = []

    def include(self, value: Any, context: Context) -> dict[str, Any]:
        """The house rules that `from:` names or holds."""
        outer = self._open[-1] if self._open else None
        folder = outer.parent if isinstance(outer, Path) else self._folder
        source = referred_to(value, folder, "from", lambda data: text_of(data, MAX_BYTES))
        source = source.resolve() if isinstance(source, Path) else source
        label = "the house rules" if isinstance(value, Mapping) else shown(value)
        if source in self._open:
            raise Wrong(f"{label} includes itself. Take this `from` out.")
        if len(self._open) == MAX_INCLUDES:
            raise Wrong(f"Files include each other more than {MAX_INCLUDES} deep.")
        self._open.append(source)
        try:
            return self._values(source, label, context)
        except Wrong as wrong:
            raise Wrong(*within(label, wrong.mistakes)) from None
        finally:
            self._open.pop()

    def placed(self, problem: Problem) -> Iterable[Mistake]:
        """A flaw in a custom move, with its line in the file that has that move."""
        for label, document in self._read:
            outer, entries = house_rules_in(document.value)
            field = (problem.field or "").removeprefix("house_rules.")
            if len(place := place_of(field, entries)) > 2:
                return within(label, document.located([Mistake(problem.message, (*outer, *place))]))
        return ()

    def _values(self, source: Path | str, label: str, context: Context) -> dict[str, Any]:
        if isinstance(source, Path):
            source = text_of(file_bytes(source, MAX_BYTES), MAX_BYTES)
        check_size(len(source), MAX_BYTES)
        document = Document(source)
        if is_blank(document.value):
            raise Wrong("It is empty. If the table plays by the book, write `{}` in it.")
        self._read.append((label, document))
        outer: tuple[str, ...] = ()
        try:
            self._check_game(document.value)
            outer, entries = house_rules_in(document.value)
            values = readers_of(self._rules).house_rules(entries, context)
        except Wrong as wrong:
            raise Wrong(*document.located(document.mistakes + wrong.under(*outer))) from None
        if document.mistakes:
            raise Wrong(*document.mistakes)
        return values

    def _check_game(self, value: Any) -> None:
        """A file may say which game it is for."""
        if not isinstance(value, Mapping) or (key := key_in(value, "rules")) not in value:
            return
        if squeeze(str(value[key])) != squeeze(self._rules.name):
            games = f"for {shown(value[key])}, and this fight is {self._rules.name}"
            raise Wrong(Mistake(f"These house rules are {games}.", (key,)))


def house_rules_in(value: Any) -> tuple[tuple[str, ...], Any]:
    """People keep `rules:` and the `house_rules:` heading when they cut the file out of a fight."""
    if not isinstance(value, Mapping):
        return (), value
    if (key := key_in(value, "house_rules")) in value:
        for stray in (each for each in value if each != key and squeeze(each) not in _OF_A_FIGHT):
            raise Wrong(Mistake(f"Indent this under `{key}`.", (stray,)))
        return (key,), value[key]
    return (), {key: each for key, each in value.items() if squeeze(str(key)) != "rules"}
