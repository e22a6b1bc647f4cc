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


def before_and_after(before: Any, after: Any) -> tuple[str, str]:
    """A mapping that comes or goes, such as a pending attack, is told without its empty entries."""

    def told(value: Any) -> str:
        if (before is None or after is None) and value and isinstance(value, dict):
            filled = {key: each for key, each in value.items() if each}
            return worded(filled) if filled else briefly(value)
        return worded(value)

    return told(before), told(after)
