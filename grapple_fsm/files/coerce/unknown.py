"""What to say of a move, a field or a house rule that the game does not have."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from msgspec import inspect

from grapple_fsm.engine.registry import installed
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import suggestion
from grapple_fsm.files.coerce.kinds import struct_info, structs_in, words_for
from grapple_fsm.files.coerce.words import Vocabulary, fold, squeeze
from grapple_fsm.files.mistakes import shown
from grapple_fsm.referee.schema import move_types

# The fields that say in what manner a move is made. People take their values for moves.
_MANNERS = ("with", "how", "to")


def unknown_field(rules: AnyRules, known: Iterable[str], typed: str) -> str:
    advice = of_another_game(rules, "field", typed) or f" {suggestion(typed, known)}"
    return f"There is no field {shown(typed)} here.{advice}"


def unknown_move(rules: AnyRules, typed: str) -> str:
    advice = (
        as_a_manner(rules, typed)
        or by_meaning(rules, typed)
        or of_another_game(rules, "move", typed)
        or _near_move(rules, typed)
        or by_meaning(rules, typed, misspelt=True)
        or f" `grapple rules {rules.name}` lists the moves."
    )
    return f"There is no move {shown(typed)} here.{advice}"


def of_another_game(rules: AnyRules, what: str, typed: str) -> str:
    """A sentence for a field, a move or a house rule that only other rules have, or nothing."""
    word = squeeze(typed)
    if word not in _words(rules, what):
        for other in installed():
            if word in _words(other, what):
                return f" It is a {what} of {other.title}, and this fight is {rules.title}."
    return ""


@cache
def _words(rules: AnyRules, what: str) -> frozenset[str]:
    if what == "move":
        return frozenset(map(squeeze, rules.moves))
    if what == "house rule":
        return frozenset(map(squeeze, [*rules.house_rules, *rules.numbers]))
    kinds = inspect.multi_type_info([rules.setup_type, *move_types(rules).values()])
    fields = (field for kind in kinds for struct in structs_in(kind) for field in struct.fields)
    return frozenset([rules.clock, *(squeeze(field.encode_name) for field in fields)])


def as_a_manner(rules: AnyRules, typed: str) -> str:
    """A sentence for a word such as `dodge`, which is one way of making a move, or nothing."""
    for do, field, words in _manners(rules):
        if word := words.find(typed):
            return f" The move is `{do}`, and it takes `{field}: {word}`."
    return ""


@cache
def _manners(rules: AnyRules) -> list[tuple[str, str, Vocabulary]]:
    return [
        (do, field.encode_name, Vocabulary(words_for(rules, field.type), rules.synonyms))
        for do, move in rules.moves.items()
        for field in struct_info(move).fields
        if field.encode_name in _MANNERS
    ]


def by_meaning(rules: AnyRules, typed: str, *, misspelt: bool = False) -> str:
    """A sentence for a word such as `handcuff`, which is what some moves do, or nothing."""
    fits = Vocabulary.near_miss if misspelt else Vocabulary.find
    found = [
        f"`{do}`"
        for do, move in rules.moves.items()
        if fits(Vocabulary(move.also_called, {}), typed)
    ]
    return f" Try {' or '.join(found)}." if found else ""


def _near_move(rules: AnyRules, typed: str) -> str:
    """A slip keeps its first letter: `shove` is no kind of `move`."""
    alike = [do for do in move_types(rules) if do[0] == squeeze(typed)[:1]]
    if slips := get_close_matches(fold(typed[:100]), alike, n=1, cutoff=0.7):
        return f" Did you mean {slips[0]}?"
    return ""
