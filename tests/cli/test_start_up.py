"""What a short command imports. How long it takes stands in the benchmark."""

import subprocess
import sys

import pytest

from grapple_fsm import Referee

SLOW_TO_IMPORT = {"asyncio", "dataclasses", "icepool", "importlib.metadata", "importlib.resources"}
SLOW_TO_IMPORT |= {"rapidfuzz", "redis", "rich", "starlette", "transitions", "yaml"}


@pytest.mark.parametrize(("game", "other"), [("gurps", "exalted"), ("exalted", "gurps")])
def test_show_imports_nothing_slow_that_it_does_not_use(sqlite_url, game, other):
    with Referee(sqlite_url) as referee:
        referee.new({"rules": game, "seed": "x", "fighters": {"Anna": {}, "Bors": {}}}, id="duel")
    code = (
        "import sys; from grapple_fsm.cli import run;"
        f"run(['show', 'duel', '--store', {sqlite_url!r}]); print(*sys.modules)"
    )
    printed = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {"duel", f"grapple_fsm.games.{game}"} <= printed
    assert printed & {*SLOW_TO_IMPORT, f"grapple_fsm.games.{other}"} == set()
