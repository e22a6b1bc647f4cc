"""`odds`, `legal`, `whatif` and `dispute`."""

import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest

from tests.support.disputes import CLINCH, LOCK

REPLACES = ("--house-rule", "lock_bonus=replaces")


@pytest.fixture
def lock(grapple):
    Path("lock.yaml").write_text(LOCK)
    assert grapple("play", "lock.yaml", "--id", "lock").status == 0
    return grapple


def test_an_archive_and_a_fight_file_give_the_answers_of_the_stored_encounter(lock):
    Path("lock.jsonl").write_text(lock("export", "lock").out)
    for command, *rest in [("odds", "--at", 6), ("whatif", *REPLACES), ("dispute", 6), ("legal",)]:
        stored = lock(command, "lock", *rest, "--json")
        assert (stored.status, stored.json) == (
            0,
            lock(command, "lock.jsonl", *rest, "--json").json,
        )
    assert (
        lock("dispute", "lock.yaml", 6, "--json").json["answer"] in lock("dispute", "lock", 6).out
    )
    assert "counting refused moves too (lock.yaml:11)" in lock("dispute", "lock.yaml", 6).out


def test_odds_of_a_past_move(lock):
    assert lock("odds", "lock", "--at", 6, "--json").json["success"] == 941 / 46656
    assert "2.0% (941/46656) that Bors wins the contest" in lock("odds", "lock", "--at", 6).out


def test_odds_of_a_typed_move_now_or_in_place_of_a_past_one(lock):
    assert "Anna wins the contest" in lock("odds", "lock", "anna", "takedown").out
    typed = lock("odds", "lock", "Anna", "grapple", "--at", "right arm", "--at", 1, "--json")
    assert typed.json == lock("odds", "lock", "--at", 1, "--json").json
    assert lock("odds", "lock", "Bors", "break_free").status == 1


def test_odds_alone_lists_what_could_be_rolled_for(lock):
    out = lock("odds", "lock").out
    assert "takedown Bors" in out
    assert "pass" not in out


@pytest.mark.parametrize("fight", [LOCK, CLINCH], ids=["lock", "clinch"])
def test_what_legal_prints_can_be_typed_as_a_move(grapple, fight):
    Path("fight.yaml").write_text(fight)
    grapple("play", "fight.yaml", "--id", "fight")
    heading, *lines = grapple("legal", "fight").out.split("Refused:")[0].splitlines()
    assert lines
    group = []
    for line in lines:
        if line.startswith(" " * 12):
            others = [re.sub(r" \S+%$", "", each) for each in line.strip()[3:].split(", ")]
            forms = [[*group, *shlex.split(each.replace("plain", ""))] for each in others]
        elif (brief := line.removeprefix("With no roll: ")) != line:
            forms = [shlex.split(each.partition(" (or ")[0]) for each in brief.split("; ")]
        else:
            forms = [shlex.split(line[10:].split("  ")[0])]
            group = list(takewhile(lambda word: not word.startswith("--"), forms[0]))
        for words in forms:
            assert grapple("move", "fight", heading.split()[0], *words, "--dry-run").status == 0


def test_whatif_shows_both_histories_side_by_side(lock):
    lines = lock("whatif", "lock", *REPLACES).out.splitlines()
    left, right = (
        "\n".join(line.split("│")[side] for line in lines if "│" in line) for side in (0, 1)
    )
    assert ("Anna wins by 3." in left, "Bors wins by 2." in right) == (True, True)
    assert max(len(line) for line in lines if "│" in line) <= 100


@pytest.mark.parametrize(
    ("flags", "first"),
    [
        ((), None),
        (REPLACES, 6),
        (("--fighter", "bors.ST=14", "--fighter", "Anna.skills.judo=14"), 7),
        (("--roll", "6:Bors.contest=1 1 1", "--roll", "6:Anna.contest=13"), 6),
        (("--move", "4:Anna pass"), 4),
        (("--move", "4:pass"), 4),
        (("--move", "1:Anna grapple Bors --at neck"), 1),
        (("--move", "2:with=parry", "--move", "5:with=none"), None),
    ],
)
def test_whatif_reads_each_kind_of_change(lock, flags, first):
    assert lock("whatif", "lock", *flags, "--json").json["first_difference"] == first


def test_a_saved_what_if_is_a_fork_that_audits(lock):
    assert lock("whatif", "lock", *REPLACES, "--save", "--id", "b", "--json").json["fork"] == "b"
    assert lock("audit", "b").status == 0
    assert lock("replay", "b", "--json").json["state"]["grapples"] == []
    assert lock("whatif", "lock", *REPLACES, "--save", "--id", "b").status == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("whatif", "lock", "--house-rule", "zzz=1"), "lock_bonus"),
        (("whatif", "lock", "--house-rule", "lock_bonus"), "KEY=VALUE"),
        (("whatif", "lock", "--fighter", "Bors=3"), "NAME.FIELD=VALUE"),
        (("whatif", "lock", "--fighter", "Boris.st=3"), "Did you mean Bors"),
        (("whatif", "lock", "--roll", "Anna.attack=3"), "14:Anna.damage=5"),
        (("whatif", "lock", "--move", "3:'Bors pass"), "quote"),
        (("whatif", "lock", "--move", "3:pass", "--move", "3:aim"), "twice"),
        (("whatif", "lock", "--id", "b"), "--save"),
        (("odds", "lock", "--at", "8"), "Choose from 1 to 7"),
        (("odds", "lock", "--at", "neck"), "move's number"),
        (("odds", "lock", "Anna", "--at", "1"), "Name the move"),
        (("dispute", "lock", "8"), "Choose from 1 to 7"),
        (("dispute", "missing.yaml", "1"), "missing.yaml"),
    ],
)
def test_a_mistake_is_named_and_exits_2(lock, arguments, message):
    ran = lock(*arguments)
    assert (ran.status, message in ran.err) == (2, True), ran.err


def test_dispute_prints_where_a_half_remembered_roll_flips_it(grapple):
    Path("hazy.yaml").write_text(LOCK.replace("Anna.contest: 14", "Anna.contest: unknown"))
    assert "Anna.contest in move 6 is 17-18" in grapple("dispute", "hazy.yaml", 6).out


def test_odds_take_a_move_number_as_explain_does(lock):
    assert lock("odds", "lock", 6, "--json").json == lock("odds", "lock", "--at", 6, "--json").json


def test_odds_tell_apart_defences_that_read_alike(grapple):
    grapple("demo", "--id", "demo")
    lines = grapple("odds", "demo", "--at", 1).out.splitlines()
    assert len(set(lines)) == len(lines) > 3
