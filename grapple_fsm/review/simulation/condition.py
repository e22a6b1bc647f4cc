"""What a simulation waits for: a path of `trace`, a sign and a value."""

import re
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any, NamedTuple

from msgspec import inspect

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, choices
from grapple_fsm.files.coerce.scalars import MINUS_SIGNS
from grapple_fsm.files.coerce.words import Roster, Vocabulary, squeeze
from grapple_fsm.files.mistakes import shown
from grapple_fsm.referee.history import History
from grapple_fsm.review.names import LONGEST_PATH
from grapple_fsm.review.trace.paths import OfFighter, OfGrapple, Watched, watch
from grapple_fsm.review.wording import worded

_PARTS = re.compile(r"(.*[^<>=!\s])\s*(<=|>=|==?)\s*([^<>=\s][^=]*)", re.DOTALL)
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_NOTHING = ("none", "null")
_NUMBERS = (inspect.IntType, inspect.FloatType)


class Condition(NamedTuple):
    watched: Watched
    path: str
    sign: str
    value: Any

    def __str__(self) -> str:
        return f"{self.path}{self.sign}{worded(self.value)}"

    def holds(self, fight: AnyFight) -> bool:
        """Of a list, or of several grips, it is enough that one fits."""
        found = self.watched.read(fight)
        if isinstance(found, dict):
            found = list(found.values())
        return any(map(self._fits, found or [None])) if type(found) is list else self._fits(found)

    def _fits(self, found: Any) -> bool:
        if self.sign == "=" or found is None:
            return bool(found == self.value)
        return bool(found <= self.value if self.sign == "<=" else found >= self.value)


def condition(history: History, fight: AnyFight, text: str) -> Condition:
    """Raises `BadInput` for one that could never be met because of how it is spelt."""
    rules = history.rules
    typed = text[: 2 * LONGEST_PATH].replace("≤", "<=").replace("≥", ">=").strip()
    if not (parts := _PARTS.fullmatch(typed)):
        first, last = fight.order[0], fight.order[-1]
        example = f"'{first}>{last}=pinned' or 'winner={first}'"
        form = "A condition is a path, then =, <= or >=, then a value"
        raise BadInput(f"{form}, such as {example}. {shown(text)} is not.")
    watched, sign = watch(history, parts[1]), parts[2].replace("==", "=")
    now = watched.read(fight)
    kinds = list(_declared(rules, fight, watched))
    if not (kinds or watched.is_found) and isinstance(watched, OfFighter):
        fields = rules.view(fight)["fighters"][watched.owner]
        inner = fields.get(watched.field.partition(".")[0])
        known = inner if isinstance(inner, dict) else fields
        raise BadInput(f"{watched.owner} has no {shown(watched.field)}. {choices(known)}")
    path = watched.spelt() if kinds else watched.path()
    if isinstance(now, dict) and not isinstance(watched, OfGrapple):
        raise BadInput(f"Say which part of {path}. {choices(now)}")
    value = _value(rules, fight, path, parts[3].strip(), now, kinds)
    if sign != "=" and type(value) not in (int, float):
        raise BadInput(f"{sign} compares numbers, so use = with {path}.")
    return Condition(watched, path, sign, value)


def _value(
    rules: AnyRules, fight: AnyFight, path: str, text: str, now: Any, kinds: Sequence[inspect.Type]
) -> Any:
    if path in ("winner", "turn"):
        sides = [side[0].side or side[0].name for side in fight.sides.values()]
        names = sides if path == "winner" else list(fight.fighters)
        return _chosen(Roster(names).find(text), path, text, names)
    if type(now) is bool or any(isinstance(kind, inspect.BoolType) for kind in kinds):
        return _chosen(_FLAGS.get(text.lower()), path, text, ["true", "false"])
    words = [str(each) for kind in kinds for each in getattr(kind, "values", ())]
    if path.endswith(".conditions"):
        words = list(dict.fromkeys([*words, *rules.conditions]))
    elif rule := rules.house_rules.get(path.removeprefix("house_rules.")):
        words = [str(each) for each in rule.values]
    if type(now) in (int, float) or any(isinstance(kind, _NUMBERS) for kind in kinds):
        return _number(path, text)
    if words:
        return _chosen(Vocabulary(words, rules.synonyms).find(text), path, text, words)
    if path.endswith(".holding"):
        items = list(rules.item_names(fight))
        return _chosen(Vocabulary(items, {}).find(text), path, text, items)
    return None if text.lower() in _NOTHING else Roster(fight.fighters).find(text) or text


def _chosen(found: Any, path: str, text: str, known: Sequence[str]) -> Any:
    if found is None and text.lower() not in _NOTHING:
        raise BadInput(f"{path} is never {shown(text)}. {choices(known)}")
    return found


def _number(path: str, text: str) -> float:
    try:
        if isfinite(number := float(text.translate(MINUS_SIGNS))):
            return int(number) if number.is_integer() else number
    except ValueError:
        pass
    raise BadInput(f"{path} is a number, which {shown(text)} is not.")


def _declared(rules: AnyRules, fight: AnyFight, watched: Watched) -> Iterator[inspect.Type]:
    """The types that the game gives a value, which need not be in the fight yet."""
    state, keys = inspect.type_info(rules.fight_type), (watched.field or "state").split(".")
    if isinstance(watched, OfGrapple):
        grapples = list(_within(state, ["grapples"]))
        if not (kinds := list(_within(grapples[0], keys))):
            fields = [each.encode_name for each in getattr(grapples[0], "fields", ())]
            raise BadInput(f"A grip has no {shown(watched.field)}. {choices(fields)}")
        yield from kinds
    elif isinstance(watched, OfFighter):
        fighter = fight.fighters.get(watched.owner)
        if fighter is None:
            absent = f"{watched.owner} is not in the fight at this point."
            raise BadInput(f"{absent} {choices(fight.fighters)}")
        for kind in (type(fighter), rules.fighter_spec_type):
            if watched.is_found or kind is type(fighter):
                yield from _within(inspect.type_info(kind), keys)
    else:
        yield from _within(state, keys)


def _within(kind: inspect.Type, keys: Sequence[str]) -> Iterator[inspect.Type]:
    """Each type of the value at these keys. That of a list is the type of its items."""
    match kind:
        case inspect.Metadata():
            yield from _within(kind.type, keys)
        case inspect.UnionType():
            for each in kind.types:
                yield from _within(each, keys)
        case inspect.CollectionType():
            yield from _within(kind.item_type, keys)
        case _ if not keys:
            yield kind
        case inspect.StructType():
            for field in kind.fields:
                if squeeze(field.encode_name) == squeeze(keys[0]):
                    yield from _within(field.type, keys[1:])
        case inspect.DictType():
            known = [
                word for key in _within(kind.key_type, ()) for word in getattr(key, "values", ())
            ]
            if Vocabulary(known, {}).find(keys[0]):
                yield from _within(kind.value_type, keys[1:])
