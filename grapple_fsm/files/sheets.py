"""Character sheets, from a file or an upload. Each rule set brings its own readers."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from grapple_fsm.engine.fields import MAX_NAME_LENGTH, RESERVED_NAMES
from grapple_fsm.engine.registry import installed
from grapple_fsm.engine.rule_set import AnyRules, Sheet
from grapple_fsm.errors import BadInput
from grapple_fsm.files.coerce import scalars
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.readers import converted, readers_of
from grapple_fsm.files.mistakes import Mistake, Wrong, bad_input, escaped, shown, within
from grapple_fsm.files.parse.decoding import check_size, file_bytes, text_of
from grapple_fsm.files.parse.limits import MEGABYTE
from grapple_fsm.files.parse.sent import Folder
from grapple_fsm.files.references import referred_to

MAX_SHEET_BYTES = 8 * MEGABYTE
_SAYS_LATIN_1 = re.compile(rb"(?i)<\?xml[^>]{0,40} encoding=.iso-8859-1[\"']")


class NotASheet(BadInput):
    """No rule set takes the file for a sheet, not even for a faulty one."""


class _Unknown(Wrong):
    pass


def read_sheet(path: Path) -> tuple[AnyRules, Sheet]:
    try:
        return parse_sheet(file_bytes(path, MAX_SHEET_BYTES), str(path))
    except Wrong as wrong:
        raise bad_input(wrong.mistakes, str(path)) from None


def parse_sheet(data: bytes, name: str) -> tuple[AnyRules, Sheet]:
    """The sheet, and the rules that it is for. `name` is for messages."""
    try:
        return _recognised(_text(data), installed())
    except _Unknown as unknown:
        raise NotASheet(*bad_input(unknown.mistakes, name).problems) from None
    except Wrong as wrong:
        raise bad_input(wrong.mistakes, name) from None


def _text(data: bytes) -> str:
    return text_of(data, MAX_SHEET_BYTES, "latin-1" if _SAYS_LATIN_1.match(data) else "utf-8-sig")


def _recognised(text: str, games: Iterable[AnyRules]) -> tuple[AnyRules, Sheet]:
    for rules in games:
        try:
            sheet = rules.read_sheet(text)
        except BadInput as bad:
            mistakes = (Mistake(each.message, line=each.line) for each in bad.problems)
            raise Wrong(*mistakes) from None
        if sheet is not None:
            return rules, _checked(rules, sheet)
    titles = " or ".join(rules.title for rules in installed())
    raise _Unknown(f"This is not a character sheet in a known format for {titles}.")


def _checked(rules: AnyRules, sheet: Sheet) -> Sheet:
    fighter = readers_of(rules).fighter_fields(sheet.fighter, Context())
    converted(fighter, rules.fighter_spec_type)
    assumed = list(map(escaped, sheet.assumed))
    left_out = list(map(escaped, sheet.left_out))
    name = scalars.name(sheet.name[:MAX_NAME_LENGTH])
    if name.casefold() in RESERVED_NAMES:
        name = f"The {name}"
    return Sheet(name, sheet.fighter, assumed, left_out)


class SheetFiles:
    """The sheets of one fight. With no folder, no path is ever opened."""

    def __init__(self, rules: AnyRules, folder: Folder | None = None) -> None:
        self._rules = rules
        self._folder = folder
        self._sheets: dict[str | Path, Sheet] = {}

    def sheet(self, value: Any) -> Sheet:
        """The sheet that `sheet:` names or holds."""
        source = referred_to(value, self._folder, "sheet", _text)
        if source not in self._sheets:
            try:
                self._sheets[source] = self._read(source)
            except Wrong as wrong:
                label = "the sheet" if isinstance(value, Mapping) else shown(value)
                raise Wrong(*within(label, wrong.mistakes)) from None
        return self._sheets[source]

    def _read(self, source: str | Path) -> Sheet:
        if isinstance(source, Path):
            source = _text(file_bytes(source, MAX_SHEET_BYTES))
        check_size(len(source), MAX_SHEET_BYTES)
        rules, sheet = _recognised(source, chain([self._rules], installed()))
        if rules is not self._rules:
            raise Wrong(f"This is for {rules.title}, and the fight is {self._rules.title}.")
        return sheet
