"""What a table may change: the readings of the rules, their numbers, and moves of its own."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from grapple_fsm.engine.custom_rule import MAX_CUSTOM_MOVES, CustomName, CustomRule
from grapple_fsm.engine.fields import Data, as_json_values
from grapple_fsm.errors import BadInput, Problem, suggestion

Value = bool | int | str
CUSTOM_MOVES = "custom_moves"


class Number(NamedTuple):
    """A modifier or a threshold. Logs store only changes, so its `value` never changes."""

    value: int
    meaning: str
    least: int = -100
    most: int = 100
    # The rule that a term cites. By default, its id up to the dot.
    rule: str | None = None


class HouseRules(Data, frozen=True, kw_only=True):
    """A game adds a field for each reading, with the question that it settles as its hint.

    Its values, default first, are its `Literal` or else its `examples`. A field has no default of
    its own, because logs hold every reading. One that is added later needs a field default: that
    is its value in older logs.
    """

    # The game's numbers, by id.
    declared: ClassVar[Mapping[str, Number]] = {}

    # Only those that differ from the game's own.
    numbers: dict[str, int] = {}
    custom_moves: Annotated[dict[CustomName, CustomRule], Meta(max_length=MAX_CUSTOM_MOVES)] = {}

    def number(self, id: str) -> int:
        return self.numbers.get(id, self.declared[id].value)

    def custom_rules(self, names: Iterable[str]) -> dict[str, CustomRule]:
        """Those of these custom moves that exist, by their fields in a fight file."""
        moves = self.custom_moves
        return {
            f"house_rules.{CUSTOM_MOVES}.{name}": moves[name] for name in names if name in moves
        }

    def flat(self) -> dict[str, Any]:
        """As a fight file has them."""
        values: dict[str, Any] = asdict(self)
        del values["numbers"], values[CUSTOM_MOVES]
        numbers, moves = self.numbers, self.custom_moves
        custom = {CUSTOM_MOVES: as_json_values(moves)} if moves else {}
        return values | numbers | custom


H = TypeVar("H", bound=HouseRules)


class HouseRule(Data, frozen=True):
    key: str
    question: str
    default: Value
    # Every value, or for a numeric rule the few that a dispute tries.
    values: tuple[Value, ...]
    numeric: bool
    # Its value in logs from before it existed.
    older: Value | None
    # The value that suits strangers, whose word on what happened cannot be taken.
    with_fair_dice: Value | None


@cache
def declared_by(struct: type[HouseRules]) -> dict[str, HouseRule]:
    own = msgspec.structs.fields(struct)[len(HouseRules.__struct_fields__) :]
    return {field.name: _house_rule(field) for field in own}


def _house_rule(field: msgspec.structs.FieldInfo) -> HouseRule:
    if get_origin(field.type) is not Annotated:
        raise TypeError(f"The house rule `{field.name}` needs its question, as a `hint`.")
    kind, meta = get_args(field.type)
    values = tuple(meta.examples or get_args(kind) or (False, True))
    older = None if field.required else field.default
    strict = (meta.extra_json_schema or {}).get("x-with-fair-dice")
    return HouseRule(field.name, meta.description, values[0], values, kind is int, older, strict)


def stated(struct: type[H], values: Mapping[str, Any]) -> H:
    """An opening's house rules. One that has every first reading and no later one is older."""
    declared = declared_by(struct)
    is_older = all((key in values) == (rule.older is None) for key, rule in declared.items())
    defaults = {key: rule.default for key, rule in declared.items()}
    return _built(struct, values if is_older else {**defaults, **values})


def changed(current: H, changes: Mapping[str, Any]) -> H:
    """These house rules with some changed. Raises `BadInput`."""
    return _built(type(current), merged(current.flat(), changes))


def merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Custom moves change one by one, and a null one stands for its removal."""
    both = {**values, **changes}
    if CUSTOM_MOVES in values and CUSTOM_MOVES in changes:
        both[CUSTOM_MOVES] = {**values[CUSTOM_MOVES], **changes[CUSTOM_MOVES]}
    return both


def _built(struct: type[H], values: Mapping[str, Any]) -> H:
    readings, numbers = declared_by(struct), {}
    fields: dict[str, Any] = {}
    for key, value in values.items():
        if key in readings:
            fields[key] = value
        elif key == CUSTOM_MOVES and isinstance(value, Mapping):
            fields[key] = {name: rule for name, rule in value.items() if rule is not None}
            if len(fields[key]) > MAX_CUSTOM_MOVES:
                most = f"A table has at most {MAX_CUSTOM_MOVES} custom moves. Remove one first."
                raise BadInput(Problem(most, f"house_rules.{key}"))
        elif (number := struct.declared.get(key)) is None:
            offer = suggestion(key, [*readings, *struct.declared])
            raise BadInput(
                Problem(f"There is no house rule {key!r}. {offer}", f"house_rules.{key}")
            )
        elif type(value) is not int or not number.least <= value <= number.most:
            span = f"Give a whole number from {number.least} to {number.most}."
            raise BadInput(Problem(span, f"house_rules.{key}"))
        elif value != number.value:
            numbers[key] = value
    try:
        return msgspec.convert(fields | {"numbers": numbers}, struct)
    except msgspec.ValidationError as error:
        raise BadInput(Problem(str(error), "house_rules")) from None
