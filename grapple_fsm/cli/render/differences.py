"""Printing how values changed."""

from collections.abc import Sequence
from typing import Any

from grapple_fsm.cli.render.terminal import Part, say
from grapple_fsm.review.values import Change, worded


def print_heading(text: str) -> None:
    say()
    say((text, "bold underline"))


def print_changes(heading: str, changes: Sequence[Change]) -> None:
    print_heading(heading)
    width = max((len(change.path) for change in changes), default=0)
    for change in changes:
        say(f"  {change.path:<{width}}  ", *arrow(change.before, change.after))
    if not changes:
        say(("  Nothing.", "dim"))


def arrow(before: Any, after: Any) -> list[Part]:
    return [(worded(before), "red"), " → ", (worded(after), "green")]
