"""A group's file of house rules, read with no fight that names it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grapple_fsm.engine.registry import installed
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.coerce.house_rules import FROM
from grapple_fsm.files.coerce.words import Vocabulary, squeeze
from grapple_fsm.files.fight import fight_in, is_house_rule, rules_named_in
from grapple_fsm.files.house_rule_files import MAX_BYTES, house_rules_in
from grapple_fsm.files.mistakes import Mistake, Wrong, bad_input
from grapple_fsm.files.parse.decoding import file_bytes, text_of
from grapple_fsm.files.parse.document import Document

_OF_A_FIGHT = Vocabulary(["fighters", "moves"], {})


def game_of_house_rules(path: Path) -> AnyRules | None:
    """The game that they are sound in, or None if this is another kind of file.

    Raises `BadInput` with their mistakes in the game that they name, or else fit best.
    """
    try:
        document = Document(text_of(file_bytes(path, MAX_BYTES), MAX_BYTES))
    except Wrong:
        return None
    if not _are_house_rules(value := document.value):
        return None
    try:
        named = "rules" in (squeeze(str(key)) for key in value)
        games = [rules_named_in(value)] if named else installed()
        found = {rules: _mistakes(rules, value, path) for rules in games}
    except Wrong as wrong:
        raise bad_input(document.located(wrong.mistakes), str(path)) from None
    rules = min(found, key=lambda each: len(found[each]))
    if mistakes := document.mistakes + found[rules]:
        raise bad_input(document.located(mistakes), str(path))
    return rules


def _are_house_rules(value: Any) -> bool:
    keys = [str(key) for key in value] if isinstance(value, Mapping) else []
    if any(_OF_A_FIGHT.find(key) or _OF_A_FIGHT.near_miss(key) for key in keys):
        return False
    return any("." in key or squeeze(key) == FROM or is_house_rule(key) for key in keys)


def _mistakes(rules: AnyRules, value: Any, path: Path) -> list[Mistake]:
    """Those that a fight of one plain fighter would find."""
    outer, entries = house_rules_in(value)
    fight = {"rules": rules.name, "fighters": {"A": {}}, "house_rules": entries}
    try:
        fight_in(fight, str(path), path.parent, half_remembered=False)
    except Wrong as wrong:
        return [each._replace(place=(*outer, *each.place[1:])) for each in wrong.mistakes]
    return []
