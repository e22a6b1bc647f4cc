"""Reading `expect`. Its keys are checked, and its values are kept as they were typed."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from grapple_fsm.engine.fields import MAX_NAME_LENGTH
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.coerce import containers, scalars
from grapple_fsm.files.coerce.containers import Fields
from grapple_fsm.files.coerce.context import Context, fighter, roll_name
from grapple_fsm.files.coerce.kinds import plain_fight, struct_info, structs_in
from grapple_fsm.files.coerce.readers import readers_of
from grapple_fsm.files.coerce.values import Reader
from grapple_fsm.files.coerce.words import fold
from grapple_fsm.files.expect import Expect, GripPath
from grapple_fsm.files.mistakes import Wrong, shown
from grapple_fsm.files.parse.limits import MAX_DEPTH, TOO_DEEP
from grapple_fsm.files.parse.tokens import is_blank

_ARROW = re.compile("->|>|→")
_MAX_GRIP_LENGTH = 3 * MAX_NAME_LENGTH


def state_keys(rules: AnyRules) -> tuple[str, ...]:
    return ("turn", "owed", "winner", "time", rules.clock)


def fighter_keys(rules: AnyRules) -> tuple[str, ...]:
    return tuple(rules.view(plain_fight(rules))["fighters"]["A"])


class ExpectReader:
    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._readers = readers_of(rules)

    def __call__(self, value: Any, context: Context) -> Expect | None:
        if is_blank(value):
            return None
        fields = self._fields(value, context)
        state = {key: fields.pop(key) for key in state_keys(self._rules) if key in fields}
        return Expect(**fields, state=state)

    @cached_property
    def _fields(self) -> Fields:
        rules = self._rules
        of_a_fighter = self._readers.fields(dict.fromkeys(fighter_keys(rules), _as_typed))
        readers: dict[str, Reader] = {
            "refused": _rule,
            "targets": containers.mapping(partial(roll_name, rules), _as_typed),
            "grapples": containers.mapping(self.grip, _as_typed),
            "fighters": containers.mapping(fighter, of_a_fighter),
        }
        return self._readers.fields(readers | dict.fromkeys(state_keys(rules), _as_typed))

    @cached_property
    def _part(self) -> Reader:
        """Reads `at` as the opening's grapples do."""
        setup = struct_info(self._rules.setup_type)
        grapples = next(field.type for field in setup.fields if field.name == "grapples")
        for field in next(structs_in(grapples)).fields:
            if field.name == "at":
                return self._readers.of(field.type)
        return lambda value, _: fold(value)

    def grip(self, value: Any, context: Context) -> GripPath:
        text = scalars.name(value)
        splits = list(_splits(text)) if len(text) <= _MAX_GRIP_LENGTH else []
        if not splits:
            raise Wrong("Write a grapple as `Holder>Held`, or `Holder>Held@part`.")
        find = context.fighters.find
        fitting = [each for each in splits if find(each.holder) and find(each.held)]
        if len(fitting) > 1:
            raise Wrong(f"{shown(text)} can be read in two ways. Rename a fighter.")
        holder, held, at = (fitting or splits)[0]
        part = None if at is None else self._part(at, context)
        return GripPath(fighter(holder, context), fighter(held, context), part)


def _splits(text: str) -> Iterator[GripPath]:
    """Every way to read it, since a name may have `>` or `@` in it."""
    for arrow in _ARROW.finditer(text):
        rest = text[arrow.end() :].strip()
        for holder in dict.fromkeys([text[: arrow.start()], text[: arrow.end() - 1]]):
            held, at_sign, at = rest.rpartition("@")
            if at_sign:
                yield GripPath(holder.strip(), held.strip(), at.strip())
            yield GripPath(holder.strip(), rest, None)


def _rule(value: Any, context: Context) -> str | None:
    if is_blank(value):
        return None
    return str(value).lower() if isinstance(value, bool) else scalars.name(value)


def _as_typed(value: Any, context: Context, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise Wrong(TOO_DEEP)
    if isinstance(value, list | tuple):
        return [_as_typed(each, context, depth + 1) for each in value]
    if isinstance(value, Mapping):
        return {str(key): _as_typed(each, context, depth + 1) for key, each in value.items()}
    if context.is_null(value):
        return None
    return value if isinstance(value, bool) else scalars.written(value)
