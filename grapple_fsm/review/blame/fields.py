"""Slips in a move's own fields, such as its target or location."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from grapple_fsm.review.blame.choices import Choice, Choices, plain, with_value
from grapple_fsm.review.blame.leads import Lead
from grapple_fsm.review.blame.playback import Ending, Playback
from grapple_fsm.review.blame.trail import Listed
from grapple_fsm.review.blame.values import findings

_TYPED, _MOVER, _DEFAULT_WORD, _OTHER_DEFAULT = 4, 5.5, 4.5, 6.5


def leads(playback: Playback) -> Iterator[Lead]:
    for n in range(1, playback.fails_at + 1):
        yield Lead(n, _TYPED, partial(_of_move, playback, n))


def _of_move(playback: Playback, n: int) -> Iterator[Lead]:
    entry = playback.entries[n]
    for choice in Choices(playback.rules, playback.fight_before(n)).within(entry.move):
        size = _size(choice)
        ending_with = partial(with_field, playback, entry, choice)
        yield Lead(n, size, partial(findings, playback, n, "field", choice, size, ending_with))


def _size(choice: Choice) -> float:
    if choice.typed:
        return _MOVER if choice.path == ("by",) else _TYPED
    return _DEFAULT_WORD if isinstance(choice.value, str) else _OTHER_DEFAULT


def with_field(playback: Playback, entry: Listed, choice: Choice, value: Any) -> Ending | None:
    other = varied(entry, choice, value)
    return other and playback.instead(entry.n, other)


def varied(entry: Listed, choice: Choice, value: Any) -> Listed | None:
    """None if the schema does not allow the value."""
    fields = with_value(plain(entry.move), choice.path, value)
    if isinstance(choice.value, str) and isinstance(value, str):
        fields["rolls"] = _renamed(fields["rolls"], f"{choice.value}.", f"{value}.")
    try:
        return entry._replace(move=msgspec.convert(fields, type(entry.move)))
    except msgspec.ValidationError:
        return None


def _renamed(rolls: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    """Whoever types the wrong name in a move may also type it in the move's rolls."""
    if any(name.startswith(new) for name in rolls):
        return rolls
    return {
        new + name.removeprefix(old) if name.startswith(old) else name: roll
        for name, roll in rolls.items()
    }
