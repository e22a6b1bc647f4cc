"""Field types that tell readers of files, forms and command lines what a value means.

The hints travel in the JSON Schema as `x-` keys:

- `x-names`: the text names a `fighter`, an `item` or a `roll`. As a mapping's key, or with
  `x-new`, it introduces a fighter or an item; anywhere else it refers to one. Or it names one of
  the game's own words: a `move`, a `purpose`, a `trigger`, a `posture` or a `place` on the body.
- `x-formula`: the text is traits and an offset, such as `judo-2`.
- `x-words`: the text is an open vocabulary, folded like a field name. These words have rules.
- `x-notation`: the text is dice notation, such as `1d+2` or `sw+1 cut`.
- `x-verbatim`: the text has a pattern, but keeps its case and its spaces.
- `x-partial`: the mapping holds some of the fields of a `fighter` or of the `house_rules`.
- `x-gm-only`: a fighter's seat may not send the field (`true`), or these values of it.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, json

GM = "gm"
# The rule that the game master's own moves cite: a finer name under a heading of every rule set.
GM_RULE = "turn.gm"
SPECTATOR = "spectator"
RESERVED_NAMES = (GM, SPECTATOR)

MAX_FIGHTERS = 200
MAX_NAME_LENGTH = 100
MAX_TEXT_LENGTH = 2000
MAX_DICE = 2000
MAX_LABELS = 20


def hint(description: str | None = None, /, **hints: object) -> Meta:
    """A field's help, and any of the hints above: `gm_only=True` is `x-gm-only`."""
    extras = {f"x-{key.replace('_', '-')}": value for key, value in hints.items()}
    return Meta(description=description, extra_json_schema=extras or None)


class Data(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The base of everything that rules read or store. Being frozen, it makes no cycles."""


D = TypeVar("D", bound=Struct)


def recast(source: Struct, kind: type[D], /, **changes: Any) -> D:
    """A `kind` with the fields that it shares with `source`, by name, and these changes."""
    shared = _shared(kind.__struct_fields__, source.__struct_fields__)
    return kind(**{name: getattr(source, name) for name in shared} | changes)


@lru_cache(maxsize=256)
def _shared(ours: tuple[str, ...], theirs: tuple[str, ...]) -> frozenset[str]:
    return frozenset(ours).intersection(theirs)


def as_json_values(value: object) -> Any:
    """Plain values, with lists where `msgspec.to_builtins` would keep tuples."""
    return json.decode(json.encode(value))


Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT_LENGTH)]
FighterName = Annotated[Name, hint(names="fighter")]
NewFighterName = Annotated[Name, hint(names="fighter", new=True)]
ItemName = Annotated[Name, hint(names="item")]
RollLabel = Annotated[str, Meta(max_length=2 * MAX_NAME_LENGTH), hint(names="roll")]

Time = Annotated[int, Meta(ge=0, le=10**9)]
Coordinate = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Hex = tuple[Coordinate, Coordinate]

# Wide on purpose: an impossible roll is refused by the rules, which can name its dice.
Pips = Annotated[int, Meta(ge=-(10**6), le=10**6)]
GivenRoll = Pips | Annotated[tuple[Pips, ...], Meta(max_length=MAX_DICE)]
GivenRolls = Annotated[dict[RollLabel, GivenRoll], Meta(max_length=1000)]
LabelName = Annotated[
    Name, Meta(pattern="^[^=]+$"), hint("A label's name has no `=`.", verbatim=True)
]
Labels = Annotated[dict[LabelName, Name], Meta(max_length=MAX_LABELS)]
HouseRuleValues = Annotated[
    dict[str, bool | int | str | dict[str, Any]], hint(partial="house_rules")
]


def name_problem(name: str, taken: Iterable[str]) -> str | None:
    """Why a new fighter cannot have this name."""
    folded = name.casefold()
    if folded in RESERVED_NAMES:
        return f"The name {name!r} is reserved. Call the fighter something else."
    for other in taken:
        if other.casefold() == folded:
            return (
                f"There is already a fighter called {other}. Names must differ by more than case."
            )
    return None
