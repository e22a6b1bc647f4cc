"""Reading some of a game's house rules: readings, numbers, custom moves, and a file of them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import inspect

from grapple_fsm.engine.custom_rule import MAX_CUSTOM_MOVES, CustomName, CustomRule
from grapple_fsm.engine.house_rules import CUSTOM_MOVES, HouseRule, Number, merged
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import suggestion
from grapple_fsm.files.coerce import containers, scalars
from grapple_fsm.files.coerce.containers import Fields, mapping_in
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.kinds import struct_info
from grapple_fsm.files.coerce.unknown import of_another_game
from grapple_fsm.files.coerce.values import Reader
from grapple_fsm.files.coerce.words import near_words, squeeze
from grapple_fsm.files.mistakes import Mistake, Wrong, shown
from grapple_fsm.files.parse.tokens import is_blank

FROM = "from"


class HouseRulesReader:
    def __init__(self, rules: AnyRules, reader_of: Callable[[inspect.Type], Reader]) -> None:
        self._rules = rules
        self._custom_rule = reader_of(inspect.type_info(CustomRule))
        readers: dict[str, Reader] = {
            field.name: partial(_reading, rules.house_rules[field.name], reader_of(field.type))
            for field in struct_info(rules.house_rules_type).fields
            if field.name in rules.house_rules
        }
        readers |= {id: partial(_number, number) for id, number in rules.numbers.items()}
        name = partial(self._custom_name, reader_of(inspect.type_info(CustomName)))
        readers[CUSTOM_MOVES] = containers.mapping(name, self._custom, most=MAX_CUSTOM_MOVES)
        readers[FROM] = lambda value, context: context.include(value)
        self._fields = Fields(readers, rules.synonyms, self._unknown)

    def __call__(self, value: Any, context: Context) -> dict[str, Any]:
        entries, places = {}, {}
        for place, entry in self._flattened(_with_moves_gathered(mapping_in(value))):
            if (key := ".".join(place)) in entries:
                raise Wrong(Mistake("This is given twice.", place))
            entries[key], places[key] = entry, place
        try:
            values = self._fields(entries, context)
        except Wrong as wrong:
            raise Wrong(
                *(
                    each._replace(place=(*places[str(each.place[0])], *each.place[1:]))
                    for each in wrong.mistakes
                )
            ) from None
        return merged(values.pop(FROM, {}), values)

    def _flattened(self, entries: Mapping[Any, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
        """`break_free: {two_hands: 2}` is `break_free.two_hands: 2`."""
        for key, entry in entries.items():
            family = f"{squeeze(str(key))}."
            # A heading is left blank when all under it is commented out.
            heads = isinstance(entry, Mapping) or (
                is_blank(entry) and not self._fields.names.find(str(key))
            )
            if heads and any(squeeze(id).startswith(family) for id in self._rules.numbers):
                inside = mapping_in(entry).items()
                yield from (((str(key), str(inner)), each) for inner, each in inside)
            else:
                yield (str(key),), entry

    def _custom_name(self, read: Reader, value: Any, context: Context) -> str:
        name: str = read(value, context)
        if name in self._rules.moves:
            raise Wrong(f"The game has a move {name} already. Call this one something else.")
        context.custom_moves.add(name)
        return name

    def _custom(self, value: Any, context: Context) -> Any:
        """A move is removed by `null` or `none`, and never by a rule that was left blank."""
        if value is None or (isinstance(value, str) and value.lower() in ("null", "none")):
            return None
        return self._custom_rule({} if is_blank(value) else value, context)

    def _unknown(self, typed: str) -> str:
        readings = list(self._rules.house_rules)
        advice = of_another_game(self._rules, "house rule", typed)
        if near := not advice and near_words(typed, self._fields.readers):
            advice = f" {suggestion(near[0], near) if len(near) == 1 else _either(near)}"
        listed = f"The house rules are: {', '.join(readings)}. " if readings else ""
        numbers = f"`grapple rules {self._rules.name} --numbers` lists the numbers"
        return f"There is no house rule {shown(typed)} here.{advice} {listed}{numbers}."


def _with_moves_gathered(entries: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """`custom_moves.trip=null`, from a command line, is `custom_moves: {trip: null}`."""
    prefix = f"{CUSTOM_MOVES}."
    dotted = [key for key in entries if str(key).startswith(prefix)]
    if not dotted or CUSTOM_MOVES in entries:
        return entries
    for part in (key for key in dotted if "." in key.removeprefix(prefix)):
        whole = f"{prefix}{part.split('.')[1]}={{roll: …}}"
        raise Wrong(Mistake(f"A custom move is given whole, as in `{whole}`.", (part,)))
    rest = {key: entry for key, entry in entries.items() if not str(key).startswith(prefix)}
    return rest | {CUSTOM_MOVES: {key.removeprefix(prefix): entries[key] for key in dotted}}


def _either(words: list[str]) -> str:
    return f"Did you mean {', '.join(words[:-1])} or {words[-1]}?"


def _reading(rule: HouseRule, read: Reader, value: Any, context: Context) -> Any:
    try:
        return read(value, context)
    except Wrong:
        if rule.numeric:
            raise
        choices = ", ".join(str(each).lower() for each in rule.values)
        raise Wrong(f"This cannot be {shown(value)}. Choose from: {choices}.") from None


def _number(number: Number, value: Any, context: Context) -> int:
    if not number.least <= (whole := scalars.whole(value)) <= number.most:
        span = f"from {number.least:,} to {number.most:,}"
        raise Wrong(
            f"This runs {span}, so it cannot be {whole:,}. Its usual value is {number.value}."
        )
    return whole
