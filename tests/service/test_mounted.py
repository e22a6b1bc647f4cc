"""The application inside another program."""

import json
import subprocess
import sys
from itertools import islice

import pytest
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.testclient import TestClient

from grapple_fsm import BadInput
from grapple_fsm.client import Client
from grapple_fsm.server import create_app
from tests.support.host import mounted
from tests.support.served import FIGHT, GRAB, WAIT, Served, bearer, http

# It has no `if __name__`, so a child that ran it again would print twice.
WATCHFUL_HOST = """
import asyncio, gc, logging, multiprocessing, signal, sys, time
import httpx, prometheus_client
from starlette.applications import Starlette

def belongings():
    loggers = [logging.getLogger(name) for name in ("", "uvicorn.error", "grapple_fsm")]
    return (
        [signal.getsignal(number) for number in signal.valid_signals()],
        [(each.level, each.propagate, [*each.handlers], [*each.filters]) for each in loggers],
        (gc.get_threshold(), gc.get_freeze_count(), gc.isenabled(), sys.getswitchinterval()),
        [each.name for each in prometheus_client.REGISTRY.collect()],
    )

async def play():
    before = belongings()
    from grapple_fsm.server import create_app
    host = Starlette()
    host.mount("/g", create_app(sys.argv[1]))
    fight = {"rules": "gurps", "fighters": {"A": {}, "B": {}}}
    transport = httpx.ASGITransport(host)
    async with httpx.AsyncClient(transport=transport, base_url="http://h/g") as http:
        made = (await http.post("/encounters", json=fight)).json()
        http.headers["authorization"] = "Bearer " + made["tokens"]["gm"]
        audit = await http.get(f"/encounters/{made['id']}/audit")
    print(audit.json()["ok"], belongings() == before)

own = multiprocessing.get_context("fork").Process(target=time.sleep, args=(60,), daemon=True)
own.start()
asyncio.run(play())
print(own.is_alive())
"""


@pytest.mark.parametrize(
    ("framework", "store", "prefix"),
    [(Starlette, "memory", "/a/b c"), (FastAPI, "sqlite", "/grapple"), (Starlette, "redis", "")],
)
def test_a_fight_is_played_followed_and_audited_under_any_prefix(request, framework, store, prefix):
    url = "memory:" if store == "memory" else request.getfixturevalue(f"{store}_url")
    with mounted(create_app(url), prefix, framework) as host:
        host.url = host.url.replace(" ", "%20")
        table = Served(host, dice="given")
        with table.feed(after=0) as events, table.socket("Anna", "?after=0") as anna:
            anna.send(json.dumps({"n": 1, "move": GRAB | {"rolls": {"Anna.attack": 9}}}))
            heard = [json.loads(anna.recv(10)) for _ in range(2)]
            assert [each["status"] for each in heard if "status" in each] == [201]
            assert next(events) == table.get("/moves/1").json()
            overruling = {"move": 1, "verdict": "failure", "reason": "mud"}
            assert table.request("POST", "/overrule", json=overruling).status_code == 201
            assert [each["n"] for each in islice(events, 1)] == [2]
        with Client(host.url) as client:
            assert client.seat(table.id, table.tokens["Bors"]).audit()["ok"]
        assert len(table.get("/export").text.splitlines()) == 3
        for path in ("/", "/web/main.js", "/docs"):
            assert http.get(host.url + path).status_code == 200
        [described] = http.get(f"{host.url}/openapi.json").json()["servers"]
        assert described["url"] == (prefix.replace(" ", "%20") or "/")
        missing = http.get(f"{host.url}/nothing")
        assert (missing.status_code, f"{prefix}/docs" in missing.json()["detail"]) == (404, True)


def test_it_leaves_the_hosts_signals_loggers_collectors_and_children_alone(tmp_path, sqlite_url):
    (tmp_path / "host.py").write_text(WATCHFUL_HOST)
    command = [sys.executable, "-W", "error::ResourceWarning", tmp_path / "host.py", sqlite_url]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.stdout, ran.stderr) == ("True True\nTrue\n", "")


@pytest.mark.parametrize("store", ["memory", "redis"])
def test_a_test_client_may_give_each_request_a_loop_of_its_own(request, monkeypatch, store):
    monkeypatch.setattr("grapple_fsm.service.feeds.hub.POLL_SECONDS", 600)
    host = Starlette()
    host.mount(
        "/{id}",
        create_app("memory:" if store == "memory" else request.getfixturevalue("redis_url")),
    )
    client = TestClient(host)
    made = client.post("/tenant/encounters", json=FIGHT).json()
    path, headers = f"/tenant/encounters/{made['id']}", bearer(made["tokens"]["gm"])
    with client.websocket_connect(f"{path}/socket", headers=dict(headers)) as socket:
        assert socket.receive_json()["n"] == 0
        for n, by in enumerate(["Anna", "Bors", "Anna"], start=1):
            reply = client.put(f"{path}/moves/{n}", json=WAIT | {"by": by}, headers=headers)
            assert socket.receive_json() == reply.json()


def test_it_may_be_the_whole_application_and_be_started_twice():
    app = create_app("memory:")
    with TestClient(app) as client:
        made = client.post("/encounters", json=FIGHT).json()
    with TestClient(app) as client:
        assert client.get("/encounters").json()["encounters"] == [made["id"]]


def test_two_applications_share_no_store_in_memory():
    one, other = (TestClient(create_app("memory:")) for _ in range(2))
    one.post("/encounters", json=FIGHT)
    assert other.get("/encounters").json()["encounters"] == []


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"store": "postgres://x"}, "no kind of store"),
        ({"key": "two words"}, "ASCII"),
        ({"allow_origins": "table.example"}, "not an origin"),
        ({"authenticate": "gm"}, "function"),
        ({"authenticate": print, "allow_origins": ["*"]}, "cookies"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_at_once(options, said):
    with pytest.raises(BadInput, match=said):
        create_app(**{"store": "memory:"} | options)
