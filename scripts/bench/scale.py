"""How the jobs that read a whole log grow with it."""

import json
import sys
from statistics import median

from bench.lab import OPENING_MOVES, Lab, say
from bench.once import JOBS
from bench.processes import output_of
from bench.rows import Goal, Section, row

TIME_GOAL = Goal("at most", 11)
MEMORY_GOAL = Goal("at most", 1.5)


def ten_times_longer(lab: Lab) -> Section:
    rows, sizes, url = [], lab.sizes, lab.stores["Redis"]
    for game, medium in lab.medium_fights.items():
        warm_up = (lab.stored(url, medium, OPENING_MOVES), OPENING_MOVES)
        long = (lab.stored(url, lab.long_fights[game], sizes.long), sizes.long)
        short = (lab.stored(url, medium, sizes.medium), sizes.medium)
        for job in JOBS:
            say(f"        {game}, {job}")
            order = (short, long, short, short) if job == "audit" else (short, long) * 3
            results: dict[object, list[list[float]]] = {long: [], short: []}
            for log in order:
                results[log].append(_in_new_process(job, url, warm_up, log))
            (time, peak), (base_time, base_peak) = (
                map(median, zip(*each, strict=True)) for each in results.values()
            )
            rows.append(row(f"{game}, {job}, time", "s", [time], [base_time], TIME_GOAL))
            rows.append(row(f"{game}, {job}, memory", "MB", [peak], [base_peak], MEMORY_GOAL))
    method = (
        "On Redis, each in a new process. Time leaves out imports and a warm-up on a short log. "
        "Memory is the whole process's peak RSS. The export is an archive. A figure is the "
        "median of three, except that the long log is audited once."
    )
    work = f"replay, audit and export of {sizes.long:,} moves"
    return Section(work, f"{sizes.medium:,} moves", method, rows)


def _in_new_process(*order: object) -> list[float]:
    printed = output_of(sys.executable, "-P", "-m", "bench.once", given=json.dumps(order))
    return list(json.loads(printed))
