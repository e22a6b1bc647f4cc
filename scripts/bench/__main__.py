"""Measure grapple-fsm beside its peers, on real fights.

Peers are installed in a temporary folder, and every server is started here, on loopback.
It needs Linux, and Node.js with npm for the server's rows. A missed goal is not an error.
"""

import argparse
import shutil
import signal
import sys
import time

from bench import append, blame, capacity, length, multiplayer, reading, report, scale, startup
from bench.lab import FULL, QUICK, Lab, say
from bench.rows import Section

ROWS = {
    "redis": append.on_redis,
    "sqlite": append.on_sqlite,
    "replay": reading.replay,
    "audit": reading.audit,
    "multiplayer": multiplayer.delivery,
    "late": length.late_move,
    "cold": length.cold_start,
    "scale": scale.ten_times_longer,
    "show": startup.show,
    "blame": blame.search_time,
    "slips": blame.slips_found,
    "watchers": multiplayer.watchers,
    "workers": multiplayer.second_worker,
    "capacity": capacity.cost_in_redis,
}
NEED_NODE = {"multiplayer", "watchers", "workers"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=ROWS, default=ROWS, metavar="ROW", help=", ".join(ROWS)
    )
    parser.add_argument("--quick", action="store_true", help="use small sizes, for a rough look")
    parser.add_argument("--json", action="store_true", help="print JSON, with every round")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it reads memory and CPU time from /proc, so it needs Linux")
    if NEED_NODE.intersection(options.only) and not shutil.which("npm"):
        parser.error(f"these rows need Node.js and npm: {', '.join(sorted(NEED_NODE))}")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))

    began, machine = time.monotonic(), report.machine()
    sections: dict[str, Section] = {}
    with Lab(QUICK if options.quick else FULL) as lab:
        try:
            for name in filter(options.only.__contains__, ROWS):
                say(f"[{time.monotonic() - began:3.0f} s] Measuring {name}")
                sections[name] = ROWS[name](lab)
        finally:
            # What was measured before a failure is still worth having.
            seconds = round(time.monotonic() - began)
            run = report.Run(options.quick, seconds, machine, lab.versions, sections)
            print(report.as_json(run) if options.json else report.as_text(run))


if __name__ == "__main__":
    main()
