"""The server under load. The load comes from load/generate.js, whichever server it is for."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import NamedTuple

from bench.fights import Fight
from bench.lab import Lab, say
from bench.processes import cpu_seconds, family, output_of, peak_megabytes
from bench.rows import Goal, Row, Section, interleaved, require, row
from tests.support.server import Server

LOAD = Path(__file__).with_name("load")
PROTOCOLS = {"http": "PUT and SSE", "socket": "WebSocket", "lean": "WebSocket, lean"}
P99_GOAL = Goal("at most", 2)
GOALS = {"rate": Goal("at least", 0.5), "p99": P99_GOAL}
# By protocol and appendfsync, where they differ from those.
OTHER_GOALS = {
    ("socket", "everysec"): {"rate": Goal("at least", 0.45)},
    ("lean", "everysec"): {"rate": Goal("at least", 0.6), "cpu": Goal("at most", 1.5)},
}
SECOND_WORKER_GOALS = {"cpu": Goal("at most", 1.3)}
MEMORY_GOAL = Goal("at most", 300)
WATCHED_MOVES = 10


class Target(NamedTuple):
    url: str
    pid: int


class Load(NamedTuple):
    """`received` counts each move once for each player. CPU is in µs a move, set-up included."""

    rate: float
    p99: float
    received: int
    cpu: float


def delivery(lab: Lab) -> Section:
    rows = []
    with ExitStack() as stack:
        peer = stack.enter_context(_boardgame_io(lab))
        ours = {sync: stack.enter_context(serving(lab, sync)) for sync in ("everysec", "always")}
        for game, duels in lab.duels.items():
            say(f"        {game}")
            sides = {"peer": partial(_load, lab, peer, "boardgame", duels)}
            # Node compiles what it runs often, so the peer gets a round that does not count.
            sides["peer"]()
            for sync, target in ours.items():
                for protocol in PROTOCOLS if sync == "everysec" else ("http", "socket"):
                    sides[protocol, sync] = partial(_load, lab, target, protocol, duels)
            loads = interleaved(lab.sizes.few_rounds, sides)
            beside = loads.pop("peer")
            for (protocol, sync), each in loads.items():
                goals = GOALS | OTHER_GOALS.get((protocol, sync), {})
                rows += _compared(f"{game}, {PROTOCOLS[protocol]}, {sync}", each, beside, goals)
    method = (
        f"20 matches of two players, {lab.sizes.match} moves each, of which the first sixth warm "
        "up. A match sends its next move once both players have the last. The clock runs from "
        "sending a move until the other player has parsed it. We judge each move and store it in "
        "Redis, with appendfsync as named. The peer is sent the same fields over a WebSocket, "
        "and keeps the last in memory with no rules and no undo. CPU is the server's alone."
    )
    return Section("a move reaching the other player, one worker", "boardgame.io", method, rows)


def watchers(lab: Lab) -> Section:
    rows, count = [], lab.sizes.watched_encounters
    fights = _of_both_games(lab, count)
    for protocol in ("http", "socket"):
        with serving(lab, "everysec") as target:
            _load(lab, target, protocol, fights, WATCHED_MOVES)
            peak = sum(map(peak_megabytes, family(target.pid)))
        rows.append(row(f"{PROTOCOLS[protocol]}, peak RSS", "MB", [peak], goal=MEMORY_GOAL))
    method = (
        f"All connect to a new server, and then every encounter plays {WATCHED_MOVES} moves, all "
        "at once. The run fails unless each watcher gets each of its moves, once and in order."
    )
    return Section(f"{2 * count:,} watchers of {count} encounters, one worker", None, method, rows)


def second_worker(lab: Lab) -> Section:
    fights = _of_both_games(lab, 20)
    with serving(lab, "everysec", workers=2) as two, serving(lab, "everysec") as one:
        sides = {each: partial(_load, lab, each, "lean", fights) for each in (two, one)}
        loads = interleaved(lab.sizes.few_rounds, sides)
    rows = _compared(PROTOCOLS["lean"], loads[two], loads[one], SECOND_WORKER_GOALS)
    method = (
        "The load of the multiplayer row, half of each game, with appendfsync everysec. A "
        "connection goes to whichever worker takes it, so two players may be on different ones. "
        "The workers share this machine's cores with Redis and the load generator."
    )
    return Section("two workers", "one", method, rows)


def _compared(case: str, ours: list[Load], peer: list[Load], goals: dict[str, Goal]) -> list[Row]:
    def figures(name: str) -> tuple[list[float], list[float]]:
        return [getattr(each, name) for each in ours], [getattr(each, name) for each in peer]

    return [
        row(f"{case}: rate", "moves/s", *figures("rate"), goals.get("rate")),
        row(f"{case}: p99", "ms", *figures("p99"), goals.get("p99")),
        row(f"{case}: CPU", "µs a move", *figures("cpu"), goals.get("cpu")),
    ]


def _of_both_games(lab: Lab, count: int) -> list[Fight]:
    return list(islice(cycle(chain(*zip(*lab.duels.values(), strict=True))), count))


def _load(
    lab: Lab, target: Target, protocol: str, fights: list[Fight], moves: int | None = None
) -> Load:
    moves = moves or lab.sizes.match
    plan = {
        "url": target.url,
        "protocol": protocol,
        "warmUp": moves // 6,
        "fights": [{"setup": each.setup, "moves": each.moves(0, moves)} for each in fights],
    }
    pids, sent = family(target.pid), moves * len(fights)
    before = sum(map(cpu_seconds, pids))
    printed = output_of("node", LOAD / "generate.js", env=lab.node_env, given=json.dumps(plan))
    load = Load(**json.loads(printed), cpu=(sum(map(cpu_seconds, pids)) - before) * 1e6 / sent)
    require(load.received == 2 * sent, f"Players got {load.received} moves, not {2 * sent}.")
    return load


@contextmanager
def serving(lab: Lab, appendfsync: str, workers: int = 1) -> Iterator[Target]:
    with lab.new_redis(appendfsync) as redis, Server(redis.url, "--workers", str(workers)) as ours:
        yield Target(ours.url, ours.process.pid)


@contextmanager
def _boardgame_io(lab: Lab) -> Iterator[Target]:
    command, env = ["node", str(LOAD / "boardgame-server.js")], os.environ | lab.node_env
    # With this set, boardgame.io would keep its matches in files.
    env.pop("FLATFILE_DIR", None)
    # Linux shares the CPU out by session, and our server has one of its own.
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            assert process.stdout
            url = process.stdout.readline().strip()
            require(url.startswith("http://127.0.0.1:"), "boardgame.io did not start on loopback.")
            yield Target(url, process.pid)
        finally:
            process.kill()
