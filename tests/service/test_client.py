import subprocess
import sys
from itertools import islice

import pytest

from grapple_fsm.client import Client, NotAllowed, ServerUnreachable
from grapple_fsm.errors import (
    AlreadyExists,
    BadInput,
    Conflict,
    DamagedLog,
    GrappleError,
    NeededRoll,
    NotFound,
    Refused,
)
from tests.support.cutter import CREATED, HOST, Cutter
from tests.support.docs import ROOT, blocks
from tests.support.served import FIGHT, GRAB, WAIT, Served, http
from tests.support.server import Server

EXAMPLES = ROOT / "examples"


def example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout


def test_the_servers_errors_are_raised_as_the_librarys(server, given):
    with Client(server.url) as client:
        anna = client.seat(given.id, given.tokens["Anna"])
        with pytest.raises(Refused) as refused:
            anna.move(1, GRAB)
        assert refused.value.needs == (NeededRoll("Anna.attack", "3d6", 13),)
        assert anna.move(1, GRAB, dry_run=True)["needs"][0]["name"] == "Anna.attack"
        with pytest.raises(Conflict) as conflict:
            anna.move(2, WAIT)
        assert conflict.value.head == anna.show(at=0)["head"]
        with pytest.raises(BadInput, match="hands"):
            anna.move(1, GRAB | {"hands": "many"})
        with pytest.raises(NotAllowed):
            anna.close()
        with pytest.raises(NotFound):
            client.seat("missing", "token").show()
        with pytest.raises(AlreadyExists):
            client.create(FIGHT | {"id": given.id})


def test_a_move_whose_reply_is_lost_is_made_once(server, fair):
    with (
        Cutter(server.port, CREATED) as cutter,
        Client(f"http://{HOST}:{cutter.port}") as client,
    ):
        cutter.arm()
        reply = client.seat(fair.id, fair.tokens["Anna"]).move(1, GRAB)
    assert (cutter.cuts, reply["head"]) == (1, fair.get().json()["head"])


@pytest.mark.parametrize("named", [{}, {"id": "opened-once"}], ids=["unnamed", "named"])
def test_an_encounter_whose_reply_is_lost_is_opened_once(sqlite_url, named):
    with (
        Server(sqlite_url) as server,
        Cutter(server.port, CREATED) as cutter,
        Client(f"http://{HOST}:{cutter.port}") as client,
    ):
        cutter.arm()
        made = client.create(FIGHT | named)
        assert client.seat(made["id"], made["tokens"]["Anna"]).move(1, GRAB)["n"] == 1
        stored = http.get(f"{server.url}/encounters").json()["encounters"]
    assert (cutter.cuts, stored) == (1, [made["id"]])


def test_the_same_fight_given_twice_opens_two_encounters(server):
    with Client(server.url) as client:
        assert client.create(FIGHT)["id"] != client.create(FIGHT)["id"]


def test_a_feed_resumes_after_a_crash_and_stops_at_the_close(sqlite_url):
    with Server(sqlite_url) as server, Client(server.url) as client:
        table = Served(server)
        gm = client.seat(table.id, table.tokens["gm"])
        table.wait(2)
        feed = gm.follow()
        assert [each["n"] for each in islice(feed, 3)] == [0, 1, 2]
        server.kill()
        with Client(server.url, patience=0.1) as hasty, pytest.raises(ServerUnreachable):
            hasty.create(FIGHT)
        server.start()
        gm.close()
        assert [each["n"] for each in feed] == [3]
        assert list(gm.follow(after=3)) == []


def test_following_a_damaged_log_raises(pair):
    one, _, redis = pair
    table = Served(one)
    table.wait(3)
    redis.client.xdel(f"grapple:{{{table.id}}}:log", "1-0")
    with Client(one.url) as client, pytest.raises(GrappleError, match="damaged"):
        list(client.seat(table.id, table.tokens["gm"]).follow())
    assert "damaged at record 1" in one.output


def test_a_program_that_restarts_can_hold_the_feed_to_its_last_receipt(server, fair):
    [first, second] = fair.wait(2)
    with Client(server.url) as client:
        seat = client.seat(fair.id, f"{fair.tokens['gm']}\n")
        assert next(seat.follow(1, head=first["head"])) == second
        with pytest.raises(DamagedLog):
            next(seat.follow(1, head=second["head"]))
        with pytest.raises(Conflict):
            next(seat.follow(2, head=first["head"]))


def test_what_could_never_be_sent_is_not_retried_or_quoted(server):
    for url in (server.url.removeprefix("http://"), f"{server.url}x", "http://"):
        with pytest.raises(BadInput, match="http://"):
            Client(url)
    with Client(server.url) as client, pytest.raises(BadInput) as raised:
        client.seat("duel", "sec\nret").show()
    assert "sec" not in str(raised.value)


def test_the_example_in_the_docs_prints_each_ruling(server, capsys):
    [code] = blocks(ROOT / "docs/server.md", "python")
    exec(code.replace("http://127.0.0.1:8000", server.url), {})
    _, grab, close = capsys.readouterr().out.splitlines()
    assert grab.startswith("Anna tries to grapple")
    assert close.startswith("The game master closes")


def test_the_two_player_example_plays_a_fight_that_audits(server):
    said = example("two_players.py", server.url)
    assert "#3 Anna tries to grapple" in said
    assert "recomputed from the revealed secret" in said


def test_the_consumer_group_example_reads_each_record_once(pair):
    one, _, redis = pair
    table = Served(one, dice="given")
    table.play("Anna", GRAB | {"rolls": {"Anna.attack": 3}})
    table.request("POST", "/close")
    first, again = (example("consumer_group.py", redis.url, table.id) for _ in range(2))
    assert (first, again) == ("#1 Anna > Bors: grappled\n#2 closed\n", "#2 closed\n")
