"""`play`, `demo` and `check`."""

import json

import pytest
import redis

from grapple_fsm.engine.registry import NAMES
from tests.cli.fights import DODGE, GRAB, TOO_SOON, stored_ids


def test_play_prints_each_ruling_with_its_numbers(grapple, fight):
    out = " ".join(grapple("play", fight(GRAB, DODGE)).out.split())
    assert "Judo 15 = 15 rolled 9 (2 3 4) made by 6" in out
    assert "free → grappled" in out


def test_play_json_holds_the_contract(grapple, fight):
    played = grapple("play", fight(GRAB, DODGE), "--json").json
    (roll,) = played["moves"][0]["rolls"]
    assert (roll["name"], roll["target"], roll["result"]) == ("Anna.attack", 15, 9)
    assert [(move["n"], move["line"]) for move in played["moves"]] == [(1, 6), (2, 7)]
    assert played["moves"][0]["state"]["owed"] == "defend"
    grip = {"holder": "Anna", "held": "Bors", "at": "torso", "hands": 2, "state": "grappled"}
    assert grip.items() <= played["state"]["grapples"][0].items()
    bors = {
        "hp": 14,
        "fp": 10,
        "posture": "standing",
        "conditions": [],
        "holding": [],
        "hex": [0, 0],
    }
    assert bors.items() <= played["state"]["fighters"]["Bors"].items()


def test_play_stops_at_a_refusal_and_stores_the_moves_before_it(grapple, fight):
    ran = grapple("play", fight(GRAB, TOO_SOON, DODGE), "--id", "bout", "--json")
    first, refused, skipped = ran.json["moves"]
    assert (ran.status, first["n"], refused["refused"]["rule"]) == (1, 1, "turn")
    assert skipped["skipped"]
    assert "fight.yaml:7" in ran.err
    assert grapple("show", "bout", "--json").json["n"] == 1


def test_keep_going_plays_past_a_refusal_and_still_fails(grapple, fight):
    ran = grapple("play", fight(GRAB, TOO_SOON, DODGE), "--keep-going", "--json")
    assert (ran.status, ran.json["moves"][2]["n"]) == (1, 2)


def test_a_roll_that_was_not_needed_earns_a_warning(grapple, fight):
    ran = grapple("play", fight("  - {by: Anna, do: pass, rolls: {Anna.attack: 9}}\n"))
    assert ran.status == 0
    assert "Anna.attack was given but not needed" in ran.out


def test_a_dry_run_and_a_misspelt_file_store_nothing(grapple, fight):
    assert grapple("play", fight(GRAB), "--dry-run").status == 0
    ran = grapple("play", fight(GRAB, "  - {by: Bors, do: defnd}\n"))
    assert ran.status == 2
    assert "fight.yaml:7" in ran.err
    assert "Did you mean defend?" in ran.err
    assert stored_ids(grapple) == []


def test_an_id_is_never_overwritten(grapple, fight, bout):
    assert grapple("play", fight(GRAB), "--id", bout).status == 2
    assert grapple("show", bout, "--json").json["n"] == 2


def test_the_stream_is_readable_with_plain_xrange(grapple, fight, redis_url):
    head = grapple("play", fight(GRAB, DODGE), "--id", "x", "--store", redis_url, "--json").json[
        "head"
    ]
    stream = redis.Redis.from_url(redis_url, decode_responses=True).xrange("grapple:{x}:log")
    assert [key for key, _ in stream] == ["0-1", "1-0", "2-0"]
    assert stream[-1][1]["hash"] == head
    assert "grapple_changed" in [
        each["type"] for each in json.loads(stream[-1][1]["record"])["events"]
    ]


def test_a_roll_given_a_move_too_early_is_pointed_out(grapple, fight):
    punch = "  - {by: Anna, do: attack, rolls: {Anna.attack: 9, Anna.damage: 4}}\n"
    advice = "Bring Anna.damage here from the move before"
    assert advice in grapple("play", fight(punch, DODGE)).err
    refusal = grapple("play", fight(punch.replace(", Anna.damage: 4", ""), DODGE)).err
    assert "give Anna.damage" in refusal
    assert advice not in refusal


def test_check_reports_every_mistake_and_plays_nothing(grapple, fight):
    assert grapple("check", fight(TOO_SOON)).status == 0
    ran = grapple(
        "check", fight("  - {by: Ana, do: pass}\n", "  - {by: Anna, do: pas}\n"), "--json"
    )
    assert (ran.status, [each["line"] for each in ran.json["problems"]]) == (2, [6, 7])


@pytest.mark.parametrize("rules", NAMES)
def test_the_demo_plays_replays_and_audits(grapple, rules):
    ran = grapple("demo", "--rules", rules)
    assert ran.status == 0
    assert "the same state" in ran.out
    assert "The audit passes." in ran.out


@pytest.mark.parametrize("game", NAMES)
def test_the_demo_suggests_a_move_that_a_reading_or_one_pip_would_flip(grapple, game):
    suggested = grapple("demo", "--rules", game).out.splitlines()[-1].removesuffix(".")
    found = grapple(*suggested.split()[3:], "--json").json
    assert not found["stands"] or any(each["distance"] == 1 for each in found["closeness"])


def test_an_example_of_the_other_game_is_pointed_to(grapple):
    assert "Add --rules exalted." in grapple("demo", "dogpile").err
