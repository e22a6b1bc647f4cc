"""A move as it is typed on a command line: `Anna grapple Bors --at neck --roll Anna.attack=9`."""

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec import to_builtins

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.coerce.words import Roster, Vocabulary
from grapple_fsm.files.mistakes import Wrong, shown
from grapple_fsm.files.moves import house_rules_from, move_from
from grapple_fsm.files.parse.document import Document

# Repeatable options that take NAME=VALUE, and the field that each fills.
_MAPPINGS = {
    "roll": "rolls",
    "rolls": "rolls",
    "verdicts": "verdicts",
    "set": "set",
    "fighter": "fighter",
    "rule": "rule",
}
_MODIFIERS = {"modifier": {}, "external-modifier": {"external": True}, "carry": {"carry": True}}
_MODIFIER = re.compile(r"(?P<roll>.+?)=(?P<value>[^:]+)(?::(?P<reason>.+))?")
_OPENS_A_MAPPING = re.compile(r"\s*(?:\[\s*)?\{")


def move_fields(by: str | None, do: str, words: Sequence[str]) -> dict[str, Any]:
    """The fields of the move, as text, for `read_move`. `by` may be left to a seat."""
    fields: dict[str, Any] = {"do": do} if by is None else {"by": by, "do": do}
    for option, values in _options(words):
        # An overruling names a roll, where every other move gives one.
        if option == "rule" and option not in fields and _OPENS_A_MAPPING.match(" ".join(values)):
            fields[option] = _structured(" ".join(values))
        elif option in _MAPPINGS and (option != "roll" or any("=" in each for each in values)):
            _assign(fields.setdefault(_MAPPINGS[option], {}), option, values)
        elif option in _MODIFIERS:
            modifier = _modifier(" ".join(values)) | _MODIFIERS[option]
            fields.setdefault("modifiers", []).append(modifier)
        elif option == "modifiers":
            raise BadInput("Give each modifier its own --modifier ROLL=VALUE.")
        elif option in fields:
            raise BadInput(f"The move has {shown(option)} twice.")
        else:
            fields[option] = " ".join(values) if values else "true"
    return fields


def sets_an_entry(fields: Mapping[str, Any]) -> bool:
    """Whether `--set` had a dotted name."""
    return any(isinstance(each, dict) for each in fields.get("set", {}).values())


def read_move(rules: AnyRules, fight: AnyFight, fields: Mapping[str, Any]) -> Move:
    return move_from(rules, fight, in_full(rules, fight, fields))


def in_full(rules: AnyRules, fight: AnyFight, fields: Mapping[str, Any]) -> dict[str, Any]:
    """An `adjust` replaces a mapping whole, so `--set skills.judo=12` is sent with the others."""
    _refuse_stray_word(rules, fields)
    target = Roster(fight.fighters).find(fields.get("target", ""))
    if target and sets_an_entry(fields):
        present = to_builtins(rules.fields_of(fight).fighters[target])
        fields = {**fields, "set": _among_the_rest(rules, present, fields["set"])}
    return dict(fields)


def read_house_rules(rules: AnyRules, typed: Mapping[str, str]) -> dict[str, Any]:
    """From `KEY=VALUE` words, where a value may be a custom move or the path of a file."""
    return house_rules_from(rules, {key: _structured(typed[key]) for key in typed}, Path())


def with_roll_options(refused: Refused) -> Refused:
    """The refusal, saying how to type the rolls that it lacks."""
    options = " ".join(f"--roll {shlex.quote(f'{need.name}=N')}" for need in refused.needs)
    message = f"{refused.message} Add {options}." if options else refused.message
    return Refused(refused.rule, message, refused.needs)


def _refuse_stray_word(rules: AnyRules, fields: Mapping[str, Any]) -> None:
    """`defend parry` was read as naming a target, which that move does not have."""
    do = "target" in fields and Vocabulary(rules.moves, rules.synonyms).find(fields["do"])
    if not do or "target" in (names := rules.moves[do].__struct_encode_fields__):
        return
    own = [f"--{name}" for name in names if name not in (*Move.__struct_encode_fields__, "do")]
    advice = f"Put it after its option: {', '.join(own)}." if own else "Leave it out."
    raise BadInput(f"`{do}` has no target, so {shown(fields['target'])} names nothing. {advice}")


def _among_the_rest(
    rules: AnyRules, present: dict[str, Any], changes: dict[str, Any]
) -> dict[str, Any]:
    """The `changes`, where each mapping also has its present entries that they leave alone."""
    keys = Vocabulary(present, rules.synonyms)
    whole = dict(changes)
    for typed, change in changes.items():
        inner = present.get(keys.find(typed) or typed)
        if isinstance(change, dict) and isinstance(inner, dict):
            changed = set(map(Vocabulary(inner, rules.synonyms).find, change))
            rest = {key: value for key, value in inner.items() if key not in changed}
            whole[typed] = rest | _among_the_rest(rules, inner, change)
    return whole


def _options(words: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each option with the words up to the next one. Words before the first name the target."""
    options: list[tuple[str, list[str]]] = []
    for word in words:
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            options.append((name.lower(), [value] if equals else []))
        elif options:
            options[-1][1].append(word)
        else:
            options.append(("target", [word]))
    return options


def _assign(mapping: dict[str, Any], option: str, words: list[str]) -> None:
    """`Anna.attack=2 3 4 Anna.damage=5`. Outside rolls, `skills.judo=15` reaches inside."""
    pairs: list[list[str]] = []
    for word in words:
        if "=" in word:
            pairs.append(word.rsplit("=", 1))
        elif pairs:
            pairs[-1][1] += f" {word}"
        else:
            raise BadInput(f"--{option} takes NAME=VALUE, not {shown(word)}.")
    for name, value in pairs:
        put(mapping, name.split(".") if option in ("set", "fighter", "rule") else [name], value)


def _structured(text: str) -> Any:
    """Text, unless it is a mapping or a list of them, written as in a fight file."""
    if not _OPENS_A_MAPPING.match(text):
        return text
    try:
        document = Document(text)
        if document.mistakes:
            raise Wrong(*document.mistakes)
    except Wrong as wrong:
        raise BadInput(*(f"In {shown(text)}: {each.message}" for each in wrong.mistakes)) from None
    # Not a `dict`, which would pass for dotted names and keep the other entries.
    return MappingProxyType(document.value) if isinstance(document.value, dict) else document.value


def put(mapping: dict[str, Any], path: Sequence[str], value: str) -> None:
    for key in path[:-1]:
        mapping = mapping.setdefault(key, {})
        if not isinstance(mapping, dict):
            break
    if not isinstance(mapping, dict) or path[-1] in mapping:
        raise BadInput(f"{shown('.'.join(path))} is given twice.")
    mapping[path[-1]] = _structured(value)


def _modifier(text: str) -> dict[str, Any]:
    if not (found := _MODIFIER.fullmatch(text)):
        raise BadInput(f"--modifier takes ROLL=VALUE or ROLL=VALUE:REASON, not {shown(text)}.")
    return {key: value for key, value in found.groupdict().items() if value}
