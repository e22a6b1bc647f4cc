"""Readers of single values, each built from a field's type and hints."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, get_args

from msgspec import inspect

from grapple_fsm.engine.custom_move import custom_move_among
from grapple_fsm.engine.fields import MAX_DICE, MAX_NAME_LENGTH, Pips
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import choices, suggestion
from grapple_fsm.files.coerce import scalars
from grapple_fsm.files.coerce.context import Context, fighter, roll_name
from grapple_fsm.files.coerce.half_remembered import HalfRemembered
from grapple_fsm.files.coerce.kinds import game_words
from grapple_fsm.files.coerce.words import Vocabulary, fold
from grapple_fsm.files.mistakes import Wrong, expected, shown

Reader = Callable[[Any, Context], Any]
Hints = Mapping[str, Any]

_MAX_PIPS: int = get_args(Pips)[1].le


def bounded(kind: inspect.IntType | inspect.FloatType) -> Reader:
    parse = scalars.whole if isinstance(kind, inspect.IntType) else scalars.number

    def read(value: Any, context: Context) -> float:
        number = parse(value)
        if kind.ge is not None and number < kind.ge:
            raise expected(f"at least {kind.ge:,}", value)
        if kind.le is not None and number > kind.le:
            raise expected(f"at most {kind.le:,}", value)
        if kind.gt is not None and number <= kind.gt:
            raise expected(f"more than {kind.gt:,}", value)
        return number

    return read


def truth(value: Any, context: Context) -> bool:
    return scalars.truth(value)


@lru_cache(maxsize=512)
def choice(rules: AnyRules, values: tuple[Any, ...]) -> Reader:
    by_word = {str(value): value for value in values}
    vocabulary = Vocabulary(by_word, rules.synonyms)

    def read(value: Any, context: Context) -> Any:
        if type(value) is str and value in by_word:
            return by_word[value]
        text = scalars.written(value, f"one of {', '.join(by_word)}")
        if word := vocabulary.find(text):
            return by_word[word]
        # Between two, a guess by spelling saves nothing and may mislead: an extra is no exalt.
        offer = suggestion(text, by_word) if len(by_word) > 2 else choices(by_word)
        raise Wrong(f"This cannot be {shown(text)}. {offer}")

    return read


def text(rules: AnyRules, kind: inspect.StrType, hints: Hints, *, is_key: bool) -> Reader:
    names, is_new = hints.get("x-names"), is_key or hints.get("x-new")
    if names == "roll":
        return partial(roll_name, rules)
    if names == "move":
        return partial(_move_name, rules)
    if names and (words := game_words(rules, names)):
        return choice(rules, words)
    if hints.get("x-formula"):
        return _checked(kind, hints, partial(_formula, rules))
    if names == "fighter":
        read_name = _checked(kind, hints, lambda value, _: scalars.name(value))
        return partial(_new_fighter, read_name) if is_new else fighter
    if names == "item":
        return _checked(kind, hints, _new_item if is_new else _item)
    if "x-words" in hints:
        known = Vocabulary(hints["x-words"], rules.synonyms)
        return _checked(kind, hints, partial(_open_word, known))
    if hints.get("x-notation"):
        return _checked(kind, hints, partial(_notation, rules, kind.pattern or ""))
    if kind.pattern and not hints.get("x-verbatim"):
        return _checked(kind, hints, partial(_code, re.compile(kind.pattern)))
    is_name = kind.max_length is not None and kind.max_length <= MAX_NAME_LENGTH
    parse = scalars.name if is_name else scalars.prose
    return _checked(kind, hints, lambda value, _: parse(value))


def _checked(kind: inspect.StrType, hints: Hints, parse: Reader) -> Reader:
    pattern = re.compile(kind.pattern) if kind.pattern else None

    def read(value: Any, context: Context) -> str:
        if kind.max_length and isinstance(value, str) and len(value) > 4 * kind.max_length:
            raise Wrong(f"This is longer than {kind.max_length} characters.")
        parsed: str = parse(value, context)
        if kind.min_length and len(parsed) < kind.min_length:
            raise Wrong("This cannot be empty.")
        if kind.max_length and len(parsed) > kind.max_length:
            raise Wrong(f"This is longer than {kind.max_length} characters.")
        if pattern and not pattern.search(parsed):
            raise Wrong(f"{shown(value)} cannot be read. {hints.get('description', '')}".strip())
        return parsed

    return read


def _move_name(rules: AnyRules, value: Any, context: Context) -> Any:
    read = choice(rules, (*rules.moves, *sorted(context.custom_moves)))
    return read(value, context)


def _new_fighter(read_name: Reader, value: Any, context: Context) -> str:
    name: str = read_name(value, context)
    context.fighters.add(scalars.new_name(name))
    return name


def _item(value: Any, context: Context) -> str:
    """An unknown item passes: whether a fighter has it is for the rules to say."""
    name = scalars.name(value)
    return context.items.find(name) or name


def _new_item(value: Any, context: Context) -> str:
    """Items of one name share its first spelling, so a move means the same whoever makes it."""
    name = _item(value, context)
    context.items.add(name if name in context.items.names else scalars.new_name(name))
    return name


def _open_word(words: Vocabulary, value: Any, context: Context) -> str:
    name = scalars.name(value)
    if word := words.find(name):
        return word
    if meant := words.near_miss(name):
        raise Wrong(f"{shown(name)} has no rules, so it would do nothing. Did you mean {meant}?")
    return fold(name)


def _code(pattern: re.Pattern[str], value: Any, context: Context) -> str:
    """Text with a pattern has one spelling: no spaces, and capitals if the pattern takes them."""
    code = scalars.name(value).translate(scalars.MINUS_SIGNS).replace(" ", "")
    return code.upper() if pattern.search(code.upper()) else code.lower()


def _formula(rules: AnyRules, value: Any, context: Context) -> str:
    """`Str + Martial Arts − 1` as `strength+martial_arts-1`."""
    text = scalars.name(value).translate(scalars.MINUS_SIGNS)
    found = re.fullmatch(r"(?s)(.*?) *(?:([+-]) *(\d+))?", text)
    assert found is not None
    words = [rules.synonyms.get(word := fold(each), word) for each in found[1].split("+")]
    return "+".join(words) + (f"{found[2]}{found[3]}" if found[3] else "")


def _notation(rules: AnyRules, pattern: str, value: Any, context: Context) -> str:
    notation = scalars.notation(value)
    if pattern and re.search(pattern, notation):
        return notation
    for spelt_out in ("[a-z]+ [a-z]+$", "[a-z]{2,}"):
        notation = re.sub(spelt_out, lambda it: rules.synonyms.get(fold(it[0]), it[0]), notation)
    return notation if pattern else _as_the_game_writes(rules, notation)


def _as_the_game_writes(rules: AnyRules, damage: str) -> str:
    """Of `1d` and `1d6`, the one that its custom moves take."""
    kind = custom_move_among(rules.moves.values())
    return re.sub(r"^\d+d\b", r"\g<0>6", damage) if kind and kind.damage_flaw(damage) else damage


def given_roll(value: Any) -> int | list[int]:
    """A result, or the faces."""
    if isinstance(value, list | tuple):
        return _faces(scalars.numbers_in(value[0]) if len(value) == 1 else value)
    if isinstance(value, str) and "=" in value:
        return _added_up(*value.split("=", 1))
    try:
        return _pips(value)
    except Wrong:
        parts = scalars.numbers_in(value)
        if len(parts) > 1 or (isinstance(value, str) and "[" in value):
            return _faces(parts)
        raise


def _added_up(faces: str, total: str) -> list[int]:
    """`2+3+4 = 9`."""
    pips = _faces(scalars.numbers_in(faces))
    if sum(pips) != _pips(total):
        raise Wrong(f"These faces add up to {sum(pips)}, not {shown(total.strip())}.")
    return pips


def _faces(parts: Any) -> list[int]:
    if len(parts) > MAX_DICE:
        raise Wrong(f"A roll has at most {MAX_DICE:,} dice.")
    return [_pips(part) for part in parts]


def _pips(value: Any) -> int:
    pips = value if type(value) is int else scalars.whole(value)
    if abs(pips) > _MAX_PIPS:
        raise Wrong(f"No dice give {shown(value)}.")
    return pips


def roll(value: Any, context: Context) -> int | list[int] | HalfRemembered:
    try:
        return given_roll(value)
    except Wrong:
        if not isinstance(value, str) or "=" in value:
            raise
    half_remembered = HalfRemembered.parse(value)
    if half_remembered is None:
        raise expected("a result such as 9, or faces such as 2+3+4", value)
    if not context.half_remembered:
        raise Wrong(
            f"{shown(value)} is half-remembered. Only `grapple dispute` takes such a roll, "
            "on a move. Give the number that was rolled."
        )
    return half_remembered
