"""What msgspec says of a type, and the words that a game has for it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import convert, inspect

from grapple_fsm.engine import opening
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight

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
        return tuple(words_for(rules, kind)) if kind else ()
    return None


def words_for(rules: AnyRules, annotated: inspect.Type) -> Iterable[str]:
    kind, hints = unwrapped(annotated)
    if isinstance(kind, inspect.UnionType):
        return [word for each in kind.types for word in words_for(rules, each)]
    if isinstance(kind, inspect.LiteralType):
        return map(str, kind.values)
    if hints.get("x-names") == "item":
        return rules.item_names(plain_fight(rules))
    words: list[str] = hints.get("x-words", [])
    return words
