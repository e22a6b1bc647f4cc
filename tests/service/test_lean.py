"""`?view=lean`, and doing no work that nobody asked for."""

import gc
import json
from hashlib import sha256
from itertools import islice

import msgspec
import pytest

from grapple_fsm.referee.judge import Judge
from grapple_fsm.referee.submission import Submission
from grapple_fsm.server import create_app
from grapple_fsm.service.feeds import channel, hub, updates
from tests.support.host import mounted
from tests.support.redis_servers import wait_until
from tests.support.served import GRAB, WAIT, Served


def lean(message):
    return {key: message[key] for key in ("n", "head", "record")}


def spied(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


def test_a_lean_message_is_the_number_head_and_stored_bytes_of_the_full_one(pair):
    one, other, _ = pair
    table = Served(one)
    with (
        table.feed(view="lean") as here,
        table.feed(via=other, view="lean") as there,
        table.feed() as full,
    ):
        first, again = (table.put(1, "Anna", GRAB, view="lean") for _ in range(2))
        wanted = [lean(each) for each in islice(full, 2)]
        assert list(islice(here, 2)) == list(islice(there, 2)) == wanted
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json() == table.get("/moves/1", view="lean").json() == wanted[1]
    record = msgspec.json.decode(first.content, type=dict[str, msgspec.Raw])["record"]
    assert sha256(record).hexdigest() == first.json()["head"]


def test_a_lean_socket_is_lean_in_its_replies_too(fair):
    with fair.socket("Anna", "?after=0&view=lean") as anna:
        anna.send(json.dumps({"n": 1, "move": WAIT}))
        reply, pushed = sorted(
            (json.loads(anna.recv(10)) for _ in range(2)), key=lambda each: "n" in each
        )
    assert reply["body"] == pushed == lean(fair.get("/moves/1").json())


def test_an_unknown_view_is_a_400_and_makes_no_move(fair):
    fair.wait()
    assert fair.put(2, "Bors", WAIT, view="thin").json()["errors"][0]["field"] == "view"
    assert fair.get("/feed", view="thin").status_code == 400
    assert fair.get().json()["n"] == 1


def test_a_record_is_worded_only_if_someone_asks(monkeypatch, redis_url):
    worded = spied(monkeypatch, updates, "ruling")
    with mounted(create_app(redis_url)) as host:
        table = Served(host)
        with table.feed(after=0, view="lean") as events:
            table.put(1, "Anna", WAIT, view="lean")
            assert (next(events)["n"], worded) == (1, [])
            with table.feed(after=1) as one, table.feed("Anna", after=1) as other:
                assert table.put(2, "Bors", WAIT).json() == next(one) == next(other)
    # A feed that is just opening may also read it from the store.
    assert [record.n for _, record, _ in worded] in ([2], [2, 2])


def test_another_workers_moves_reach_a_feed_with_no_thread(monkeypatch, pair):
    one, _, redis = pair
    monkeypatch.setattr(hub, "POLL_SECONDS", 600)
    table = Served(one)
    with mounted(create_app(redis.url)) as host, table.feed(via=host, after=0) as events:
        wait_until(lambda: redis.client.pubsub_numsub("grapple:wake")[0][1] >= 3)
        assert table.wait() == [next(events)]
        in_threads = spied(monkeypatch, channel, "_news")
        for _ in range(5):
            assert table.wait() == [next(events)]
    # Opening the feed asks the store once, and that may come late.
    assert len(in_threads) <= 1


def test_a_move_is_freed_without_the_collector(request, redis_url):
    with mounted(create_app(redis_url)) as host:
        table = Served(host)
        gc.collect()
        gc.disable()
        request.addfinalizer(gc.enable)
        table.wait(20)
        # An idle thread may hold its last job.
        assert sum(type(each) is Submission for each in gc.get_objects()) <= 2


@pytest.mark.parametrize("carrier", ["PUT", "socket"])
def test_the_server_judges_a_refused_move_once(monkeypatch, store_url, carrier):
    with mounted(create_app(store_url)) as host:
        table = Served(host)
        table.wait(2)
        judged = spied(monkeypatch, Judge, "decide")
        if carrier == "PUT":
            status = table.put(3, "Bors", WAIT).status_code
        else:
            with table.socket("Bors", "?after=2") as bors:
                bors.send(json.dumps({"n": 3, "move": WAIT}))
                status = json.loads(bors.recv(10))["status"]
        assert (status, len(judged)) == (422, 1)
        assert len(table.get("/refusals", "gm").json()["refusals"]) == 1
