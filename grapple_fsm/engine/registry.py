"""The rule sets that are installed, found by their entry points."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from grapple_fsm.engine.entry_points import entry_points
from grapple_fsm.engine.rule_set import AnyRules, RuleSet
from grapple_fsm.errors import BadInput, suggestion

DEFAULT = "gurps"
# The bundled games come first, and no other package can take their names.
_FOUND = sorted(
    entry_points(group="grapple_fsm.rule_sets"),
    key=lambda each: (not each.value.startswith("grapple_fsm."), each.name != DEFAULT, each.name),
)
NAMES = tuple(dict.fromkeys(each.name for each in _FOUND))


@cache
def rule_set(name: str) -> AnyRules:
    """The rule set of this name. Each is imported on first use."""
    if name not in NAMES:
        raise BadInput(f"There are no rules called {name!r}. {suggestion(name, NAMES)}")
    found = next(each for each in _FOUND if each.name == name)
    try:
        rules = found.load()
    except Exception as error:
        raise BadInput(f"The rules {name!r} do not load from {found.value}: {error!r}.") from error
    if not isinstance(rules, RuleSet) or rules.name != name:
        raise BadInput(f"{found.value} is not a `RuleSet` object whose `name` is {name!r}.")
    return rules


def installed() -> Iterator[AnyRules]:
    """Those that load, so that one broken package does not stop the other games."""
    for name in NAMES:
        with suppress(BadInput):
            yield rule_set(name)
