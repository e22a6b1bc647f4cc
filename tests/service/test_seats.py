import json
import re

import pytest

from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.files.seats import reserved_fields
from grapple_fsm.referee.schema import move_types
from grapple_fsm.review.reference import move_schema
from grapple_fsm.service.http.routes import ROUTES, SOCKET
from tests.support.served import FIGHT, GRAB, WAIT, Served, bearer, http
from tests.support.server import Server

KEY = "the-servers-key"
SEATS = ("spectator", "Bors", "Anna", "gm")
READERS = dict.fromkeys(SEATS, "in")
ONLY_GM = dict.fromkeys(SEATS, 403) | {"gm": "in"}
# Written out here, and not taken from the route table, so that a slip in the table shows.
SPECIAL = {
    "PUT /encounters/{id}/moves/{n}": READERS | {"spectator": 403, "Bors": 403},
    "DELETE /encounters/{id}": ONLY_GM | {"key": "in"},
    "POST /encounters/{id}/tokens/{seat:path}": ONLY_GM | {"key": "in"},
    "GET /encounters/{id}/refusals": ONLY_GM,
    "POST /encounters/{id}/overrule": ONLY_GM,
    "POST /encounters/{id}/close": ONLY_GM,
    "GET /encounters/{id}/moves/{n}/verdicts": ONLY_GM,
    "POST /encounters/{id}/verdicts": ONLY_GM,
    "POST /encounters/{id}/seats": ONLY_GM,
    "POST /encounters/{id}/whatif": READERS,
    "GET /metrics": {"key": "in"},
}
CALLERS = ("nobody", "unknown", "another encounter's", "key", *SEATS)
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    store = f"sqlite:///{tmp_path_factory.mktemp('keyed')}/store.db"
    with Server(store, env={"GRAPPLE_KEY": KEY}) as running:
        yield running


def expected(route):
    if special := SPECIAL.get(f"{route.method} {route.path}"):
        return special
    if "{id}" in route.path:
        assert route.method in ("GET", "WEBSOCKET"), "Say above who may call this route."
        return READERS
    if route.method != "GET" or route.path.startswith("/encounters"):
        return {"key": "in"}
    return dict.fromkeys(CALLERS, "in")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_each_route_lets_in_exactly_the_callers_that_it_should(keyed, route):
    others = {"unknown": "0" * 48, "another encounter's": Served(keyed, KEY).tokens["gm"]}
    answers = {}
    for caller in CALLERS:
        table = Served(keyed, KEY)
        values = {"id": table.id, "n": "1", "seat": "Anna"}
        path = re.sub(r"\{(\w+)(:\w+)?\}", lambda found, v=values: v.get(found[1], "x"), route.path)
        headers = bearer((table.tokens | others | {"key": KEY}).get(caller))
        method, headers = (
            ("GET", headers | HANDSHAKE) if route is SOCKET else (route.method, headers)
        )
        body = WAIT | {"by": "Anna"} if method == "PUT" else None
        with http.stream(method, keyed.url + path, headers=headers, json=body) as reply:
            assert reply.status_code < 500
            answers[caller] = reply.status_code if reply.status_code in (401, 403) else "in"
    assert answers == dict.fromkeys(CALLERS, 401) | expected(route)


@pytest.mark.parametrize(
    ("move", "field"),
    [
        (WAIT | {"by": "Bors"}, "by"),
        (WAIT | {"BY": "bors"}, "by"),
        ({"by": "gm", "do": "adjust", "target": "Bors", "set": {"st": 1}, "reason": "x"}, "by"),
        ({"do": "adjust", "target": "Bors", "set": {"st": 1}}, "do"),
        ({"do": "rewind", "to": 0}, "do"),
        ({"do": "close"}, "do"),
        (GRAB | {"modifiers": [{"roll": "Anna.attack", "value": 5}]}, "modifiers"),
        (GRAB | {"verdicts": {"Anna.attack": "success"}}, "verdicts"),
        (GRAB | {"allow": "please"}, "allow"),
        (GRAB | {"time": 0}, "time"),
        (GRAB | {"From": "Unseen"}, "from"),
    ],
)
def test_a_fighter_cannot_send_what_is_the_game_masters(given, move, field):
    reply = given.put(1, "Anna", move)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (403, field)
    assert given.put(1, "Anna", move, dry_run="true").status_code == 403


def test_a_stunt_is_the_game_masters_to_award(server):
    table = Served(server, rules="exalted", turns="free", fighters={"Jade": {}, "Ox": {}})
    assert table.put(1, "Jade", {"do": "clinch", "stunt": 2}).status_code == 403
    assert table.put(1, "Jade", {"do": "clinch", "stunt": 0}, dry_run="true").status_code == 200
    assert table.put(1, "gm", {"by": "Jade", "do": "clinch", "stunt": 2}).status_code == 201


@pytest.mark.parametrize("name", NAMES)
def test_every_hint_that_the_move_schema_publishes_is_enforced(name):
    rules = rule_set(name)
    published = json.dumps(move_schema(rules)).count('"x-gm-only"')
    kinds = (getattr(each, "__origin__", each) for each in move_types(rules).values())
    assert published == sum(len(reserved_fields(kind)) for kind in kinds) > 0


def test_the_game_master_moves_for_anyone_on_the_record(given):
    move = GRAB | {"by": "Anna", "from": "unseen", "rolls": {"Anna.attack": 9}}
    record = given.play("gm", move)["record"]
    assert (record["seat"], record["move"]["by"]) == ("gm", "Anna")


def test_a_salt_is_only_for_the_senders_own_seat(fair):
    assert fair.put(1, "gm", {"by": "Anna", "do": "salt", "salt": "x"}).status_code == 403
    assert fair.play("gm", {"do": "salt", "salt": "x"})["record"]["move"]["by"] == "gm"


def test_a_replaced_token_stops_at_once_on_a_server_that_had_seen_it(pair):
    one, other, _ = pair
    table = Served(one)
    table.wait(2, via=other)
    new = table.request("POST", "/tokens/anna").json()
    assert new["seat"] == "Anna"
    assert table.put(3, "Anna", WAIT, via=other).status_code == 401
    assert table.put(1, "Anna", WAIT, via=other).status_code == 401
    assert table.put(3, new["token"], WAIT, via=other).status_code == 201


def test_a_new_fighter_never_inherits_the_token_of_an_old_one_of_that_name(fair):
    fair.play("gm", {"do": "leave", "target": "Bors", "reason": "flees"})
    fair.play("gm", {"do": "enter", "target": "Bors", "reason": "a cousin"})
    assert fair.get(seat="Bors").status_code == 401
    cousins = fair.request("POST", "/tokens/Bors").json()["token"]
    assert fair.get(seat=cousins).json()["seat"] == "Bors"
    fair.play("gm", {"do": "rewind", "to": 0, "reason": "he never fled"})
    assert fair.get(seat=cousins).status_code == 401
    assert fair.get(seat="Anna").status_code == 200


@pytest.mark.parametrize("stale", ["number", "token"])
def test_a_rewind_that_is_turned_away_ends_no_token(pair, stale):
    one, other, _ = pair
    table = Served(one)
    table.play("gm", {"do": "enter", "target": "Cara", "reason": "late"})
    caras = table.request("POST", "/tokens/Cara").json()["token"]
    table.get()
    if stale == "number":
        table.wait(via=other)
    else:
        table.request("POST", "/tokens/gm", via=other)
    reply = table.put(2, "gm", {"do": "rewind", "to": 0, "reason": "again"})
    assert reply.status_code == {"number": 409, "token": 401}[stale]
    assert table.get(seat=caras).status_code == 200


def test_the_token_of_a_fighter_who_left_can_be_ended(fair):
    fair.play("gm", {"do": "leave", "target": "Bors", "reason": "flees"})
    assert fair.get(seat="Bors").status_code == 200
    assert fair.request("POST", "/tokens/bors").status_code == 200
    assert fair.get(seat="Bors").status_code == 401


def test_only_a_seat_that_exists_gets_a_token(server):
    table = Served(server, fighters={"Åsa/1": {}})
    assert table.request("POST", "/tokens/%C3%85sa%2F1").json()["seat"] == "Åsa/1"
    assert table.request("POST", "/tokens/spectator").json()["seat"] == "spectator"
    assert table.request("POST", "/tokens/Zed").status_code == 400


@pytest.mark.parametrize("first_request", ["move", "retry", "dry run", "read"])
def test_when_an_id_is_used_again_no_server_honours_old_tokens_or_state(pair, first_request):
    one, other, _ = pair
    old = Served(one)
    old.wait(2, via=other)
    assert old.request("DELETE").status_code == 204
    new = Served(one, id=old.id, fighters={"Anna": {"st": 9}, "Cara": {}}, order=["Anna", "Cara"])
    requests = {
        "move": lambda via: old.put(3, "Anna", WAIT, via),
        "retry": lambda via: old.put(1, "Anna", WAIT, via),
        "dry run": lambda via: old.put(3, "Anna", WAIT, via, dry_run="true"),
        "read": lambda via: old.get(via=via),
    }
    for via in (other, one):
        assert requests[first_request](via).status_code == 401
        assert list(new.get(via=via).json()["state"]["fighters"]) == ["Anna", "Cara"]
    assert new.put(1, "Anna", WAIT, via=other).status_code == 201


def test_no_token_is_in_the_store_the_log_or_the_metrics(pair):
    one, _, redis = pair
    table = Served(one)
    table.wait(2)
    http.get(table.url(f"?token={table.tokens['gm']}"))
    http.get(f"{one.url}/{table.tokens['gm']}")
    http.get(f"{one.url}/encounters/{table.tokens['gm']}")
    kept = str(redis.client.hgetall(f"grapple:{{{table.id}}}:meta"))
    said = kept + table.get("/export").text + one.output + http.get(f"{one.url}/metrics").text
    assert table.id in one.output
    assert "seat:Anna" in kept
    assert not [token for token in table.tokens.values() if token in said]


def test_with_a_key_the_server_answers_to_any_host_name(keyed):
    headers = bearer(KEY) | {"Host": "table.example"}
    assert http.post(f"{keyed.url}/encounters", json=FIGHT, headers=headers).status_code == 201
