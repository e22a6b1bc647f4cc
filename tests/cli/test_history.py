import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.histories import ARM_LOCK

GRAPPLE = [sys.executable, "-m", "grapple_fsm.cli"]


@pytest.fixture(autouse=True)
def lock(grapple):
    Path("lock.yaml").write_text(ARM_LOCK)
    assert grapple("play", "lock.yaml", "--id", "lock").status == 0


def last_move(grapple):
    return grapple("show", "lock", "--json").json["n"]


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["explain", 9], "(break_free)  move 6, Bors tries to break free"),
        (["explain", 0], "Anna  HP 12/12"),
        (["log", "--event", "locked"], "grappled → locked"),
        (["log", "--ref", "none"], "No move fits."),
        (["trace", "Bors.hp"], "13 → 11   Anna bears down"),
        (["diff", 6, 7], "13 → 11"),
        (["diff", "lock"], "the same opening"),
        (["overrule", 9, "Bors", "--reason", "mud", "--dry-run"], "no longer legal"),
    ],
    ids=str,
)
def test_an_archive_reads_like_the_stored_encounter(grapple, command, shown):
    assert grapple("export", "lock", "-o", "lock.jsonl") == (0, "", "")
    name, *rest = command
    stored = grapple(name, "lock", *rest)
    assert (stored.status, shown in stored.out) == (0, True)
    assert grapple(name, "lock.jsonl", *rest) == stored
    assert isinstance(grapple(name, "lock.jsonl", *rest, "--json").json, dict)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("explain lock 99", "0 to 11"),
        ("log lock --json --fighter Boris", "Did you mean Bors?"),
        ("diff lock 3", "diff ENCOUNTER 3 7"),
        ("diff lock lock 3", "diff ENCOUNTER 3 7"),
        ("export lock --from 3", "whole log"),
        ("export lock -o nowhere/lock.jsonl", "Cannot write"),
        ("rewind lock 3", "--reason"),
        ("rewind lock 99 --reason x", "0 to 10"),
        ("house-rule lock --reason x", "KEY=VALUE"),
        ("house-rule lock zzz=1 --reason x", "lock_bonus"),
        ("overrule lock 99 tie --reason x", "1 to 11"),
    ],
)
def test_bad_input_gets_advice_and_changes_nothing(grapple, command, advice):
    ran = grapple(*command.split())
    assert (ran.status, ran.out, advice in ran.err) == (2, "", True), ran.err
    assert last_move(grapple) == 11


def test_log_is_one_json_document(grapple):
    document = grapple("log", "lock", "--fighter", "Bors", "--time", "3-4", "--json").json
    assert (document["encounter"], [each["n"] for each in document["moves"]]) == (
        "lock",
        [7, 9, 11],
    )


@pytest.mark.parametrize("ending", ["interrupt", "close", "delete"])
def test_following_prints_each_move_at_once_and_ends_cleanly(grapple, ending):
    command = [*GRAPPLE, "log", "lock", "--follow", "--json", "--from", "11"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as tail:
        try:
            assert json.loads(tail.stdout.readline())["n"] == 11
            grapple("move", "lock", "Anna", "pass")
            assert json.loads(tail.stdout.readline())["n"] == 12
            if ending == "interrupt":
                tail.send_signal(signal.SIGINT)
            elif ending == "close":
                grapple("move", "lock", "gm", "close", "--reason", "over")
            else:
                grapple("delete", "lock", "--yes")
            assert (tail.communicate(timeout=20)[1], tail.returncode) == (b"", 0)
        finally:
            tail.kill()


def test_two_encounters_are_shown_where_they_part(grapple):
    Path("other.yaml").write_text(f"{ARM_LOCK}house_rules: {{lock_bonus: replaces}}")
    grapple("play", "other.yaml", "--id", "other")
    out = grapple("diff", "lock", "other").out
    assert "stacks → replaces" in out
    assert "Where they part\nlock:\n#9 " in out


def test_the_archive_goes_to_standard_output_and_audits(grapple):
    Path("copy.jsonl").write_text(grapple("export", "lock").out, encoding="utf-8")
    assert grapple("audit", "copy.jsonl").status == 0


def test_a_failed_export_leaves_the_earlier_file(grapple):
    Path("broken.jsonl").write_text(grapple("export", "lock").out + "junk\n", encoding="utf-8")
    Path("kept").write_text("earlier")
    assert grapple("export", "broken.jsonl", "-o", "kept").status == 1
    assert (Path("kept").read_text(), list(Path().glob(".export*"))) == ("earlier", [])


def test_an_exported_fight_plays(grapple):
    grapple("export", "lock", "--format", "fight", "--from", 6, "-o", "part.yaml")
    ran = grapple("play", "part.yaml", "--json")
    assert (ran.status, len(ran.json["moves"])) == (0, 6)
    assert ran.json["state"] == grapple("show", "lock", "--json").json["state"]


def test_a_correction_records_who_and_why(grapple, monkeypatch):
    monkeypatch.setenv("LOGNAME", "maud")
    rewound = grapple("rewind", "lock", 8, "--reason", "misheard", "--json").json
    assert (rewound["n"], rewound["who"], rewound["reason"]) == (12, "maud", "misheard")
    assert rewound["state"] == grapple("show", "lock", "--at", 8, "--json").json["state"]
    grapple("house-rule", "lock", "Lock Bonus=Replaces", "--reason", "agreed", "--who", "Ida")
    out = grapple("log", "lock", "--from", 11).out
    assert "[struck] Bors tries" in out
    assert "sets lock_bonus to replaces" in out
    assert "Ida: agreed" in out


def test_overruling_shows_the_plan_and_then_what_was_stored(grapple):
    ran = grapple("overrule", "lock", 9, "tie", "--reason", "mud", "--play-again")
    assert ran.out.index("still legal") < ran.out.index("played again as move 13")
    assert (ran.status, last_move(grapple)) == (0, 14)


def test_a_missing_roll_says_how_to_give_it(grapple):
    grapple("move", "lock", "Anna", "release")
    grapple("move", "lock", "Anna", "attack", "Bors", "--with", "punch", "--roll", "Anna.attack=15")
    command = ("overrule", "lock", 13, "critical", "--reason", "mud", "--json")
    refused = grapple(*command)
    assert (refused.status, "--roll Anna.damage=N" in refused.err) == (1, True)
    assert refused.json["refused"]["needs"][0]["name"] == "Anna.damage"
    assert grapple(*command, "--roll", "Anna.damage=3").json["n"] == 14


@pytest.mark.parametrize(
    ("flags", "answer", "status", "n"),
    [([], b"n\n", 1, 11), ([], b"y\n", 0, 12), (["-y"], b"n\n", 0, 12)],
)
def test_overruling_asks_first_on_a_terminal(grapple, flags, answer, status, n):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [*GRAPPLE, "overrule", "lock", "9", "tie", "--reason", "mud", *flags]
    ran = subprocess.run(command, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (ran.returncode, last_move(grapple)) == (status, n)
