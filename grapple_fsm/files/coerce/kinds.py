"""What msgspec says of a type, and what the rule sets call their fields."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import convert, inspect

from grapple_fsm.engine import opening
from grapple_fsm.engine.registry import installed
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.coerce.words import Vocabulary, squeeze
from grapple_fsm.referee.schema import move_types

# The fields that say in what manner a move is made. People take their values for moves.
_MANNERS = ("with", "how", "to")
_LIKE = {"posture": ("fighters", "posture"), "place": ("grapples", "at")}


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """A type without its annotations, and their hints."""
    if isinstance(kind, inspect.Metadata):
        inner, hints = unwrapped(kind.type)
        return inner, hints | (kind.extra_json_schema or {})
    return kind, {}


def struct_info(annotation: Any) -> inspect.StructType:
    kind = inspect.type_info(annotation)
    assert isinstance(kind, inspect.StructType)
    return kind


def structs_in(kind: inspect.Type) -> Iterator[inspect.StructType]:
    kind = unwrapped(kind)[0]
    inside: list[inspect.Type] = []
    if isinstance(kind, inspect.StructType):
        yield kind
        inside = [field.type for field in kind.fields]
    elif isinstance(kind, inspect.UnionType):
        inside = list(kind.types)
    elif isinstance(kind, inspect.CollectionType):
        inside = [kind.item_type]
    elif isinstance(kind, inspect.DictType):
        inside = [kind.value_type]
    for each in inside:
        yield from structs_in(each)


@cache
def plain_fight(rules: AnyRules) -> AnyFight:
    """Shows what the types cannot: the keys that users see, and the attacks that need no item."""
    setup = convert({"rules": rules.name, "fighters": {"A": {}, "B": {}}}, rules.setup_type)
    fight: AnyFight = opening.first_state(rules, opening.completed(rules, setup))
    return fight


@cache
def _words(rules: AnyRules, what: str) -> frozenset[str]:
    if what == "move":
        return frozenset(map(squeeze, rules.moves))
    if what == "house rule":
        return frozenset(map(squeeze, [*rules.house_rules, *rules.numbers]))
    kinds = inspect.multi_type_info([rules.setup_type, *move_types(rules).values()])
    fields = (field for kind in kinds for struct in structs_in(kind) for field in struct.fields)
    return frozenset([rules.clock, *(squeeze(field.encode_name) for field in fields)])


def of_another_game(rules: AnyRules, what: str, typed: str) -> str:
    """A sentence for a field, a move or a house rule that only other rules have, or nothing."""
    word = squeeze(typed)
    if word not in _words(rules, what):
        for other in installed():
            if word in _words(other, what):
                return f" It is a {what} of {other.title}, and this fight is {rules.title}."
    return ""


def as_a_manner(rules: AnyRules, typed: str) -> str:
    """A sentence for a word such as `dodge`, which is one way of making a move, or nothing."""
    for do, field, words in _manners(rules):
        if word := words.find(typed):
            return f" The move is `{do}`, and it takes `{field}: {word}`."
    return ""


@cache
def _manners(rules: AnyRules) -> list[tuple[str, str, Vocabulary]]:
    return [
        (do, field.encode_name, Vocabulary(_values(rules, field.type), rules.synonyms))
        for do, move in rules.moves.items()
        for field in struct_info(move).fields
        if field.encode_name in _MANNERS
    ]


def by_meaning(rules: AnyRules, typed: str) -> str:
    """A sentence for a word such as `handcuff`, which is what some moves do, or nothing."""
    found = [
        f"`{do}`"
        for do, move in rules.moves.items()
        if (words := Vocabulary(move.also_called, {})).find(typed) or words.near_miss(typed)
    ]
    return f" Try {' or '.join(found)}." if found else ""


def game_words(rules: AnyRules, names: str) -> tuple[str, ...] | None:
    """The words that an `x-names` hint stands for, if they are the game's own."""
    if names == "purpose":
        return rules.roll_purposes
    if names == "trigger":
        return rules.machine.triggers
    if names in _LIKE:
        setup = {field.name: field.type for field in struct_info(rules.setup_type).fields}
        owner, key = _LIKE[names]
        kind = next((f.type for f in next(structs_in(setup[owner])).fields if f.name == key), None)
        return tuple(_values(rules, kind)) if kind else ()
    return None


def _values(rules: AnyRules, annotated: inspect.Type) -> Iterable[str]:
    kind, hints = unwrapped(annotated)
    if isinstance(kind, inspect.UnionType):
        return [word for each in kind.types for word in _values(rules, each)]
    if isinstance(kind, inspect.LiteralType):
        return map(str, kind.values)
    if hints.get("x-names") == "item":
        return rules.item_names(plain_fight(rules))
    words: list[str] = hints.get("x-words", [])
    return words
