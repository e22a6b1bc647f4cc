"""The rule sets, and what they share. Private: nothing here is part of the public API."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from grapple_fsm.errors import BadInput, suggestion

if TYPE_CHECKING:
    from grapple_fsm.engine.rule_set import AnyRules

NAMES = ("gurps", "exalted")
DEFAULT = NAMES[0]


@cache
def rule_set(name: str) -> "AnyRules":
    """The rule set of this name. Each is imported on first use."""
    if name not in NAMES:
        raise BadInput(f"There are no rules called {name!r}. {suggestion(name, NAMES)}")
    rules: AnyRules = import_module(f"grapple_fsm.games.{name}").RULES
    return rules
