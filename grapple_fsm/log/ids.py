"""Encounter ids, which are safe in a key, a URL, a file name and a command line."""

import re
import secrets
from collections.abc import Callable

from grapple_fsm.errors import BadInput

MAX_ID_LENGTH = 64

_VALID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{MAX_ID_LENGTH - 1}}}")
# No vowels, so no words, and nothing that looks like another character.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_SYMBOLS = _LETTERS + "23456789"


def is_id(text: str) -> bool:
    return _VALID.fullmatch(text) is not None


def checked_id(text: str, what: str = "an encounter id") -> str:
    if is_id(text):
        return text
    raise BadInput(
        f"{text[: MAX_ID_LENGTH + 1]!r} is not {what}. Use up to {MAX_ID_LENGTH} of "
        "a-z, A-Z, 0-9, '.', '_' and '-', starting with a letter or a digit."
    )


def new_id(choice: Callable[[str], str] = secrets.choice) -> str:
    """It starts with a letter, so that nothing takes it for a number."""
    return choice(_LETTERS) + "".join(choice(_SYMBOLS) for _ in range(9))


def new_mark() -> str:
    """A life, a stamp or a store object's own name: never the same twice."""
    return secrets.token_hex(12)
