"""One table cannot hold up another. How fast that is stands in the benchmark."""

import asyncio
import os
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import islice

import pytest

from grapple_fsm.log.archive import archive_lines
from grapple_fsm.server import create_app
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.http.worker import MAX_DOWNLOADS
from grapple_fsm.service.runtime import shares
from grapple_fsm.service.runtime.backend import Backend
from grapple_fsm.service.runtime.jobs import Asker, Jobs
from grapple_fsm.service.runtime.threads import Threads
from grapple_fsm.service.settings import Settings
from tests.support import jobs as work
from tests.support.host import mounted
from tests.support.random_play import random_history
from tests.support.redis_servers import wait_until
from tests.support.served import GRAB, WAIT, Served, http

NAMES = [
    f"Sir Reginald the Exceedingly Long-Named of the Northern Marches, {n:03}" for n in range(200)
]


def with_jobs(store, scenario):
    async def run():
        jobs = Jobs(Backend(Settings(store=store)), Threads())
        try:
            return await scenario(jobs)
        finally:
            jobs.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, run()).result()


def imported(server, history):
    table = Served(server)
    archive = b"".join(archive_lines(history.entries.read()))
    made = http.post(f"{server.url}/encounters/import?id=long-{table.id}", content=archive).json()
    table.id, table.tokens = made["id"], made["tokens"]
    return table, archive


def asked_and_unread(table, path, seat="spectator"):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect(("127.0.0.1", table.server.port))
    target = table.url(path).partition(str(table.server.port))[2]
    token = table.tokens[seat]
    client.sendall(
        f"GET {target} HTTP/1.1\r\nHost: [::1]\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    )
    return client


def test_costly_reads_leave_the_worker_and_nobody_elses_do(sqlite_url, monkeypatch):
    # With the clock stopped, a busy machine cannot give the budget time to refill.
    monkeypatch.setattr(shares, "monotonic", lambda: 1000.0)
    noisy, player = Asker("long", "spectator"), Asker("long", "Anna")

    async def scenario(jobs):
        costly = [await jobs.read(noisy, "page", partial(work.spin, 0.1)) for _ in range(12)]
        cheap = partial(work.spin, 0)
        return costly, [
            await jobs.read(noisy, "state", cheap),
            await jobs.read(player, "page", cheap),
        ]

    costly, others = with_jobs(sqlite_url, scenario)
    assert costly[0] == os.getpid() != costly[-1]
    assert others == [os.getpid()] * 2


def test_a_read_is_the_same_from_another_process(monkeypatch, redis_url):
    with mounted(create_app(redis_url)) as host:
        table, _ = imported(host, random_history("exalted", 3, 250))

        def read():
            with table.feed() as events:
                backlog = list(islice(events, 251))
            paths = ("", "/records", "/timeline", "/legal-moves", "/moves/9/explain", "/moves/999")
            return backlog, [(each.status_code, each.content) for each in map(table.get, paths)]

        here = read()
        monkeypatch.setattr(shares.Budgets, "overdrawn_for", lambda *_: 1)
        assert read() == here


def test_encounters_take_turns_at_long_work_and_so_do_the_seats_of_each():
    floods = [Asker(name, "spectator") for name in ("loud", "louder") for _ in range(20)]
    quiet = [Asker("loud", "gm"), Asker("quiet", "gm")]

    async def scenario(jobs):
        done = []
        asked = [
            jobs.long(each, lambda _, a=each: done.append(a) or time.sleep(0.005), is_read=True)
            for each in floods + quiet
        ]
        await asyncio.gather(*asked)
        return done

    done = with_jobs("memory:", scenario)
    assert len(done) == 42
    assert max(done.index(each) for each in quiet) < 10


def test_an_encounters_streams_take_turns_and_hold_up_no_other():
    made = []

    def pieces(name):
        for n in range(1, 4):
            work.spin(0.005, None)
            made.append(name)
            yield n

    async def scenario(jobs):
        async def read(name):
            return [each async for each in jobs.stream(name, pieces(name))]

        return await asyncio.gather(*map(read, ["loud"] * 12 + ["quiet"]))

    assert with_jobs("memory:", scenario) == [[1, 2, 3]] * 13
    assert "quiet" not in made[-12:]


def test_long_work_that_nobody_waits_for_is_stopped_unless_it_writes(sqlite_url, tmp_path):
    async def abandoned(jobs, name, seconds, is_read):
        asked = asyncio.create_task(
            jobs.long(
                Asker(name, "gm"), partial(work.mark, tmp_path / name, seconds), is_read=is_read
            )
        )
        while not (tmp_path / name).exists():
            await asyncio.sleep(0.01)
        asked.cancel()
        await asyncio.wait([asked])
        return (tmp_path / name).read_text()

    async def scenario(jobs):
        marks = await asyncio.gather(
            abandoned(jobs, "read", 600, True), abandoned(jobs, "write", 1.5, False)
        )
        return marks, await jobs.long(Asker("next", "gm"), partial(work.spin, 0), is_read=True)

    marks, process = with_jobs(sqlite_url, scenario)
    assert marks == ["begun", "finished"]
    assert process != os.getpid()


def test_a_process_that_dies_or_fails_costs_only_its_own_request(sqlite_url):
    async def scenario(jobs):
        run = partial(jobs.long, Asker("duel", "gm"), is_read=True)
        with pytest.raises(Denied, match="Send it again"):
            await run(work.die)
        with pytest.raises(RuntimeError, match="ValueError"):
            await run(work.fail)
        return await run(partial(work.spin, 0))

    assert with_jobs(sqlite_url, scenario) != os.getpid()


def test_a_flood_of_audits_fills_only_its_own_seats_queue_and_leaves_with_its_clients(monkeypatch):
    audits, is_held = [], [True]

    def held_audit(entries, _):
        audits.append(entries.encounter)
        wait_until(lambda: not is_held)
        return {}

    monkeypatch.setattr("grapple_fsm.review.audit.audit", held_audit)
    with mounted(create_app("memory:")) as host:
        loud, quiet = Served(host), Served(host)
        quiet.play("Anna", GRAB)
        with ExitStack() as stack:
            clients = [stack.enter_context(asked_and_unread(loud, "/audit")) for _ in range(110)]
            wait_until(lambda: len(select.select(clients, [], [], 0)[0]) == 10)
            refused = [each.recv(12) for each in select.select(clients, [], [], 0)[0]]
            assert refused == [b"HTTP/1.1 429"] * 10
            assert quiet.get("/moves/1/dispute").status_code == 200
        dropped = 'route="/encounters/{id}/audit",status="400"} 100.0'
        wait_until(lambda: dropped in http.get(f"{host.url}/metrics").text)
        is_held.clear()
        assert loud.get("/audit").status_code == 200
    assert audits == [loud.id] * 2


def test_a_seats_unread_replies_are_bounded_and_freed(server):
    crowd = Served(server, fighters={name: {} for name in NAMES}, positions=False)
    crowd.wait()
    # Each of these holds the whole state, so that the export outgrows the system's buffers.
    for n in range(2, 72):
        crowd.put(n, "gm", {"do": "rewind", "to": 0, "reason": "again"}, view="lean")
    whole = crowd.get("/export").content
    assert (len(whole) > 6_000_000, len(whole.splitlines())) == (True, 72)
    with ExitStack() as stack:
        clients = [stack.enter_context(asked_and_unread(crowd, "/export")) for _ in range(200)]
        answers = [each.recv(12) for each in clients]
        assert answers.count(b"HTTP/1.1 200") == MAX_DOWNLOADS
        assert answers.count(b"HTTP/1.1 429") == 200 - MAX_DOWNLOADS
        assert crowd.get("/records").status_code == 429
        assert crowd.get("/export", "gm").content == whole
    wait_until(lambda: crowd.get("/export").content == whole)


def test_misspelt_names_in_a_crowd_each_get_their_nearest_in_a_short_reply(server):
    crowd = Served(server, fighters={name: {} for name in NAMES}, positions=False, dice="given")
    slips = [name.replace("Reginald", "Reginlad") for name in NAMES[100:130]]
    reply = crowd.put(1, NAMES[0], WAIT | {"rolls": {f"{each}.attack": 9 for each in slips}})
    offers = [each["message"].partition("Did you mean ")[2] for each in reply.json()["errors"]]
    assert offers == [f"{name}?" for name in NAMES[100:130]]
    unlike = crowd.put(1, NAMES[0], WAIT | {"rolls": {f"z{n}.attack": 9 for n in range(30)}})
    assert (unlike.status_code, len(unlike.content) < 80_000) == (400, True)
    assert unlike.json()["errors"][0]["message"].endswith(f"{NAMES[13]}, and 186 more.")


def test_a_budget_allows_a_burst_and_then_a_share_of_the_time(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(shares, "monotonic", lambda: now[0])
    budgets = shares.Budgets()
    for _ in range(10_000):
        budgets.charge("cheap", 0.0009)
    budgets.charge("cold", 5)
    for _ in range(7):
        budgets.charge("loud", 0.051)
    waits = [budgets.overdrawn_for(each) for each in ("cheap", "cold", "loud")]
    assert waits == [0, 0, pytest.approx(1)]
    now[0] += 1.01
    assert budgets.overdrawn_for("loud") == 0
