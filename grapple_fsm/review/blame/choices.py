"""The values in a move or an opening that could have been typed otherwise, from their schema."""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from grapple_fsm.engine.fields import as_json_values
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.coerce.kinds import struct_info, unwrapped

Path = tuple[str | int, ...]
schema_of = cache(struct_info)


class Choice(NamedTuple):
    """A value, and either the `others` that it could be or the `bounds` of a number.

    It is not `typed` if the file leaves it at its default.
    """

    path: Path
    value: Any
    typed: bool
    others: tuple[Any, ...] = ()
    bounds: tuple[float, float] | None = None

    @property
    def name(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")


class Choices(NamedTuple):
    """Names are those of `fight`."""

    rules: AnyRules
    fight: AnyFight

    def within(self, struct: msgspec.Struct) -> Iterator[Choice]:
        return self.of(schema_of(type(struct)), plain(struct))

    def of(
        self, annotated: inspect.Type, value: Any, path: Path = (), typed: bool = True
    ) -> Iterator[Choice]:
        kind, hints = unwrapped(annotated)
        match kind, value:
            case inspect.UnionType(), _:
                for each in kind.types:
                    yield from self.of(each, value, path, typed)
                if kind.includes_none and value is not None:
                    yield Choice(path, value, typed, (None,))
            case inspect.StructType(), dict():
                for field in kind.fields:
                    if (key := field.encode_name) in value and key != "rolls":
                        given = value[key] != plain(field.default) if not field.required else True
                        yield from self.of(field.type, value[key], (*path, key), given)
            case inspect.DictType(), dict() if hints.get("x-partial") == "fighter":
                yield from self.of(schema_of(self.rules.fighter_spec_type), value, path)
            case inspect.DictType(), dict():
                for key in (*value, *(it for it in _words(kind.key_type) if it not in value)):
                    yield from self.of(kind.value_type, value.get(key), (*path, key), key in value)
            case inspect.TupleType(), list():
                for at, each in enumerate(kind.item_types):
                    yield from self.of(each, value[at], (*path, at), typed)
            case inspect.CollectionType(), list():
                for at, each in enumerate(value):
                    yield from self.of(kind.item_type, each, (*path, at))
                for word in _words(kind.item_type):
                    rest = [each for each in value if each != word]
                    yield Choice(path, value, False, (rest if word in value else [*rest, word],))
            case inspect.IntType() | inspect.FloatType(), int() | float() | None:
                least, most = (-inf if kind.ge is None else kind.ge), kind.le
                yield Choice(path, value, typed, bounds=(least, inf if most is None else most))
            case _, str() | int() | None:
                if others := tuple(each for each in self._values(kind, hints) if each != value):
                    yield Choice(path, value, typed, others)

    def _values(self, kind: inspect.Type, hints: dict[str, Any]) -> list[Any]:
        if isinstance(kind, inspect.LiteralType):
            return list(kind.values)
        if isinstance(kind, inspect.BoolType):
            return [False, True]
        if hints.get("x-new"):
            return []
        if hints.get("x-names") == "fighter":
            return list(self.fight.fighters)
        if hints.get("x-names") == "item":
            return list(self.rules.item_names(self.fight))
        return list(hints.get("x-words", ()))


def plain(value: Any) -> Any:
    """As JSON would have it."""
    return None if value is msgspec.NODEFAULT else as_json_values(value)


def with_value(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step, changed = path[0], data.copy()
    changed[step] = with_value(data[step], path[1:], value) if path[1:] else value
    return changed


def _words(annotated: inspect.Type) -> list[str]:
    words: list[str] = unwrapped(annotated)[1].get("x-words", [])
    return words
