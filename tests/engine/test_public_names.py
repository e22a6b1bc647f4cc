"""The engine's public names are promised for ever: they are enough, and none is spare."""

import ast
import re

import pytest

from grapple_fsm import engine
from tests.support.docs import ROOT

GAMES = ("grapple_fsm/games/gurps", "grapple_fsm/games/exalted", "examples/d20/grapple_d20")


def names_used_by(game):
    """In full, all that it takes from grapple-fsm outside its own folder."""
    names = set()
    for path in (ROOT / game).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{each.name}" for each in node.names}
            elif isinstance(node, ast.Import):
                names |= {each.name for each in node.names}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "engine":
                names.add(f"grapple_fsm.engine.{node.attr}")
    ours = {name for name in names if name.startswith("grapple_fsm")} - {"grapple_fsm.engine"}
    own = game.replace("/", ".")
    return {name.removeprefix("grapple_fsm.engine.") for name in ours if not name.startswith(own)}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_imports_only_public_names(game):
    assert names_used_by(game) - set(engine.__all__) == set()


def test_some_game_needs_each_public_name():
    assert set(engine.__all__).difference(*map(names_used_by, GAMES)) == set()


def test_the_manual_lists_exactly_the_public_names():
    table = (ROOT / "docs/rule-sets.md").read_text("utf-8").partition("| for | names |")[2]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(engine.__all__)
