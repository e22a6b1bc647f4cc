"""The labels that someone asks for, read as those of an opening are."""

from collections.abc import Iterable, Mapping

from grapple_fsm.engine.fields import MAX_LABELS
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.files.coerce import containers, scalars
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.mistakes import Wrong, shown


def labels_from(labels: Mapping[str, object] | None) -> dict[str, str]:
    try:
        return dict(containers.mapping(_name, _name, most=MAX_LABELS)(labels or {}, Context()))
    except Wrong as wrong:
        raise BadInput(*(Problem(each.message, "label") for each in wrong.mistakes)) from None


def labels_in(words: Iterable[str]) -> dict[str, str]:
    """Each is NAME=VALUE."""
    labels: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise BadInput(f"A label is NAME=VALUE, such as guild=42, not {shown(word)}.")
        if labels.setdefault(name, value) != value:
            raise BadInput(f"An encounter has one value for a label, and {shown(name)} has two.")
    return labels_from(labels)


def _name(value: object, _: Context) -> str:
    if name := scalars.name(value):
        return name
    raise Wrong("A label's name and its value cannot be empty.")
