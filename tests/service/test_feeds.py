import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from grapple_fsm.files.moves import move_from
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import LiveHistory
from tests.support.redis_servers import RedisCluster
from tests.support.served import WAIT, Served, bearer, http
from tests.support.server import Server


def numbers(events, count):
    return [message["n"] for message in islice(events, count)]


def test_a_feed_sends_the_log_from_record_0_and_then_each_move_as_it_was_answered(fair):
    earlier = fair.wait(2)
    with fair.feed() as events:
        later = fair.wait(2)
        opening, *moves = islice(events, 5)
    assert (opening["n"], opening["head"]) == (0, fair.made["head"])
    assert moves == earlier + later


def test_last_event_id_wins_over_after(fair):
    fair.wait(4)
    with fair.feed(after=1) as events:
        assert numbers(events, 3) == [2, 3, 4]
    with fair.feed(after=1, headers={"Last-Event-ID": "3"}) as events:
        assert numbers(events, 1) == [4]


def test_a_feed_cannot_resume_from_a_record_that_the_log_lacks(fair):
    reply = fair.get("/feed", after=1)
    assert (reply.status_code, reply.json()["n"]) == (409, 0)


def test_watchers_who_join_and_resume_during_play_on_two_servers_get_each_record_once(pair):
    table, last = Served(pair[0]), 240

    def watch(stride):
        seen = []
        while len(seen) <= last:
            with table.feed(via=pair[len(seen) % 2], after=len(seen) - 1) as events:
                seen += numbers(events, min(stride, last + 1 - len(seen)))
        return seen

    with ThreadPoolExecutor() as pool:
        watchers = pool.map(watch, (7, 31, 1000))
        for n in range(1, last + 1):
            seat = ("Bors", "Anna")[n % 2]
            assert table.put(n, seat, WAIT, via=pair[n // 3 % 2]).status_code == 201
        assert [*watchers, watch(1000)] == [list(range(last + 1))] * 4


def test_a_record_whose_wake_up_was_lost_is_found_by_polling(pair):
    one, _, redis = pair
    table = Served(one)
    redis.client.execute_command("ACL", "SETUSER", "mute", "on", ">pw", "~*", "+@all", "-publish")
    with (
        table.feed() as events,
        closing(open_store(redis.url.replace("//", "//mute:pw@"))) as store,
    ):
        assert numbers(events, 1) == [0]
        stored = LiveHistory(store, table.id)
        stored.submit(lambda fight: move_from(stored.rules, fight, WAIT | {"by": "Anna"}))
        assert numbers(events, 1) == [1]


@pytest.mark.parametrize("watched", [0, 1], ids=["same server", "another server"])
def test_replacing_a_token_ends_its_feeds_and_deleting_ends_them_all(pair, watched):
    table, via = Served(pair[0]), pair[watched]
    with table.feed("spectator", via, after=0) as ended, table.feed("Bors", via, after=0) as kept:
        table.request("POST", "/tokens/spectator")
        table.wait()
        assert list(ended) == []
        assert numbers(kept, 1) == [1]
        table.request("DELETE")
        Served(pair[0], id=table.id).wait(3)
        assert list(kept) == []


def test_a_feed_ends_if_the_store_loses_a_record_that_it_sent(pair):
    one, _, redis = pair
    table = Served(one)
    with table.feed(after=0) as events:
        table.wait(2)
        assert numbers(events, 2) == [1, 2]
        redis.client.xdel(f"grapple:{{{table.id}}}:log", "2-0")
        assert list(events) == []


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(pair):
    server = pair[1]
    crowd = {f"Fighter {i}": {} for i in range(200)}
    table = Served(server, fighters=crowd, positions=False)

    def is_dropped():
        return "grapple_watchers_dropped_total 1.0" in http.get(f"{server.url}/metrics").text

    with socket.socket() as stalled, table.feed(after=0) as events:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(
            f"GET /encounters/{table.id}/feed HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {table.tokens['gm']}\r\n\r\n".encode()
        )
        turn, n = table.made["state"]["turn"], 0
        while not is_dropped():
            n += 1
            turn = table.put(n, turn, WAIT).json()["state"]["turn"]
            assert numbers(events, 1) == [n]
            assert n < 400


def test_a_socket_carries_the_feed_and_answers_moves_as_http_does(fair):
    with fair.socket("Anna", "?after=0") as anna, fair.socket("spectator") as spectator:
        assert anna.subprotocol == "grapple"
        anna.send(json.dumps({"n": 1, "move": WAIT}))
        heard = [json.loads(anna.recv(10)) for _ in range(2)]
        reply, pushed = sorted(heard, key=lambda each: "status" not in each)
        assert reply == {"reply_to": 1, "status": 201, "body": pushed}
        assert [json.loads(spectator.recv(10))["n"] for _ in range(2)] == [0, 1]
        for sender, sent, status in [
            (anna, json.dumps({"n": 1, "move": WAIT}), 200),
            (anna, json.dumps({"n": 2, "move": WAIT}), 422),
            (anna, json.dumps({"n": 3, "move": WAIT, "dry_run": True}), 409),
            (anna, json.dumps({"n": 2, "move": WAIT | {"by": "Bors"}}), 403),
            (anna, "not JSON", 400),
            (anna, b"\xff", 400),
            (spectator, json.dumps({"n": 2, "move": WAIT | {"by": "Bors"}}), 403),
        ]:
            sender.send(sent)
            assert json.loads(sender.recv(10))["status"] == status


def test_a_socket_is_closed_when_its_token_is_replaced(fair):
    headers = bearer(fair.tokens["Anna"])
    with fair.socket("Anna", "?after=0", subprotocols=None, additional_headers=headers) as anna:
        fair.request("POST", "/tokens/Anna")
        with pytest.raises(ConnectionClosed) as closed:
            anna.recv(10)
    assert closed.value.rcvd.code == 4401


def test_a_plain_get_of_the_socket_is_told_to_upgrade(fair):
    reply = fair.get("/socket")
    assert (reply.status_code, reply.headers["upgrade"]) == (426, "websocket")
    assert fair.request("HEAD", "/feed").headers["allow"] == "GET"


def test_a_page_from_another_origin_cannot_open_a_socket(fair):
    with pytest.raises(InvalidStatus) as refused, fair.socket("gm", origin="https://x.example"):
        pass
    assert refused.value.response.status_code == 403


def test_a_live_feed_that_meets_damage_says_so(pair):
    one, _, redis = pair
    table = Served(one)
    headers = bearer(table.tokens["gm"])
    with http.stream("GET", table.url("/feed?after=0"), headers=headers) as reply:
        redis.client.xadd(f"grapple:{{{table.id}}}:log", {"hash": "0", "record": "{}"}, id="1-0")
        assert reply.read().startswith(b": 4500 ")
    assert table.id in [each.get("encounter") for each in one.logs if each["level"] == "error"]


def test_a_silent_node_does_not_keep_the_poll_from_other_nodes(tmp_path):
    # With no hints, only the poll can find a move. Behind the stalled, it would take 40 seconds.
    deaf = {"user": "default on nopass ~* resetchannels +@all"}
    with RedisCluster(tmp_path, **deaf) as cluster, ExitStack() as stack:
        one, other = (stack.enter_context(Server(cluster.url)) for _ in range(2))
        silent = cluster.nodes[1]
        tables = [Served(one, id=f"duel{n}") for n in range(75)]
        tables.sort(key=lambda table: not silent.client.keys(f"*{{{table.id}}}*"))
        *stalled, healthy = [*tables[:20], tables[-1]]
        for table in stalled:
            stack.enter_context(table.feed(via=other, after=0))
        url = healthy.url("/socket?after=0", other).replace("http", "ws", 1)
        feed = stack.enter_context(connect(url, additional_headers=bearer(healthy.tokens["gm"])))
        silent.pause()
        stack.callback(silent.resume)
        for _ in range(2):
            [played] = healthy.wait()
            assert json.loads(feed.recv(timeout=20)) == played
