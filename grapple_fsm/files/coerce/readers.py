"""The one normaliser. It turns a rule set's types into readers of what people type for them.

A reader gives canonical built-in values, ready for `msgspec.convert`, or raises `Wrong`.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from typing import Any

import msgspec
from msgspec import inspect

from grapple_fsm.engine.modifiers import StandingModifier
from grapple_fsm.engine.rule_set import AnyRules, Sheet
from grapple_fsm.files.coerce import containers, values
from grapple_fsm.files.coerce.containers import Fields, mapping_in
from grapple_fsm.files.coerce.context import Context, mover
from grapple_fsm.files.coerce.house_rules import HouseRulesReader
from grapple_fsm.files.coerce.kinds import struct_info, unwrapped
from grapple_fsm.files.coerce.overrides import overridden, still_assumed
from grapple_fsm.files.coerce.scalars import numbers_in, words_in
from grapple_fsm.files.coerce.unknown import unknown_field
from grapple_fsm.files.coerce.values import Hints, Reader
from grapple_fsm.files.mistakes import Wrong

_MAPPINGS = (inspect.StructType, inspect.DictType)
_LISTS = (inspect.CollectionType, inspect.TupleType)


class Readers:
    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    def of(self, kind: inspect.Type, outer: Hints | None = None, *, is_key: bool = False) -> Reader:
        kind, hints = unwrapped(kind)
        hints |= outer or {}
        if hints.get("x-partial"):
            return self.house_rules if hints["x-partial"] == "house_rules" else self.fighter_fields
        match kind:
            case inspect.BoolType():
                return values.truth
            case inspect.IntType() | inspect.FloatType():
                return values.bounded(kind)
            case inspect.LiteralType():
                return values.choice(self.rules, kind.values)
            case inspect.StrType():
                return values.text(self.rules, kind, hints, is_key=is_key)
            case inspect.UnionType():
                return self._union(kind, hints)
            case inspect.TupleType():
                return containers.fixed_list([self.of(each) for each in kind.item_types])
            case inspect.CollectionType():
                numeric = isinstance(unwrapped(kind.item_type)[0], inspect.IntType)
                split = numbers_in if numeric else words_in
                entry = self.of(kind.item_type, _for_entries(hints))
                return containers.listing(entry, split, kind.min_length, kind.max_length)
            case inspect.DictType():
                return self._mapping(kind, hints)
            case inspect.StructType() if kind.cls is self.rules.fighter_spec_type:
                return self._fighter
            case inspect.StructType():
                return self.struct(kind)
        raise TypeError(f"No reader for {kind}")

    def struct(self, kind: inspect.StructType, **others: Reader) -> Fields:
        """The reader of a struct's fields, and of any `others` that may stand beside them."""
        required = [field.encode_name for field in kind.fields if field.required]
        return self.fields(self._field_readers(kind) | others, required)

    def fields(self, readers: Mapping[str, Reader], required: Iterable[str] = ()) -> Fields:
        unknown = partial(unknown_field, self.rules, list(readers))
        return Fields(readers, self.rules.synonyms, unknown, tuple(required))

    @cached_property
    def fighter_fields(self) -> Fields:
        """Some of a fighter's fields."""
        return self.fields(self._field_readers(self._fighter_kind))

    @cached_property
    def house_rules(self) -> HouseRulesReader:
        """Some of the house rules."""
        return HouseRulesReader(self.rules, self.of)

    def _field_readers(self, kind: inspect.StructType) -> dict[str, Reader]:
        readers = {field.encode_name: self.of(field.type) for field in kind.fields}
        if kind.cls is StandingModifier and not self.rules.has_pools:
            return readers | {"external": _never_external}
        return readers | {"by": mover} if kind.tag_field == "do" else readers

    def _mapping(self, kind: inspect.DictType, hints: Hints) -> Reader:
        key = self.of(kind.key_type, _for_entries(hints), is_key=True)
        is_roll = unwrapped(kind.key_type)[1].get("x-names") == "roll"
        holds_dice = is_roll and isinstance(kind.value_type, inspect.UnionType)
        value = values.roll if holds_dice else self.of(kind.value_type)
        return containers.mapping(key, value, kind.min_length, kind.max_length)

    def _union(self, kind: inspect.UnionType, hints: Hints) -> Reader:
        for_mapping = for_list = None
        for_scalar = []
        # Any scalar would pass for text, so text is tried last.
        for member in sorted(kind.types, key=_takes_any_text):
            shape = unwrapped(member)[0]
            if isinstance(shape, _MAPPINGS):
                for_mapping = self.of(member, hints)
            elif isinstance(shape, _LISTS):
                for_list = self.of(member, hints)
            elif not isinstance(shape, inspect.NoneType):
                for_scalar.append(self.of(member, hints))
        return containers.alternatives(
            for_mapping, for_list, for_scalar, nullable=kind.includes_none
        )

    @cached_property
    def _fighter_kind(self) -> inspect.StructType:
        return struct_info(self.rules.fighter_spec_type)

    @cached_property
    def _fighter_or_sheet(self) -> Fields:
        return self.struct(self._fighter_kind, sheet=self._sheet)

    def _sheet(self, value: Any, context: Context) -> Sheet:
        assert context.open_sheet
        sheet = context.open_sheet(value)
        return sheet._replace(fighter=self.fighter_fields(sheet.fighter, context))

    def _fighter(self, value: Any, context: Context) -> dict[str, Any]:
        entries = mapping_in(value, "a fighter's fields, or `{sheet: FILE}`")
        fields = self._fighter_or_sheet(entries, context)
        if (sheet := fields.pop("sheet", None)) is None:
            return fields
        context.notes += still_assumed(sheet, fields)
        return overridden(self._fighter_kind, sheet.fighter, fields)


def _never_external(value: Any, context: Context) -> bool:
    if values.truth(value, context):
        raise Wrong("This game has no pools, so the modifier would do nothing. Leave it out.")
    return False


def _takes_any_text(kind: inspect.Type) -> bool:
    kind = unwrapped(kind)[0]
    return isinstance(kind, inspect.StrType) and not kind.pattern


def _for_entries(hints: Hints) -> Hints:
    return {key: hints[key] for key in ("x-names", "x-words") if key in hints}


readers_of = cache(Readers)


def converted(fields: Mapping[str, Any], annotation: Any) -> Any:
    try:
        return msgspec.convert(fields, annotation)
    except msgspec.ValidationError as error:
        raise Wrong(f"{error}.") from None
