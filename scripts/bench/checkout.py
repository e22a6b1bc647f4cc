"""The cost of judging a move, beside another checkout's, on fights that the other one plays."""

import os
import sys
from functools import partial
from pathlib import Path

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Section, interleaved, row

PYTHON = ".venv/bin/python"
GOAL = Goal("at most", 1.2)
# Each runs in a checkout's own Python, and so uses only what every checkout's benchmark has.
PLAY = """
import pathlib, sys
from bench.fights import Wanted, generated

game, moves, folder = sys.argv[1], int(sys.argv[2]), pathlib.Path(sys.argv[3])
print(generated(Wanted(game, 0, moves, archives=(moves,), folder=folder)).wanted.archive(moves))
"""
JUDGE = """
import gc, statistics, sys, time
from bench.reading import Archive, Given, History, judge

history = History(Archive(sys.argv[1]))
rules, moves = history.rules, [step.record.move for step in history.walk()]
times = []
for _ in range(5):
    gc.freeze()
    fight, began = history.start.fight, time.process_time()
    for move in moves:
        fight = judge(rules, fight, move, Given(move.rolls)).fight
    times.append(time.process_time() - began)
print(statistics.median(times) * 1e6 / len(moves))
"""


def judging(lab: Lab) -> Section:
    assert lab.other
    ours = partial(_run, Path(__file__).parents[2], sys.executable)
    theirs = partial(_run, lab.other, lab.other / PYTHON)
    rows, count, folder = [], 2 * lab.sizes.short, lab.folder / lab.new_name()
    folder.mkdir()
    for game in ("gurps", "exalted"):
        archive = theirs(PLAY, game, count, folder)
        sides = {side: partial(side, JUDGE, archive) for side in (ours, theirs)}
        printed = interleaved(lab.sizes.few_rounds, sides).values()
        times = [list(map(float, each)) for each in printed]
        rows.append(row(f"{game}, CPU", "µs a move", times[0], times[1], GOAL))
    method = (
        f"The pure `judge`, on {count:,} moves that the other checkout chose and stored, so under "
        "its house rules. The run fails unless both accept every move with its dice."
    )
    version = theirs("import grapple_fsm; print(grapple_fsm.__version__)")
    return Section("judging a move", f"a checkout of {version}", method, rows)


def _run(root: Path, python: object, code: str, *arguments: object) -> str:
    path = os.pathsep.join([str(root), str(root / "scripts")])
    return output_of(python, "-P", "-c", code, *arguments, env={"PYTHONPATH": path})
