"""Finding a canonical field in what was typed, so that a mistake in it can be given its line."""

import re
from collections.abc import Mapping
from typing import Any

from grapple_fsm.files.coerce.words import squeeze
from grapple_fsm.files.mistakes import Place


def key_in(entries: Mapping[Any, Any], word: str) -> str:
    """The key as it was typed, or else the word itself."""
    if word in entries:
        return word
    wanted = squeeze(word)
    return next((key for key in entries if squeeze(str(key)) == wanted), word)


def place_of(field: str | None, value: Any) -> Place:
    """The place of a field such as `grapples[0].holder`. A name in it may have dots."""
    if not field:
        return ()
    if isinstance(value, list) and (found := re.match(r"\[(\d+)\]\.?", field)):
        index = int(found[1])
        entry = value[index] if index < len(value) else None
        return (index, *place_of(field[found.end() :], entry))
    if isinstance(value, str) and re.fullmatch(r"\[\d+\]", field):
        return ()  # The list was typed as text.
    if isinstance(value, Mapping):
        for end in reversed([found.start() for found in re.finditer(r"[.\[]|$", field)]):
            if (key := key_in(value, field[:end])) in value:
                return (str(key), *place_of(field[end:].removeprefix("."), value[key]))
    return (field,)
