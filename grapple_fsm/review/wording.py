"""Values and counts in words."""

from typing import Any


def worded(value: Any) -> str:
    """A value of the state, for people."""
    if value is None or value in ([], (), {}):
        return "none"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(worded, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {worded(each)}' for key, each in value.items())}}}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def briefly(value: Any) -> str:
    """A value of a state or a move, in a few words."""
    return "set" if value and isinstance(value, dict) else worded(value)
