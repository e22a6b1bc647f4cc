"""Measure grapple-fsm beside its peers, on real fights.

Peers are installed in a temporary folder, and every server is started here, on loopback.
It needs Linux, and Node.js with npm for the server's rows. A missed goal is not an error.
"""

import argparse
import shutil
import signal
import sys
import time
import traceback
from pathlib import Path

from bench import (
    append,
    blame,
    capacity,
    chances,
    checkout,
    length,
    multiplayer,
    neighbours,
    page,
    reading,
    report,
    scale,
    startup,
    take_backs,
)
from bench.lab import FULL, QUICK, Lab, say
from bench.rows import Section

ROWS = {
    "redis": append.on_redis,
    "sqlite": append.on_sqlite,
    "replay": reading.replay,
    "audit": reading.audit,
    "judging": checkout.judging,
    "multiplayer": multiplayer.delivery,
    "take-backs": take_backs.ten_times_as_many,
    "show": startup.show,
    "blame": blame.search_time,
    "simulate": chances.simulated_move,
    "advise": chances.advice,
    "watchers": multiplayer.watchers,
    "workers": multiplayer.second_worker,
    "neighbours": neighbours.beside_noise,
    "capacity": capacity.cost_in_redis,
    "late": length.late_move,
    "cold": length.cold_start,
    "scale": scale.ten_times_longer,
}
NEED_NODE = {"multiplayer", "watchers", "workers", "neighbours"}


def main() -> int:
    options = _options()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    began, machine = time.monotonic(), report.machine()
    sections: dict[str, Section] = {}
    with Lab(QUICK if options.quick else FULL, options.beside) as lab:
        try:
            if ROWS.keys() - options.only <= {"judging"}:
                lab.prepare_all()
            for name in options.only:
                say(f"[{time.monotonic() - began:3.0f} s] Measuring {name}")
                try:
                    sections[name] = ROWS[name](lab)
                except Exception:
                    traceback.print_exc()
        finally:
            # What was measured before Ctrl-C is still worth having.
            seconds = round(time.monotonic() - began)
            run = report.Run(options.quick, seconds, machine, lab.versions, sections)
            print(report.as_json(run) if options.json else report.as_text(run))
            if options.write:
                page.write(options.write, run)
    if failed := [name for name in options.only if name not in sections]:
        say(f"These rows failed: {', '.join(failed)}.")
    return 1 if failed else 0


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=ROWS, metavar="ROW", help=", ".join(ROWS))
    add("--quick", action="store_true", help="use small sizes, for a rough look")
    add("--json", action="store_true", help="print JSON, with every round")
    add("--write", type=Path, metavar="PAGE", help="put the tables in docs/performance.md")
    add("--beside", type=Path, metavar="CHECKOUT", help="an installed one, for the row `judging`")
    options = parser.parse_args()
    asked = options.only or [name for name in ROWS if name != "judging" or options.beside]
    options.only = [name for name in ROWS if name in asked]
    if sys.platform != "linux":
        parser.error("it reads memory and CPU time from /proc, so it needs Linux")
    if NEED_NODE.intersection(asked) and not shutil.which("npm"):
        parser.error(f"these rows need Node.js and npm: {', '.join(sorted(NEED_NODE))}")
    if "judging" in asked and not (options.beside and (options.beside / checkout.PYTHON).exists()):
        parser.error(f"the row `judging` needs --beside, a checkout that has {checkout.PYTHON}")
    if options.write and (lacking := page.markers_lacking(options.write, options.only)):
        parser.error(f"{options.write} needs these lines, to put tables under: {' '.join(lacking)}")
    return options


if __name__ == "__main__":
    sys.exit(main())
