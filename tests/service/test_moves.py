import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import msgspec
import pytest

from tests.support.served import FIGHT, GRAB, WAIT, Served, http

HIT = GRAB | {"rolls": {"Anna.attack": 9}}


def test_a_new_encounter_has_fair_dice_and_a_token_for_each_seat(fair):
    assert set(fair.tokens) == {"gm", "spectator", "Anna", "Bors"}
    shown = fair.get(seat="Bors").json()
    assert (shown["n"], shown["head"], shown["seat"]) == (0, fair.made["head"], "Bors")
    assert (shown["rules"], shown["dice"], shown["closed"]) == ("gurps", "fair", False)


def test_a_seed_is_kept_in_place_of_fair_dice(server):
    rolls = Served(server, seed="mud").play("Anna", GRAB)["ruling"]["rolls"]
    assert rolls[0]["source"] == "seeded"


def test_a_move_is_answered_with_its_stored_bytes_ruling_and_state(given):
    reply = given.put(1, "Anna", HIT)
    parts = msgspec.json.decode(reply.content, type=dict[str, msgspec.Raw])
    said = reply.json()
    assert reply.status_code == 201
    assert said["head"] == sha256(parts["record"]).hexdigest() == given.get().json()["head"]
    assert (said["record"]["seat"], said["record"]["move"]["by"]) == ("Anna", "Anna")
    assert said["ruling"]["rolls"][0]["result"] == 9
    assert (said["state"]["turn"], said["state"]["owed"]) == ("Bors", "defend")


@pytest.mark.parametrize("rules", ["gurps", "exalted"])
def test_a_retry_gets_the_same_bytes_from_any_server_even_after_a_rewind(pair, rules):
    one, other, _ = pair
    table = Served(one, rules=rules, fighters={"Anna": {}, "Bors": {}})
    sent = []
    for n in range(1, 9):
        offer = table.get("/legal-moves").json()
        move = max(offer["legal"], key=lambda each: len(each["needs"]))["move"]
        sent.append((n, offer["turn"], move, table.put(n, offer["turn"], move)))
    table.play("gm", {"do": "rewind", "to": 0, "reason": "again"})
    for n, seat, move, first in sent:
        again = table.put(n, seat, move, via=other)
        assert (first.status_code, again.status_code, again.content) == (201, 200, first.content)
    assert table.get().json()["n"] == 9


@pytest.mark.parametrize(("n", "seat"), [(0, "Anna"), (1, "Anna"), (1, "gm"), (3, "Anna")])
def test_a_number_that_is_taken_or_not_next_is_a_conflict_with_the_head(given, n, seat):
    head = given.play("Anna", HIT)["head"]
    reply = given.put(n, seat, HIT | {"by": "Anna"} if seat == "gm" else WAIT)
    assert (reply.status_code, reply.json()["n"], reply.json()["head"]) == (409, 1, head)
    assert reply.headers["content-type"] == "application/problem+json"


def test_a_stale_move_is_a_conflict_even_if_it_names_a_later_fighter(fair):
    fair.play("gm", {"do": "enter", "target": "Cara", "reason": "late"})
    assert fair.put(1, "gm", {"do": "leave", "target": "Cara", "reason": "x"}).status_code == 409


def test_a_worker_that_saw_records_which_the_store_then_lost_answers_with_the_true_head(pair):
    one, other, redis = pair
    table = Served(one)
    table.wait(2, via=other)
    assert table.get("/refusals", "gm").status_code == 200
    redis.client.xdel(f"grapple:{{{table.id}}}:log", "2-0")
    reply = table.put(3, "Anna", WAIT)
    assert (reply.status_code, reply.json()["n"]) == (409, 1)


def test_a_read_only_copy_refuses_a_dry_run_as_it_does_the_move(server, fair):
    made = http.post(
        f"{server.url}/encounters/import?id=copy-{fair.id}", content=fair.get("/export").content
    ).json()
    fair.id, fair.tokens = made["id"], made["tokens"]
    for query in ({}, {"dry_run": "true"}):
        assert "read-only" in fair.put(1, "Anna", GRAB, **query).json()["detail"]


def test_of_racing_moves_on_two_servers_exactly_one_is_stored(pair):
    table = Served(pair[0])
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(
            lambda i: table.put(1, "Anna", WAIT | {"ref": f"try {i}"}, via=pair[i % 2]), range(12)
        )
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 11


def test_a_missing_roll_is_refused_with_what_it_needs(given):
    reply = given.put(1, "Anna", GRAB)
    assert (reply.status_code, reply.json()["rule"]) == (422, "dice")
    assert reply.json()["needs"] == [{"name": "Anna.attack", "dice": "3d6", "target": 13}]


def test_a_dry_run_lists_the_rolls_and_stores_nothing(fair):
    reply = fair.put(1, "Anna", GRAB, dry_run="true")
    assert reply.status_code == 200
    needs = [{"name": "Anna.attack", "dice": "3d6", "target": 13}]
    assert reply.json() == {"n": 0, "head": fair.made["head"], "needs": needs}
    assert fair.put(1, "Bors", WAIT, dry_run="true").status_code == 422
    assert fair.put(2, "Anna", GRAB, dry_run="true").status_code == 409
    assert fair.put(1, "Anna", GRAB, dryrun="true").status_code == 400
    assert fair.get().json()["n"] == 0


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "JSON"),
        (b"{", "JSON"),
        (b"[]", "body"),
        (b"\xff", "UTF-8"),
        (b"{}", "do"),
        (b'{"do": "dance"}', "dance"),
        (b'{"do": "grapple", "target": "Zed"}', "Zed"),
        (b'{"do": "grapple", "hands": "many"}', "hands"),
        (b'{"do": "grapple", "colour": 1}', "colour"),
        (b'{"do": "grapple", "\\ud800": 1}', "ud800"),
        (b'{"do": "other", "note": "\\ud800"}', "note"),
        (b'{"do": "pass", "do": "pass"}', "twice"),
        (b'{"do": "grapple", "rolls": {"Anna.attack": NaN}}', "NaN"),
        (b'{"do": "grapple", "rolls": {"Anna.attack": 1e999}}', "rolls"),
        pytest.param(b"[" * 100_000, "nest", id="deep"),
    ],
)
def test_a_malformed_move_is_a_400_that_names_the_place(given, body, named):
    reply = given.request("PUT", "/moves/1", "Anna", content=body)
    assert reply.status_code == 400
    assert named in reply.json()["detail"]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rules": "chess"}, "rules"),
        ({"id": "a b"}, "id"),
        ({"id": 7}, "id"),
        ({"fighters": {"Anna": {"st": "strong"}}}, "fighters.Anna.st"),
        ({"fighters": {"gm": {}}}, "reserved"),
        ({"fighters": {"A" * 101: {}}}, "100"),
        ({"fighters": {f"F{i}": {} for i in range(201)}}, "200"),
        ({"fighters": {"Anna": {"sheet": "anna.gcs"}}}, "sheet"),
        ({"dice": "fair", "seed": "mine"}, "seed"),
        ({"moves": [WAIT | {"by": "Anna"}]}, "moves"),
    ],
)
def test_a_malformed_fight_is_a_400_that_names_the_place(server, changes, named):
    reply = http.post(f"{server.url}/encounters", json=FIGHT | changes)
    assert reply.status_code == 400
    assert named in reply.json()["detail"]


@pytest.mark.parametrize("content", [b" " * 300_000, iter([b" " * 100_000] * 3)], ids=type)
def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(given, content):
    assert given.request("PUT", "/moves/1", content=content).status_code == 413


def test_the_game_master_sees_the_attempts_that_were_turned_away(given):
    given.put(1, "Bors", WAIT)
    given.put(1, "Bors", WAIT, dry_run="true")
    given.put(5, "Anna", WAIT)
    late, early = given.get("/refusals", "gm").json()["refusals"]
    assert (late["seat"], late["n"], late["status"]) == ("Anna", 5, 409)
    assert (early["rule"].partition(".")[0], json.loads(early["body"])) == ("turn", WAIT)


def test_an_overruling_can_be_previewed_and_its_retry_stores_nothing_more(given):
    given.play("Anna", HIT)
    body = {"move": 1, "verdict": "failure", "reason": "mud"}
    plan = given.request("POST", "/overrule?dry_run=true", json=body).json()
    assert given.get().json()["n"] == 1
    for _ in range(2):
        done = given.request("POST", f"/overrule?n={plan['n']}", json=body).json()
        assert (done["n"], done["state"]["owed"]) == (2, None)


def test_a_closed_encounter_takes_and_offers_no_moves(fair):
    first, again = (fair.request("POST", "/close") for _ in range(2))
    assert (first.status_code, first.content) == (200, again.content)
    assert fair.put(2, "Anna", WAIT).json()["rule"] == "turn.closed"
    assert fair.get().json()["closed"] is True
    assert fair.get("/legal-moves").json()["legal"] == []
