"""Bytes as text, and text as strict JSON, within limits."""

import json
from pathlib import Path
from typing import Any

from grapple_fsm.files.mistakes import Mistake, Wrong, shown
from grapple_fsm.files.parse.limits import MAX_BODY_VALUES, MAX_DEPTH, MEGABYTE, TOO_DEEP
from grapple_fsm.files.parse.tokens import json_mistake


def file_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit, so that a larger file is never read whole."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Wrong(f"This cannot be read: {error.strerror or error}.") from None
    except ValueError:
        raise Wrong("This is no file's name.") from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Wrong(f"This is larger than the limit of {limit // MEGABYTE} MB.")


def text_of(data: bytes, limit: int, encoding: str = "utf-8-sig") -> str:
    check_size(len(data), limit)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Wrong(Mistake("This is not UTF-8 text. Save it as UTF-8.", line=line)) from None


def json_value(text: str) -> Any:
    """Strict JSON with its own types, for bodies that need no lines."""
    if text.count(",") > MAX_BODY_VALUES:
        raise Wrong(f"This has more than {MAX_BODY_VALUES:,} values.")
    try:
        value = _JSON.decode(text)
    except json.JSONDecodeError as error:
        raise Wrong(json_mistake(error)) from None
    except RecursionError:
        raise Wrong(TOO_DEEP) from None
    except ValueError:
        raise Wrong("A number in this has too many digits.") from None
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in inside for each in values if isinstance(each, dict | list)]
    if level:
        raise Wrong(TOO_DEEP)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, _ in pairs:
            if mapping.pop(key, pairs) is pairs:
                raise Wrong(f"{shown(key)} is given twice.")
    return mapping


def _no_constant(word: str) -> None:
    raise Wrong(f"This is not valid JSON: {word} is no number.")


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_no_constant)
