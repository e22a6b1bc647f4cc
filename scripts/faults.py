"""Play many fights through two servers on one Redis while breaking things, then check the logs.

Run it with the project's Python, from anywhere. It starts all that it uses, on loopback.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grapple_fsm.client import Client
from grapple_fsm.engine.judging import fold
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.files.writing import sparse
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import entries_in
from grapple_fsm.referee.schema import opening_decoder, record_decoder
from grapple_fsm.review.audit import audit
from tests.support.cutter import APPENDED, HOST, MOVE_STORED, Cutter
from tests.support.random_play import FIGHTERS, random_move
from tests.support.redis_servers import RedisServer, wait_until
from tests.support.server import Server

CUTS_PER_FAULT = 5


class Rig:
    """Clients reach the servers, and the servers reach Redis, through relays that can cut."""

    def __init__(self, stack):
        enter = stack.enter_context
        self.redis = enter(RedisServer(enter(TemporaryDirectory()), appendfsync="always"))
        self.to_redis = enter(Cutter(self.redis.port, APPENDED))
        self.servers = [enter(Server(f"redis://{HOST}:{self.to_redis.port}")) for _ in range(2)]
        self.to_servers = [enter(Cutter(each.port, MOVE_STORED)) for each in self.servers]
        self.urls = [f"http://{HOST}:{each.port}" for each in self.to_servers]

    def kill_a_server(self, rng):
        rng.choice(self.servers).restart()

    def kill_redis(self, rng):
        self.redis.kill()
        time.sleep(rng.uniform(0, 0.5))
        self.redis.start()

    def cut_replies_to_clients(self, rng):
        self._cut(self.to_servers)

    def cut_replies_from_redis(self, rng):
        self._cut([self.to_redis])

    def _cut(self, cutters):
        for cutter in cutters:
            cutter.arm(CUTS_PER_FAULT)
        wait_until(lambda: not all(cutter.armed for cutter in cutters), 60)


FAULTS = (Rig.kill_a_server, Rig.cut_replies_to_clients, Rig.kill_redis, Rig.cut_replies_from_redis)


class Table:
    """One encounter with fair dice: what its players were told, and what its watchers saw."""

    def __init__(self, index, clients):
        self.rules = rule_set(NAMES[index % len(NAMES)])
        self._rng = random.Random(index)
        self._clients = clients
        made = clients[0].create({"rules": self.rules.name, "fighters": FIGHTERS[self.rules.name]})
        self.id, self._tokens = made["id"], made["tokens"]
        self.acknowledged = [(0, made["head"])]
        self.seen = [[] for _ in clients]

    def play(self, enough):
        opening = next(self._seat("gm").follow())
        fight = self._folded(None, opening, opening_decoder(self.rules))
        while not enough.is_set():
            n, move = len(self.acknowledged), random_move(self.rules, fight, self._rng)
            reply = self._seat(move.by).move(n, sparse(move) | {"ref": f"{self.id} {n}"})
            self.acknowledged.append((reply["n"], reply["head"]))
            fight = self._folded(fight, reply, record_decoder(self.rules))
        reply = self._seat("gm").close()
        self.acknowledged.append((reply["n"], reply["head"]))

    def watch(self, index):
        for message in self._clients[index].seat(self.id, self._tokens["spectator"]).follow():
            self.seen[index].append((message["n"], message["head"]))

    def failures(self, store):
        entries = entries_in(store, self.id)
        stored = [(entry.n, entry.hash) for entry in entries.read()]
        if stored != self.acknowledged:
            yield f"{self.id}: the log is not exactly the moves that were acknowledged"
        refs = [json.loads(entry.data)["move"]["ref"] for entry in entries.read(1)]
        if len(set(refs)) < len(refs):
            yield f"{self.id}: a move is stored twice"
        if any(seen != stored for seen in self.seen):
            yield f"{self.id}: a watcher did not see each record once and in order"
        report = audit(entries, self.acknowledged[-1][1])
        if {report.chain.status, report.dice.status, report.rules.status} != {"pass"}:
            yield f"{self.id}: the audit does not pass (record {report.first_bad})"

    def _seat(self, name):
        return self._rng.choice(self._clients).seat(self.id, self._tokens[name])

    def _folded(self, fight, message, decoder):
        return fold(fight, decoder.decode(msgspec.json.encode(message["record"])).events)


def run(encounters, moves, faults):
    """Play goes on until there have been both this many moves and this many faults."""
    began, rng, enough, done = time.monotonic(), random.Random(0), Event(), Counter()
    with ThreadPoolExecutor(3 * encounters) as pool, ExitStack() as stack:
        rig = Rig(stack)
        stack.callback(enough.set)
        tables = []
        for index in range(encounters):
            # A client stays with a server until it fails, so each starts on a different one.
            clients = [stack.enter_context(Client(*urls)) for urls in (rig.urls, rig.urls[::-1])]
            tables.append(Table(index, clients))
        jobs = [pool.submit(table.watch, index) for table in tables for index in range(2)]
        jobs += [pool.submit(table.play, enough) for table in tables]

        def played():
            for job in jobs:
                if job.done():
                    job.result()
            return sum(len(table.acknowledged) - 1 for table in tables)

        def play_on(count):
            goal = played() + count
            wait_until(lambda: played() >= goal, 600)

        for number, fault in enumerate(islice(cycle(FAULTS), faults), start=1):
            play_on(max(number * moves // (faults + 1) - played(), encounters))
            fault(rig, rng)
            done[fault.__name__] += 1
        play_on(max(moves - played(), encounters))
        enough.set()
        for job in jobs:
            job.result(120)
        with closing(open_store(rig.redis.url)) as store:
            failures = [failure for table in tables for failure in table.failures(store)]
        return {
            "encounters": encounters,
            "moves": played(),
            "faults": dict(done),
            "replies_cut": sum(each.cuts for each in (rig.to_redis, *rig.to_servers)),
            "watchers": 2 * encounters,
            "records_watched": sum(len(seen) for table in tables for seen in table.seen),
            "seconds": round(time.monotonic() - began),
            "failures": failures,
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounters", type=int, default=50)
    parser.add_argument("--moves", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=24)
    report = run(**vars(parser.parse_args()))
    print(json.dumps(report, indent=2))
    return 1 if report["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
