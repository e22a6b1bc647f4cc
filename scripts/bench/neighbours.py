"""One table's moves while another makes as much work for the server as it can."""

import json
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median
from typing import Any, NamedTuple

from bench.fights import Fight
from bench.lab import Lab, say
from bench.multiplayer import LOAD, Target, serving
from bench.processes import peak_megabytes
from bench.rows import Goal, Section, interleaved, require, row, seconds

GOAL = Goal("at most", 3)
MOVES, DISPUTES = 60, 5
PAUSE_SECONDS, SETTLING_SECONDS = 0.01, 1
CROWD = [f"Sir Reginald the Exceedingly Long-Named of the Far Marches, {n:03}" for n in range(200)]


class Noise(NamedTuple):
    """As load/noise.js takes it."""

    url: str
    token: str
    connections: int
    method: str = "GET"
    body: str = ""
    reads: bool = True


class Table:
    """An encounter, and one connection for its game master."""

    def __init__(self, target: Target, path: str, body: bytes) -> None:
        self._connection = HTTPConnection(target.url.removeprefix("http://"))
        self._path, self.token = "", ""
        made = json.loads(self.ask("POST", path, body, 201))
        self._path, self.token = f"/encounters/{made['id']}", made["tokens"]["gm"]
        self.url, self.spectator = target.url + self._path, made["tokens"]["spectator"]

    def ask(self, method: str, path: str, body: bytes | None = None, status: int = 200) -> bytes:
        headers = {"authorization": f"Bearer {self.token}"}
        self._connection.request(method, self._path + path, body, headers)
        said = (reply := self._connection.getresponse()).read()
        require(reply.status == status, f"{method} {path} got {reply.status}: {said[:200]!r}")
        return said

    def close(self) -> None:
        self._connection.close()


def beside_noise(lab: Lab) -> Section:
    rows, game = [], next(iter(lab.duels))
    with serving(lab, "everysec") as target:
        quiet = partial(_quiet_table, target, lab.duels[game][0])
        quiet()
        for case, (noise, statuses) in _neighbours(lab, target, lab.medium_fights[game]).items():
            say(f"        {case}")
            loud = partial(_beside, noise, statuses, partial(quiet, "audit" in noise.url))
            times = interleaved(lab.sizes.few_rounds, {"loud": loud, "idle": quiet})
            rows.append(row(case, "ms", times["loud"], times["idle"], GOAL))
        rows.append(row("the worker's peak RSS", "MB", [peak_megabytes(target.pid)]))
    method = (
        f"The median of {MOVES} PUTs, {PAUSE_SECONDS * 1000:.0f} ms apart, on one worker with "
        f"appendfsync everysec, from {SETTLING_SECONDS} s after the neighbour's first answer. The "
        f"neighbour never pauses. Its fight has {2 * lab.sizes.short:,} moves, or for exports "
        f"{lab.sizes.medium:,}. Beside the audits, the run fails unless {DISPUTES} disputes are "
        "answered too."
    )
    return Section("a move beside a noisy table", "an idle server", method, rows)


def _neighbours(lab: Lab, target: Target, fight: Fight) -> dict[str, tuple[Noise, set[str]]]:
    """Each with the statuses that it may get."""

    def made(path: str, body: bytes) -> Table:
        with closing(Table(target, path, body)) as table:
            return table

    long, longer = (
        made(f"/encounters/import?id={lab.new_name()}", fight.wanted.archive(length).read_bytes())
        for length in (2 * lab.sizes.short, lab.sizes.medium)
    )
    opening = {"rules": "gurps", "dice": "given", "fighters": {name: {} for name in CROWD}}
    crowd = made("/encounters", json.dumps(opening | {"positions": False}).encode())
    slips = {f"{name.replace('ald', 'lad')}.attack": 9 for name in CROWD[100:130]}
    misspelt = json.dumps({"by": CROWD[0], "do": "pass", "rolls": slips})
    return {
        "pages of 1,000 records, on 6 connections": (
            Noise(f"{long.url}/records?limit=1000", long.spectator, 6),
            {"200"},
        ),
        "audits, on 110 connections": (
            Noise(f"{long.url}/audit", long.spectator, 110),
            {"200", "429"},
        ),
        "30 misspelt names among 200 fighters": (
            Noise(f"{crowd.url}/moves/1", crowd.token, 1, "PUT", misspelt),
            {"400"},
        ),
        "exports, on 30 connections": (
            Noise(f"{longer.url}/export", longer.spectator, 30),
            {"200", "429"},
        ),
        "200 exports that are never read": (
            Noise(f"{longer.url}/export", longer.spectator, 200, reads=False),
            {"200", "429"},
        ),
    }


def _quiet_table(target: Target, fight: Fight, disputes: bool = False) -> float:
    """The median milliseconds of a move."""
    with closing(Table(target, "/encounters", json.dumps(fight.setup).encode())) as table:
        times = []
        for n, move in enumerate(fight.encoded_moves[:MOVES], start=1):
            time.sleep(PAUSE_SECONDS)
            times.append(seconds(table.ask, "PUT", f"/moves/{n}", move, 201))
        for n in range(DISPUTES if disputes else 0):
            table.ask("GET", f"/moves/{n + 1}/dispute")
    return 1000 * median(times)


def _beside(noise: Noise, statuses: set[str], work: Any) -> float:
    with _making(noise) as got:
        time.sleep(SETTLING_SECONDS)
        took: float = work()
    require(got and got.keys() <= statuses, f"The neighbour was answered with {dict(got)}.")
    # Work that the neighbour has left behind is given a second before it is stopped.
    time.sleep(SETTLING_SECONDS)
    return took


@contextmanager
def _making(noise: Noise) -> Iterator[Counter[str]]:
    """Gives the count of each status, which is filled in at the end."""
    got: Counter[str] = Counter()
    command = ["node", str(LOAD / "noise.js"), json.dumps(noise._asdict())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        require(process.stdout.readline(), "The neighbour got no answer.")
        yield got
        got.update(json.loads(process.communicate()[0]))
