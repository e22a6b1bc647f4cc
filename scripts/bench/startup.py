"""`grapple show` from start to exit."""

import sys
from functools import partial

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Section, interleaved, require, row, scaled, seconds
from tests.support.server import GRAPPLE
from tests.support.terminal import on_terminal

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
    for way, run in {"piped": output_of, "terminal": on_terminal}.items():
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
