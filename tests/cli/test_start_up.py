"""What a short command imports. How long it takes stands in the benchmark."""

import subprocess
import sys

import pytest

from grapple_fsm import Referee
from tests.support.terminal import on_terminal

SLOW_TO_IMPORT = {"asyncio", "dataclasses", "icepool", "importlib.metadata", "importlib.resources"}
SLOW_TO_IMPORT |= {"rapidfuzz", "redis", "starlette", "transitions", "yaml"}


@pytest.mark.parametrize("terminal", [False, True], ids=["piped", "terminal"])
@pytest.mark.parametrize(("game", "other"), [("gurps", "exalted"), ("exalted", "gurps")])
def test_show_imports_nothing_slow_that_it_does_not_use(sqlite_url, game, other, terminal):
    with Referee(sqlite_url) as referee:
        referee.new({"rules": game, "seed": "x", "fighters": {"Anna": {}, "Bors": {}}}, id="duel")
    code = (
        "import sys; from grapple_fsm.cli import run;"
        f"run(['show', 'duel', '--store', {sqlite_url!r}]); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code]
    output = on_terminal(*command) if terminal else subprocess.check_output(command, text=True)
    printed = set(output.split())
    assert "duel" in output
    assert f"grapple_fsm.games.{game}" in printed
    unused = {f"grapple_fsm.games.{other}", "rich.console" if terminal else "rich"}
    assert printed & (SLOW_TO_IMPORT | unused) == set()
