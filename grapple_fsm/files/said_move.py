"""A move as it is said in a chat, where no shell has split it and a phone may have restyled it."""

import re
from typing import Any

from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput
from grapple_fsm.files.coerce.words import Roster, Vocabulary
from grapple_fsm.files.mistakes import shown
from grapple_fsm.files.typed_move import in_full, move_fields
from grapple_fsm.referee.schema import move_types

MAX_LENGTH = 10_000

# A quote opens only where a word or a value starts, and never closes inside a word. So the
# apostrophes of `D'Arcy` and `'it's mud'` are text.
_WORD_PART = re.compile(
    r"""
      (?<![^\s=:'"]) (?: "(.*?)" | '(.*?)' | [“”„](.*?)[”“] | [‘’‚](.*?)[’‘] | «(.*?)» ) (?!\w)
    | (?<![^\s=]) (?P<unclosed> ["'“„‘«] )
    | (?<!\S) (?P<dashes> [—–]-? ) (?=[^\W\d])
    | (?P<space> \s+ )
    | (.)
    """,
    re.VERBOSE | re.DOTALL,
)
_ONLY_FOR_THE_COMMAND = ("store", "json", "dry-run", "wait-for")
_HELP = {"help", "-h", "?"}


def words_of(line: str) -> list[str]:
    if not isinstance(line, str):
        raise BadInput(f"A move is said as text, not as {type(line).__name__}.")
    if len(line) > MAX_LENGTH:
        raise BadInput(f"A move takes at most {MAX_LENGTH:,} characters, not {len(line):,}.")
    words = [""]
    for part in _WORD_PART.finditer(line.strip()):
        if part["unclosed"]:
            raise BadInput(
                f"The quote at {shown(part.string[part.start() :])} is never closed. "
                "A word that starts with an apostrophe goes in double quotes."
            )
        if part["space"]:
            words.append("")
        else:
            words[-1] += "--" if part["dashes"] else part[part.lastindex or 0]
    return words


def said_number(words: list[str], n: int | None) -> int | None:
    """The number that the move must get: `n`, or that of `--number`."""
    if (typed := move_fields(None, "", words).get("number")) is None:
        return n
    if not re.fullmatch("#?[0-9]{1,18}", typed):
        raise BadInput(f"--number takes a whole number, not {shown(typed)}.")
    if n not in (None, number := int(typed.lstrip("#"))):
        raise BadInput(f"This move is to be number {n}, not {number}.")
    return number


def said_fields(rules: AnyRules, fight: AnyFight, words: list[str]) -> dict[str, Any]:
    """The words of `grapple move` after the encounter. Who moves may be left out."""
    kinds = move_types(rules)
    if "--help" in words or words[0].lower() in _HELP or not words[0] or words[0][0] == "-":
        offered = ", ".join(do for do, kind in kinds.items() if kind.by_fighter)
        raise BadInput(f"Say a move, then its target and any --option VALUE. The moves: {offered}.")
    moves, movers = Vocabulary(kinds, rules.synonyms), Roster([GM, *fight.fighters])
    by = None
    if words[1:] and movers.find(words[0]) and not moves.find(words[0]):
        by, *words = words
    # A move's name may be said in two words, as in `break free`.
    may_go_on = words[1:] and words[1].isalpha() and not movers.find(words[1])
    length = 2 if may_go_on and moves.find(" ".join(words[:2])) else 1
    fields = move_fields(by, " ".join(words[:length]), words[length:])
    fields.pop("number", None)
    for option in _ONLY_FOR_THE_COMMAND:
        if option in fields:
            raise BadInput(f"--{option} is for the command line alone. Leave it out.")
    return in_full(rules, fight, fields)
