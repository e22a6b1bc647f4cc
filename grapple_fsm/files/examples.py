"""The example fights that ship with each game. Each one's first line is its title."""

from pathlib import Path
from typing import NamedTuple

from grapple_fsm.engine import registry
from grapple_fsm.errors import BadInput, suggestion


class Example(NamedTuple):
    rules: str
    name: str
    title: str
    path: Path


def examples() -> list[Example]:
    return [
        Example(rules.name, path.stem, path.read_text("utf-8").split("\n")[0].lstrip("# "), path)
        for rules in registry.installed()
        for path in sorted(rules.examples.glob("*.yaml"))
    ]


def example(rules: str, name: str) -> Example:
    title = registry.rule_set(rules).title
    known = {each.name: each for each in examples() if each.rules == rules}
    if name not in known:
        others = [f"Add --rules {each.rules}." for each in examples() if each.name == name]
        advice = others[0] if others else suggestion(name, known)
        raise BadInput(f"{title} has no example called {name!r}. {advice}")
    return known[name]
