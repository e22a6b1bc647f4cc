"""How the jobs that read a whole log grow with it."""

import json
import sys
from functools import partial

from bench.lab import OPENING_MOVES, Lab, say
from bench.once import JOBS
from bench.processes import output_of
from bench.rows import Goal, Section, interleaved, row

TIME_GOAL = Goal("at most", 11)
MEMORY_GOAL = Goal("at most", 1.5)


def ten_times_longer(lab: Lab) -> Section:
    rows, sizes, url = [], lab.sizes, lab.stores["Redis"]
    for game, medium in lab.medium_fights.items():
        warm_up = (lab.stored(url, medium, OPENING_MOVES), OPENING_MOVES)
        logs = [
            (lab.stored(url, lab.long_fights[game], sizes.long), sizes.long),
            (lab.stored(url, medium, sizes.medium), sizes.medium),
        ]
        for job in JOBS:
            say(f"        {game}, {job}")
            sides = {log: partial(_in_new_process, job, url, warm_up, log) for log in logs}
            results = interleaved(sizes.few_rounds, sides)
            (times, peaks), (base_times, base_peaks) = (
                zip(*results[log], strict=True) for log in logs
            )
            rows.append(row(f"{game}, {job}, time", "s", times, base_times, TIME_GOAL))
            rows.append(row(f"{game}, {job}, memory", "MB", peaks, base_peaks, MEMORY_GOAL))
    method = (
        "On Redis, each in a new process. Time leaves out imports and a warm-up on a short log. "
        "Memory is the whole process's peak RSS. The export is an archive."
    )
    work = f"replay, audit and export of {sizes.long:,} moves"
    return Section(work, f"{sizes.medium:,} moves", method, rows)


def _in_new_process(*order: object) -> list[float]:
    printed = output_of(sys.executable, "-P", "-m", "bench.once", given=json.dumps(order))
    return list(json.loads(printed))
