"""Seats that a host gives, in place of tokens."""

import json
import logging
import threading

import pytest
from starlette.exceptions import HTTPException
from websockets.exceptions import ConnectionClosed, InvalidStatus

from grapple_fsm import NotFound, Referee
from grapple_fsm.server import create_app
from tests.support.host import mounted
from tests.support.served import FIGHT, GRAB, WAIT, Served, bearer, http

KEY = "the-servers-key"
FRIEND = "https://table.example"
USERS = {"gina": "gm", "ann": "Anna", "bob": "Bors", "sam": "spectator", "cal": "Cara"}
FAULTS = {"banned": HTTPException(403, "Banned."), "bug": NotFound("secret"), "odd": None}


class Users:
    """A user's name travels where a token would, so `Served` can send it."""

    def __init__(self):
        self.seats, self.asked = dict(USERS), []

    def seat_of(self, connection, encounter):
        user = connection.headers.get("authorization", "").removeprefix("Bearer ")
        self.asked.append((encounter, threading.current_thread().name))
        if fault := FAULTS.get(user):
            raise fault
        return True if user == "odd" else self.seats.get(user)

    async def awaited(self, connection, encounter):
        return self.seat_of(connection, encounter)


@pytest.fixture(scope="module")
def users():
    return Users()


@pytest.fixture(scope="module")
def store_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('hosted')}/store.db"


@pytest.fixture(scope="module")
def host(users, store_url):
    app = create_app(store_url, key=KEY, authenticate=users.awaited, allow_origins=[FRIEND])
    with mounted(app) as running:
        yield running


@pytest.fixture
def table(host, users):
    users.seats = dict(USERS)
    return Served(host, "gina")


def socket_of(table, user):
    return table.socket(user, "?after=0", subprotocols=None, additional_headers=bearer(user))


@pytest.mark.parametrize("kind", ["plain", "async", "returns an awaitable"])
def test_the_function_is_given_the_id_or_none_and_a_plain_one_runs_off_the_loop(kind):
    users = Users()
    hooks = {"plain": users.seat_of, "async": users.awaited}
    hook = hooks.get(kind, lambda *given: users.awaited(*given))
    with mounted(create_app("memory:", authenticate=hook)) as host:
        table = Served(host, "gina")
        assert table.put(1, "ann", GRAB).json()["record"]["seat"] == "Anna"
        assert http.get(f"{host.url}/rules").status_code == 200
    assert [encounter for encounter, _ in users.asked] == [None, table.id]
    assert {"worker" in thread for _, thread in users.asked} == {kind == "plain"}


@pytest.mark.parametrize(
    ("method", "path", "statuses"),
    [
        ("GET", "", {"gina": 200, "ann": 200, "sam": 200, "cal": 403, KEY: 401}),
        ("GET", "/audit", {"sam": 200, "cal": 403}),
        ("GET", "/refusals", {"gina": 200, "ann": 403}),
        ("PUT", "/moves/1", {"sam": 403, "bob": 403, "cal": 403, "ann": 201, "gina": 409}),
        ("DELETE", "", {"ann": 403, KEY: 204, "gina": 404}),
    ],
)
def test_a_seat_from_the_host_may_do_what_its_token_could(table, method, path, statuses):
    wanted = {None: 401, "stranger": 401, table.tokens["gm"]: 401} | statuses
    body = WAIT | {"by": "Anna"} if method == "PUT" else None
    answers = {user: table.request(method, path, user, json=body).status_code for user in wanted}
    assert answers == wanted


def test_a_route_that_needs_the_key_admits_the_key_or_a_game_master(host):
    wanted = {None: 401, "ann": 403, "gina": 201, KEY: 201}
    replies = {
        u: http.post(f"{host.url}/encounters", json=FIGHT, headers=bearer(u)) for u in wanted
    }
    assert {user: reply.status_code for user, reply in replies.items()} == wanted


def test_a_seats_accents_may_be_composed_or_not(host, users):
    users.seats = USERS | {"zoe": "Zoe\u0308"}
    table = Served(host, "gina", fighters={"Zoe\u0308": {}, "Bors": {}})
    assert table.put(1, "zoe", WAIT).json()["record"]["seat"] == "Zo\u00eb"


def test_a_name_becomes_a_seat_when_that_fighter_enters(table):
    table.put(1, "gina", {"do": "enter", "target": "Cara", "reason": "late"})
    assert table.get(seat="cal").json()["seat"] == "Cara"
    assert table.put(2, "cal", {"do": "salt", "salt": "x"}).status_code == 201


def test_a_move_reaches_an_encounter_that_was_made_again_elsewhere(table, store_url):
    assert table.put(1, "ann", WAIT).status_code == 201
    with Referee(store_url) as referee:
        referee.delete(table.id)
        referee.new(FIGHT, id=table.id)
    assert table.put(1, "ann", WAIT | {"ref": "anew"}).status_code == 201


def test_the_hosts_refusal_is_passed_on_and_its_fault_is_only_logged(table, caplog):
    assert table.get(seat="banned").json() == {
        "title": "Forbidden",
        "status": 403,
        "detail": "Banned.",
    }
    for user in ("bug", "odd"):
        reply = table.get(seat=user)
        assert (reply.status_code, "secret" in reply.text) == (500, False)
    assert [each.levelno for each in caplog.records] == [logging.ERROR] * 2


def test_a_seat_that_is_taken_away_can_neither_move_nor_go_on_watching(table, users, monkeypatch):
    with socket_of(table, "ann") as anna:
        del users.seats["ann"]
        anna.send(json.dumps({"n": 1, "move": WAIT}))
        assert json.loads(anna.recv(10))["status"] == 401
    with pytest.raises(InvalidStatus, match="401"), socket_of(table, "ann"):
        pass
    monkeypatch.setattr("grapple_fsm.service.http.endpoint.HEARTBEAT_SECONDS", 0.05)
    with socket_of(table, "bob") as bors, table.feed("sam", after=0) as events:
        users.seats.clear()
        assert list(events) == []
        with pytest.raises(ConnectionClosed, match="4401"):
            bors.recv(10)


def test_only_a_listed_origin_can_use_a_players_cookies(table):
    def asked_from(origin):
        return http.get(table.url(), headers=bearer("ann") | {"Origin": origin})

    assert asked_from("https://other.example").status_code == 403
    assert asked_from(FRIEND).headers["access-control-allow-credentials"] == "true"
