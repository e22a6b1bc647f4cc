"""Moves, and parts of them, from the API, a request's body or the command line."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, TypeVar

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.coerce import scalars, values
from grapple_fsm.files.coerce.containers import Fields, mapping_in
from grapple_fsm.files.coerce.context import Context, mover, roll_name
from grapple_fsm.files.coerce.kinds import struct_info
from grapple_fsm.files.coerce.readers import converted, readers_of
from grapple_fsm.files.coerce.unknown import unknown_move
from grapple_fsm.files.coerce.values import Reader
from grapple_fsm.files.coerce.words import Vocabulary, squeeze
from grapple_fsm.files.house_rule_files import HouseRuleFiles
from grapple_fsm.files.mistakes import Wrong, bad_input
from grapple_fsm.files.parse.decoding import json_value, text_of
from grapple_fsm.files.parse.limits import MEGABYTE
from grapple_fsm.files.parse.sent import Folder
from grapple_fsm.files.sheets import SheetFiles
from grapple_fsm.referee.schema import move_types

MAX_JSON_BYTES = 8 * MEGABYTE

T = TypeVar("T")


class MoveFieldsReader:
    """Reads any move of a rule set, and any `others` that may stand beside its fields."""

    def __init__(self, rules: AnyRules, **others: Reader) -> None:
        self.types = move_types(rules)
        self._readers = readers_of(rules)
        self._others = others
        self._kinds = Vocabulary(self.types, rules.synonyms)
        self._fields = cache(self._fields_of)

    def __call__(self, value: Any, context: Context) -> dict[str, Any]:
        entries = mapping_in(value, "a move, such as `{by: Anna, do: pass}`")
        do = entries.get("do")
        if type(do) is not str or do not in self.types:
            do = self._kind(entries, context)
        return self._fields(do)(entries, context)

    def _fields_of(self, do: str) -> Fields:
        return self._readers.struct(struct_info(self.types[do]), do=lambda *_: do, **self._others)

    def _kind(self, entries: Mapping[Any, Any], context: Context) -> str:
        key = next((key for key in entries if squeeze(str(key)) == "do"), None)
        if key is None:
            raise Wrong("`do` is missing. It names the move, such as `do: pass`.")
        try:
            typed = scalars.written(entries[key], "a move's name")
            # First, since a table may have taken a synonym of the game's for a name.
            if custom := Vocabulary(context.custom_moves, {}).find(typed):
                raise Wrong(f"That is the table's own move. Write `do: custom, name: {custom}`.")
            if do := self._kinds.find(typed):
                return do
            raise Wrong(unknown_move(self._readers.rules, typed))
        except Wrong as wrong:
            raise Wrong(*wrong.under(key)) from None


_move_reader = cache(MoveFieldsReader)


def _as_input(read: Callable[..., T], *arguments: Any) -> T:
    try:
        return read(*arguments)
    except Wrong as wrong:
        raise bad_input(wrong.mistakes) from None


def move_from(rules: AnyRules, fight: AnyFight, fields: Mapping[str, Any]) -> Move:
    """The move that these fields mean in this fight. Raises `BadInput`."""
    reader = _move_reader(rules)
    context = Context(
        fight.fighters,
        partial(rules.item_names, fight),
        lambda value: SheetFiles(rules).sheet(value),
        HouseRuleFiles(rules).include,
        fight.house_rules.custom_moves,
    )
    canonical = _as_input(reader, fields, context)
    move: Move = _as_input(converted, canonical, reader.types[canonical["do"]])
    return move


def house_rules_from(
    rules: AnyRules, fields: Mapping[str, Any], folder: Folder | None = None
) -> dict[str, Any]:
    """With a `folder`, `from` may be a path."""
    context = Context(open_house_rules=HouseRuleFiles(rules, folder).include)
    return _as_input(readers_of(rules).house_rules, fields, context)


def fighter_fields_from(
    rules: AnyRules,
    fields: Mapping[str, Any],
    names: Iterable[str] = (),
    custom_moves: Iterable[str] = (),
) -> dict[str, Any]:
    """Some of a fighter's fields. `names` are the fighters that they may mention."""
    return _as_input(
        readers_of(rules).fighter_fields, fields, Context(names, custom_moves=custom_moves)
    )


def fighter_named(names: Iterable[str], text: str) -> str:
    """The declared spelling of a fighter's name, or of `gm`."""
    return _as_input(mover, text, Context(names))


def roll_named(rules: AnyRules, names: Iterable[str], text: str) -> str:
    return _as_input(roll_name, rules, text, Context(names))


def given_roll(value: object) -> int | tuple[int, ...]:
    """A roll's result, or its faces."""
    given: Any = _as_input(values.roll, value, Context())
    return given if isinstance(given, int) else tuple(given)


def decode_json(data: bytes) -> Any:
    return _as_input(json_value, _as_input(text_of, data, MAX_JSON_BYTES))
