"""What a reader knows of the fight so far: who is in it, and what they carry."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.rule_set import AnyRules, Sheet
from grapple_fsm.errors import suggestion
from grapple_fsm.files.coerce import scalars
from grapple_fsm.files.coerce.words import Roster, Vocabulary, name_key
from grapple_fsm.files.mistakes import Wrong, expected, shown
from grapple_fsm.files.parse.tokens import Blank

_NUMBERED = re.compile(r"(.*?)[ _-]?([1-9][0-9]{0,3})?")


class Context:
    # Whether a roll may be half-remembered.
    half_remembered = False

    def __init__(
        self,
        fighters: Iterable[str] = (),
        items: Callable[[], Iterable[str]] = tuple,
        open_sheet: Callable[[Any], Sheet] | None = None,
        open_house_rules: Callable[[Any, "Context"], dict[str, Any]] | None = None,
        custom_moves: Iterable[str] = (),
    ) -> None:
        self.fighters = Roster(fighters)
        self._items = items
        # Reads what follows `sheet:`.
        self.open_sheet = open_sheet
        self._open_house_rules = open_house_rules
        self.custom_moves = set(custom_moves)
        self.notes: list[str] = []

    def include(self, value: Any) -> dict[str, Any]:
        """The house rules of what follows `from:`."""
        assert self._open_house_rules
        return self._open_house_rules(value, self)

    @cached_property
    def items(self) -> Roster:
        return Roster(self._items())

    def is_null(self, value: object) -> bool:
        """A fighter or an item may be called `Null`."""
        return value is None or (
            type(value) is Blank
            and value not in self.fighters.names
            and value not in self.items.names
        )


def fighter(value: object, context: Context) -> str:
    if type(value) is str and value in context.fighters.names:
        return value
    text = scalars.name(value)
    if found := context.fighters.find(text):
        return found
    if not text:
        raise expected("a fighter's name", text)
    raise Wrong(f"There is no fighter {shown(text)}. {suggestion(text, context.fighters.names)}")


def mover(value: object, context: Context) -> str:
    if type(value) is str and value in context.fighters.names:
        return value
    return GM if name_key(scalars.name(value)) == GM else fighter(value, context)


@cache
def _purposes(rules: AnyRules) -> Vocabulary:
    return Vocabulary(rules.roll_purposes, rules.synonyms)


def roll_name(rules: AnyRules, value: object, context: Context) -> str:
    if type(value) is str:
        who, _, purpose = value.rpartition(".")
        if purpose in rules.roll_purposes and who in context.fighters.names:
            return value
    text = scalars.name(value)
    who, dot, purpose = text.rpartition(".")
    if not dot or context.fighters.find(text):
        named = context.fighters.find(text) or next(iter(context.fighters.names), "Anna")
        example = f"{named}.{_purposes(rules).find(text) or rules.roll_purposes[0]}"
        raise Wrong(f"A roll's name is a fighter, a dot and a purpose, such as {example}.")
    numbered = _NUMBERED.fullmatch(purpose.strip())
    word, nth = numbered.groups() if numbered else (purpose, None)
    known = _purposes(rules).find(word)
    if known is None:
        advice = suggestion(word, rules.roll_purposes)
        raise Wrong(f"There is no roll called {shown(purpose)}. {advice}")
    return f"{fighter(who, context)}.{known}{nth if nth and nth != '1' else ''}"
