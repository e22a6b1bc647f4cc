"""`grapple show` from start to exit."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Section, interleaved, require, row, scaled, seconds
from tests.support.server import GRAPPLE

GOAL = Goal("at most", 2)
TRIVIAL = """
from cyclopts import App

app = App()


@app.command
def show(encounter: str) -> None:
    print(encounter)


app()
"""


def show(lab: Lab) -> Section:
    trivial = lab.folder / "trivial.py"
    trivial.write_text(TRIVIAL)
    commands = {"trivial": ("nothing", [sys.executable, trivial, "show", "nothing"])}
    for game, fight in lab.medium_fights.items():
        for store, url in lab.stores.items():
            name = lab.stored(url, fight, lab.sizes.short)
            commands[f"{game}, {store}"] = (name, [GRAPPLE, "show", name, "--store", url])
    rows = []
    for way, run in {"piped": output_of, "terminal": _on_terminal}.items():
        for name, command in commands.values():
            require(name in run(*command), f"{command} did not show its encounter.")
        sides = {case: partial(seconds, run, *command) for case, (_, command) in commands.items()}
        times = interleaved(lab.sizes.rounds, sides)
        peer = scaled(1000, times.pop("trivial"))
        rows += [
            row(f"{c}, {way}", "ms", scaled(1000, each), peer, GOAL) for c, each in times.items()
        ]
    method = f"An encounter of {lab.sizes.short:,} moves, after one run that does not count."
    return Section("grapple show as a whole process", "a trivial cyclopts command", method, rows)


def _on_terminal(*command: object) -> str:
    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color"}
    ends: dict[str, Any] = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    printed = b""
    with subprocess.Popen(list(map(str, command)), env=env, **ends) as process:
        os.close(terminal)
        # Linux ends a terminal with an error, where a pipe would give an empty read.
        with suppress(OSError):
            while chunk := os.read(screen, 2**16):
                printed += chunk
    os.close(screen)
    require(process.returncode == 0, f"{command[0]} failed:\n{printed.decode()}")
    return printed.decode()
