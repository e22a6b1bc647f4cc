"""One job over a whole log. As a program, it prints the job's time and its own peak memory."""

import json
import os
import sys
from collections.abc import Callable, Iterable

from bench.processes import peak_megabytes
from bench.rows import require, seconds
from grapple_fsm import Encounter, Referee

# Each says whether it got through all `n` moves.
JOBS: dict[str, Callable[[Encounter, int], bool]] = {
    "replay": lambda encounter, n: encounter.replay().n == n,
    "audit": lambda encounter, n: (found := encounter.audit()).ok and found.n == n,
    "export": lambda encounter, n: _count_lines(encounter.export()) > n,
}


def _count_lines(pieces: Iterable[bytes]) -> int:
    return sum(piece.count(b"\n") for piece in pieces)


def do_job(job: str, url: str, encounter: str, length: int) -> None:
    with Referee(url) as referee:
        require(JOBS[job](referee.open(encounter), length), f"The {job} of {encounter} failed.")


def main() -> None:
    job, url, warm_up, measured = json.load(sys.stdin)
    # Costs that are paid only once would make a long log look cheap beside a short one.
    do_job(job, url, *warm_up)
    print(json.dumps([seconds(do_job, job, url, *measured), peak_megabytes(os.getpid())]))


if __name__ == "__main__":
    main()
