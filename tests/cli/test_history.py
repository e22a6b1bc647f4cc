"""`show`, `replay`, `log`, `explain`, `trace` and `diff`."""

import json
import signal
import subprocess
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.cli.fights import write_archive
from tests.support.forging import records_of, rehashed
from tests.support.histories import ARM_LOCK, played
from tests.support.server import GRAPPLE


@pytest.mark.parametrize("command", [("show", "--at"), ("replay", "--to")])
def test_a_past_state_and_the_range_of_moves(grapple, bout, command):
    name, option = command
    assert grapple(name, bout, option, 1, "--json").json["state"]["owed"] == "defend"
    for number in (3, -1):
        ran = grapple(name, bout, option, number)
        assert (ran.status, "0 to 2" in ran.err) == (2, True)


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
def test_an_archive_reads_like_the_stored_encounter(lock, command, shown):
    assert lock("export", "lock", "-o", "lock.jsonl") == (0, "", "")
    name, *rest = command
    stored = lock(name, "lock", *rest)
    assert (stored.status, shown in stored.out) == (0, True)
    assert lock(name, "lock.jsonl", *rest) == stored
    assert isinstance(lock(name, "lock.jsonl", *rest, "--json").json, dict)


def test_log_is_one_json_document(lock):
    document = lock("log", "lock", "--fighter", "Bors", "--time", "3-4", "--json").json
    assert (document["encounter"], [each["n"] for each in document["moves"]]) == (
        "lock",
        [7, 9, 11],
    )


@pytest.mark.parametrize("ending", ["interrupt", "close", "delete"])
def test_following_prints_each_move_at_once_and_ends_cleanly(lock, ending):
    command = [GRAPPLE, "log", "lock", "--follow", "--json", "--from", "11"]
    # A shell starts a background job with SIGINT ignored, and its children inherit that.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, preexec_fn=interruptible) as tail:
        try:
            assert json.loads(tail.stdout.readline())["n"] == 11
            lock("move", "lock", "Anna", "pass")
            assert json.loads(tail.stdout.readline())["n"] == 12
            if ending == "interrupt":
                tail.send_signal(signal.SIGINT)
            elif ending == "close":
                lock("move", "lock", "gm", "close", "--reason", "over")
            else:
                lock("delete", "lock", "--yes")
            assert (tail.communicate(timeout=20)[1], tail.returncode) == (b"", 0)
        finally:
            tail.kill()


def test_two_encounters_are_shown_where_they_part(lock):
    Path("other.yaml").write_text(f"{ARM_LOCK}house_rules: {{lock_bonus: replaces}}")
    lock("play", "other.yaml", "--id", "other")
    out = lock("diff", "lock", "other").out
    assert "stacks → replaces" in out
    assert "Where they part\nlock:\n#9 " in out


def test_a_damaged_log_is_listed_up_to_the_damage(lock):
    lines = lock("export", "lock").out.splitlines(keepends=True)
    Path("cut.jsonl").write_text("".join(lines[:5]) + lines[5][:40])
    ran = lock("log", "cut.jsonl")
    assert (ran.status, ran.out) == (1, lock("log", "lock", "--to", 4).out)
    assert "damaged at record 5" in ran.err


def test_a_forged_state_that_no_rule_expects_is_blamed_on_its_record(grapple):
    records = records_of(played(ARM_LOCK))[:1]
    records[0]["events"][0]["state"]["order"] = ["Nobody", "Anna"]
    write_archive("forged.jsonl", rehashed(records))
    ran = grapple("legal", "forged.jsonl", "Anna")
    assert (ran.status, "damaged at record 0" in ran.err) == (1, True)


def test_a_pending_attack_is_told_without_the_fields_that_hold_nothing(grapple):
    grapple("new", "--fighter", "Ana", "--fighter", "Bo", "--id", "grab")
    grapple("move", "grab", "Ana", "grapple", "--roll", "Ana.attack=9")
    attack = "{by: Ana, do: grapple, target: Bo, at: torso, hands: 2, from: front}"
    assert f"none → {attack}" in grapple("explain", "grab", 1).out
    assert f"none → {attack}" in grapple("trace", "grab", "attack").out
    assert f"{attack} → none" in grapple("diff", "grab", 1, 0).out
    assert grapple("explain", "grab", 1, "--json").json["changes"][-1]["after"]["feint"] == 0
