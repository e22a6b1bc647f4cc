import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest
from starlette.responses import Response

from grapple_fsm.service.standalone import connections
from tests.support.host import running as running_app
from tests.support.redis_servers import RedisServer, wait_until
from tests.support.served import FIGHT, GRAB, WAIT, Served, http
from tests.support.server import Server

FRIEND = "https://table.example"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    store = f"sqlite:///{tmp_path_factory.mktemp('strict')}/store.db"
    options = ["--allow-origin", FRIEND, "--max-watchers", "3", "--max-whatif-moves", "2"]
    with Server(store, *options, env={"GRAPPLE_MAX_SEAT_WATCHERS": "2"}) as running:
        yield running


def metric(server, name):
    text = http.get(f"{server.url}/metrics").text
    return sum(float(value) for value in re.findall(rf"^{name} (\S+)$", text, re.MULTILINE))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--host", "0.0.0.0"], "needs a key"),
        (["--key", "two words"], "ASCII"),
        (["--allow-origin", "table.example"], "not an origin"),
        (["--store", "postgres://x"], "no kind of store"),
        (["--workers", "0"], "workers"),
        (["--workers", "2", "--store", "memory:"], "cannot share"),
        ([], "already in use"),
    ],
)
def test_a_setting_that_cannot_work_is_one_clear_line(grapple, server, options, said):
    # The port is taken, so that a check which failed to stop it could still bind nothing.
    ran = grapple("serve", "--port", server.port, *options)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert said in ran.err


@pytest.mark.parametrize(
    ("settings", "options", "said"),
    [({"requirepass": "other"}, [], "uthenticat"), ({}, ["--wait-for", "disk"], "appendonly yes")],
)
def test_a_store_that_answers_but_cannot_serve_is_not_waited_for(
    grapple,
    server,
    tmp_path,
    settings,
    options,
    said,
):
    with RedisServer(tmp_path, **settings) as redis:
        ran = grapple("serve", "--port", server.port, "--store", redis.url, *options)
    assert (ran.status, ran.err.count("\n")) == (3, 1)
    assert said in ran.err


def test_only_pages_of_the_same_or_an_allowed_origin_get_in(strict):
    def create(origin):
        return http.post(f"{strict.url}/encounters", json=FIGHT, headers={"Origin": origin})

    assert create(strict.url).status_code == 201
    assert create(FRIEND).headers["access-control-allow-origin"] == FRIEND
    for stranger in ("https://other.example", f"{FRIEND}.other.example", "null"):
        reply = create(stranger)
        assert (reply.status_code, reply.headers.get("access-control-allow-origin")) == (403, None)
    asking = {"Origin": FRIEND, "Access-Control-Request-Method": "PUT"}
    preflight = http.options(f"{strict.url}/encounters/x/moves/1", headers=asking)
    assert "Authorization" in preflight.headers["access-control-allow-headers"]


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:1", 200), ("x.example", 403), ("127.0.0.1.x.example", 403)],
)
def test_with_no_key_only_loopback_names_are_answered(server, host, status):
    assert http.get(f"{server.url}/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("HEAD", "/healthz", 200),
        ("GET", "/docs", 200),
        ("GET", "/a/b/c", 404),
        ("PUT", "/docs", 405),
    ],
)
def test_every_reply_has_the_security_headers(server, method, path, status):
    reply = http.request(method, server.url + path)
    assert (reply.status_code, reply.headers["x-content-type-options"]) == (status, "nosniff")
    assert reply.headers["content-security-policy"].startswith("default-src 'none'")


def test_headers_without_end_are_cut_off(server):
    def send_many():
        for _ in range(1000):
            client.sendall(b"a" * 100_000)

    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET /healthz HTTP/1.1\r\nCookie: ")
        with pytest.raises(ConnectionError):
            send_many()


@pytest.mark.parametrize(
    ("asked", "sent"),
    [
        (b"", b""),
        (b"", b"GET / HTTP/1.1\r\nA"),
        (b"GET / HTTP/1.1\r\n\r\n", b"\r\n"),
        (b"GET / HTTP/1.1\r\n\r\n", b"GET /"),
        (b"PUT / HTTP/1.1\r\nContent-Length: 2\r\n\r\n", b"{}"),
    ],
)
def test_a_connection_that_brings_no_whole_request_is_cut_off(monkeypatch, asked, sent):
    async def app(scope, receive, send):
        if scope["type"] == "http":
            with connections.answering(scope):
                await Response()(scope, receive, send)

    monkeypatch.setattr(connections, "BODY_SECONDS", 1)
    options = {"http": connections.BoundedHttp, "timeout_keep_alive": 600}
    with (
        running_app(app, **options) as host,
        socket.create_connection(("127.0.0.1", host.port), 30) as client,
    ):
        if asked:
            client.sendall(asked)
            assert b"200 OK" in client.recv(1000)
        client.sendall(sent)
        assert client.recv(1000) == b""


def test_feeds_are_limited_for_each_seat_and_each_worker(strict):
    table = Served(strict)
    with table.feed(), table.feed():
        assert table.get("/feed").status_code == 429
        with table.feed("Anna"):
            assert table.get("/feed", "Bors").status_code == 429
    wait_until(lambda: metric(strict, "grapple_watchers") == 0)


def test_a_what_if_stops_at_its_limit_and_says_so(strict):
    table = Served(strict)
    table.wait(3)
    supposed = table.request("POST", "/whatif", json={"fighters": {"Anna": {"st": 9}}}).json()
    assert (supposed["judged"], supposed["complete"]) == (2, False)


def test_an_address_past_its_rate_is_told_to_wait_and_then_let_in(sqlite_url):
    with Server(sqlite_url, "--max-rate", "2") as limited:
        replies = (http.get(f"{limited.url}/healthz") for _ in range(100))
        refused = next(reply for reply in replies if reply.status_code != 200)
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        wait_until(lambda: http.get(f"{limited.url}/healthz").status_code == 200)


def test_without_redis_the_answer_is_503_and_play_goes_on_when_it_is_back(tmp_path):
    with RedisServer(tmp_path, appendfsync="everysec") as redis:
        redis.kill()
        with Server(redis.url) as server:
            assert http.get(f"{server.url}/healthz").status_code == 503
            redis.start()
            table = Served(server)
            wait_until(lambda: "Set appendfsync always" in server.output)
            redis.client.config_set("appendfsync", "always")
            with table.feed(after=0) as events:
                table.wait()
                redis.kill()
                refused = table.put(2, "Bors", WAIT)
                assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
                assert str(redis.port) not in refused.text
                redis.start()
                assert table.put(2, "Bors", WAIT).status_code == 201
                assert [each["n"] for each in islice(events, 2)] == [1, 2]

            # Each in turn would wait out the store's timeout, and the client's would end first.
            redis.pause()
            with ThreadPoolExecutor(40) as pool:
                replies = list(pool.map(lambda _: table.put(3, "Anna", WAIT), range(40)))
                reads = pool.map(lambda _: table.get(), range(40))
                assert {http.get(f"{server.url}/metrics").status_code for _ in range(20)} == {200}
                replies += reads
            redis.resume()
            assert {reply.status_code for reply in replies} == {503}
            assert table.put(3, "Anna", WAIT).status_code in (200, 201)


def test_sigterm_ends_open_feeds_and_a_restart_loses_nothing(sqlite_url):
    with Server(sqlite_url) as server:
        table = Served(server)
        first = table.put(1, "Anna", GRAB)
        assert table.get("/audit").json()["ok"]
        with table.feed(after=1) as events:
            assert server.stop() == 0
            assert list(events) == []
        assert [line["level"] for line in server.logs] == ["info", "info"]
        assert len(server.output.splitlines()) == 3
        server.start()
        assert table.put(1, "Anna", GRAB).content == first.content


def test_workers_share_encounters_and_metrics_and_none_outlives_the_server(redis_url):
    with Server(redis_url, "--workers", "2", "--access-log") as server:
        table = Served(server)
        with ExitStack() as stack:
            feeds = [stack.enter_context(table.feed(after=0)) for _ in range(4)]
            moves = 0
            while len({each["pid"] for each in server.logs if each.get("method") == "PUT"}) < 2:
                moves += len(table.wait(10))
                assert moves < 2000
            for events in feeds:
                assert [each["n"] for each in islice(events, moves)] == list(range(1, moves + 1))
            assert metric(server, 'grapple_requests_total{method="PUT".*}') == moves
            assert metric(server, "grapple_watchers") == 4
            assert table.get("/audit").json()["ok"]
            assert server.stop() == 0
            assert [list(events) for events in feeds] == [[]] * 4
        server.start()
        os.kill(server.logs[-1]["pid"], signal.SIGKILL)
        wait_until(lambda: "died" in server.output)
        os.kill(server.process.pid, signal.SIGKILL)
        wait_until(lambda: not is_listening(server.port))


def test_a_game_is_played_live_through_two_servers_on_a_redis_cluster(cluster_url, redis_cluster):
    with Server(cluster_url) as one, Server(cluster_url) as other:
        # These ids belong to the three nodes.
        for table in [Served(one, id=name) for name in ("a", "b", "c")]:
            with table.feed(via=other, after=0) as events:
                for via in (one, other) * 3:
                    offer = table.get("/legal-moves", via=via).json()
                    played = table.play(offer["turn"], offer["legal"][0]["move"], via)
                    assert next(events) == played
            table.request("POST", "/close", via=other)
            assert table.get("/audit").json()["dice"]["status"] == "pass"
        assert http.get(f"{other.url}/encounters").json()["encounters"] == ["a", "b", "c"]
    assert all(node.client.dbsize() for node in redis_cluster.nodes)
