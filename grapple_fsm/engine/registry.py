"""The rule sets that are installed, found by their entry points."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Union, cast

from msgspec.json import Decoder

from grapple_fsm.engine.entry_points import EntryPoint, entry_points
from grapple_fsm.engine.rule_set import AnyRules, RuleSet
from grapple_fsm.errors import BadInput, suggestion

DEFAULT = "gurps"


def _is_bundled(found: EntryPoint) -> bool:
    return found.value.startswith("grapple_fsm.games.")


# The bundled games come first, and no other package can take their names.
_FOUND = sorted(
    set(entry_points(group="grapple_fsm.rule_sets")),
    key=lambda each: (not _is_bundled(each), each.name != DEFAULT, each),
)
NAMES = tuple(dict.fromkeys(each.name for each in _FOUND))


@cache
def rule_set(name: str) -> AnyRules:
    """The rule set of this name. Each is imported on first use."""
    if name not in NAMES:
        raise BadInput(f"There are no rules called {name!r}. {suggestion(name, NAMES)}")
    found, *rivals = (each for each in _FOUND if each.name == name)
    if rivals and not _is_bundled(found):
        values = " and ".join(each.value for each in (found, *rivals))
        raise BadInput(f"The rules {name!r} are claimed by {values}. Uninstall all but one.")
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise BadInput(f"{found.value} needs a name of a-z, 0-9 and _, not {name!r}.")
    try:
        rules = found.load()
        if isinstance(rules, RuleSet) and not _is_bundled(found):
            _try_out(rules)
    except Exception as error:
        raise BadInput(f"The rules {name!r} do not load from {found.value}: {error!r}.") from error
    if not isinstance(rules, RuleSet) or getattr(rules, "name", None) != name:
        raise BadInput(f"{found.value} is not a `RuleSet` object whose `name` is {name!r}.")
    return rules


def _try_out(rules: AnyRules) -> None:
    """Raises now what would later stop a job that asks every game, such as starting the server."""
    union: Any = Union
    Decoder(cast(Any, tuple)[union[tuple(rules.moves.values())], union[rules.event_types]])
    Decoder(rules.setup_type)
    _ = rules.title, rules.clock, rules.house_rules, rules.machine.triggers


def installed() -> Iterator[AnyRules]:
    """Those that load, so that one broken package does not stop the other games."""
    for name in NAMES:
        with suppress(BadInput):
            yield rule_set(name)


def faults() -> Iterator[str]:
    """Why each entry point that cannot be used is left out."""
    for name in NAMES:
        try:
            rule_set(name)
        except BadInput as error:
            yield str(error)
    bundled = {each.name for each in _FOUND if _is_bundled(each)}
    for each in _FOUND:
        if each.name in bundled and not _is_bundled(each):
            yield f"{each.value} is ignored: the name {each.name!r} belongs to a bundled game."
