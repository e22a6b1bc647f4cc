"""Play many fights through two servers while breaking things, then check the logs.

It does so on one Redis, and then with failovers on Sentinel and on a cluster.

Run it with the project's Python, from anywhere. It starts all that it uses, on loopback.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle, islice, takewhile
from pathlib import Path
from threading import Event

import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grapple_fsm.client import Client
from grapple_fsm.engine.judging import fold
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.errors import Conflict, DamagedLog
from grapple_fsm.files.writing import sparse
from grapple_fsm.log.tail import Tail
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import entries_in
from grapple_fsm.referee.schema import opening_decoder, record_decoder
from grapple_fsm.review.audit import audit
from tests.support.random_play import FIGHTERS, random_move
from tests.support.redis_servers import wait_until
from tests.support.rigs import RIGS

# Longer than a failover, and the return of a replica to wait for.
PATIENCE_SECONDS = 120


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
        self.restarts = 0

    def play(self, enough):
        opening = next(self._seat("gm").follow())
        fight = self._folded(None, opening, opening_decoder(self.rules))
        while not enough.is_set():
            n, move = len(self.acknowledged), random_move(self.rules, fight, self._rng)
            try:
                reply = self._seat(move.by).move(n, sparse(move) | {"ref": f"{self.id} {n}"})
            except Conflict:
                # Nobody else moves here, so a move has been lost, as the checks will say.
                enough.set()
                break
            self.acknowledged.append((reply["n"], reply["head"]))
            fight = self._folded(fight, reply, record_decoder(self.rules))
        reply = self._seat("gm").close()
        self.acknowledged.append((reply["n"], reply["head"]))

    def watch(self, index, may_start_over=False):
        seat, seen = self._clients[index].seat(self.id, self._tokens["spectator"]), self.seen[index]
        try:
            seen.extend((message["n"], message["head"]) for message in seat.follow())
        except (Conflict, DamagedLog):
            if not may_start_over:
                raise
            seen.clear()
            self.restarts += 1
            self.watch(index, may_start_over)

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


class Consumer:
    """What a tail gave: for each encounter, its records since the last that was given again."""

    def __init__(self, store):
        self._tail = Tail(store, "faults")
        self._given = defaultdict(list)
        self._skipped = set()

    def follow(self, enough):
        with closing(self._tail.deliveries(until_idle=False)) as deliveries:
            self._take(takewhile(lambda _: not enough.is_set(), deliveries))

    def failures(self, tables):
        self._take(self._tail.deliveries(until_idle=True))
        for table in tables:
            if table.id in self._skipped or self._given[table.id] != table.acknowledged:
                yield f"{table.id}: the tail did not give each record, in order"

    def _take(self, deliveries):
        for each in filter(None, deliveries):
            given = self._given[each.encounter]
            if each.n > len(given):
                self._skipped.add(each.encounter)
            given[each.n :] = [(each.n, each.head)]


def run(encounters, moves, faults, on="redis", wait=True):
    """Play goes on until there have been both this many moves and this many faults."""
    began, rng, enough, done = time.monotonic(), random.Random(0), Event(), Counter()
    with ThreadPoolExecutor(3 * encounters + 1) as pool, ExitStack() as stack:
        rig = RIGS[on](stack, wait)
        store = stack.enter_context(closing(open_store(rig.store_url)))
        stack.callback(enough.set)
        tables, consumer = [], Consumer(store)
        for index in range(encounters):
            # A client stays with a server until it fails, so each starts on a different one.
            clients = [
                stack.enter_context(Client(*urls, patience=PATIENCE_SECONDS))
                for urls in (rig.urls, rig.urls[::-1])
            ]
            tables.append(Table(index, clients))
        jobs = [pool.submit(table.play, enough) for table in tables]
        jobs += [pool.submit(consumer.follow, enough)]
        for table in tables:
            jobs += [pool.submit(table.watch, i, rig.can_lose_unconfirmed) for i in range(2)]

        def played():
            for job in jobs:
                if job.done():
                    job.result()
            return sum(len(table.acknowledged) - 1 for table in tables)

        def play_on(count):
            goal = played() + count
            wait_until(lambda: played() >= goal or enough.is_set(), 600)

        for number, fault in enumerate(islice(cycle(rig.faults), faults), start=1):
            play_on(max(number * moves // (faults + 1) - played(), encounters))
            if enough.is_set():
                break
            fault(rng)
            done[fault.__name__] += 1
        play_on(max(moves - played(), encounters))
        enough.set()
        for job in jobs:
            job.result(120)
        failures = [failure for table in tables for failure in table.failures(store)]
        failures += consumer.failures(tables)
        return {
            "encounters": encounters,
            "moves": played(),
            "faults": dict(done),
            "replies_cut": sum(each.cuts for each in rig.cutters),
            "watchers": 2 * encounters,
            "records_watched": sum(len(seen) for table in tables for seen in table.seen),
            "feeds_started_over": sum(table.restarts for table in tables),
            "seconds": round(time.monotonic() - began),
            "failures": failures,
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounters", type=int, default=50)
    parser.add_argument("--moves", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=24)
    parser.add_argument("--failovers", type=int, default=3)
    parser.add_argument("--on", nargs="+", choices=RIGS, default=list(RIGS))
    parser.add_argument(
        "--no-wait", action="store_true", help="leave out --wait-for replicas, and so lose moves"
    )
    asked, reports = parser.parse_args(), {}
    for on in asked.on:
        faults = asked.faults if on == "redis" else asked.failovers
        reports[on] = run(asked.encounters, asked.moves, faults, on, not asked.no_wait)
    print(json.dumps(reports, indent=2))
    return 1 if any(report["failures"] for report in reports.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
