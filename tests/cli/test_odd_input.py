import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.referee.history import PROGRESS_EVERY
from tests.support.forging import records_of, rehashed
from tests.support.histories import ARM_LOCK, played, submit
from tests.support.terminal import on_terminal

GRAPPLE = [sys.executable, "-m", "grapple_fsm.cli"]


@pytest.fixture
def lock(grapple):
    Path("lock.yaml").write_text(ARM_LOCK)
    assert grapple("play", "lock.yaml", "--id", "lock").status == 0
    return grapple


def write_archive(path, entries):
    Path(path).write_bytes(b"".join(archive_lines(entries.read())))


@pytest.mark.parametrize(
    "command",
    [
        "rewind lock 1.5 --reason why",
        "overrule lock 8.9 success --reason why --yes",
        "explain lock 1e1",
        "dispute lock 0x9",
        "show lock --at 2.5",
        "replay lock --to 2.5",
        "diff lock 1 2.5",
        "log lock --from 2.5",
        "export lock --format fight --to 2.5",
        "move lock Anna pass --number 11.9",
    ],
)
def test_a_move_number_is_never_rounded(lock, command):
    ran = lock(*command.split())
    assert (ran.status, "whole number" in ran.err) == (2, True)


def test_a_move_number_may_be_typed_as_it_is_printed(lock):
    assert lock("explain", "lock", "#9", "--json").json["n"] == 9


def test_odds_take_a_move_number_as_explain_does(lock):
    assert lock("odds", "lock", 9, "--json").json == lock("odds", "lock", "--at", 9, "--json").json


def test_odds_tell_apart_defences_that_read_alike(grapple):
    grapple("demo", "--id", "demo")
    lines = grapple("odds", "demo", "--at", 1).out.splitlines()
    assert len(set(lines)) == len(lines) > 3


def test_a_dry_run_checks_the_number_too(lock):
    statuses = [
        lock("move", "lock", "Anna", "pass", "--dry-run", "--number", n).status for n in (3, 12)
    ]
    assert statuses == [1, 0]


def test_an_archive_saved_as_json_can_be_disputed(lock):
    lock("export", "lock", "-o", "lock.json")
    assert (
        lock("dispute", "lock.json", 9, "--json").json == lock("dispute", "lock", 9, "--json").json
    )


def test_a_missing_file_is_not_only_called_a_missing_encounter(lock):
    ran = lock("audit", "lost.jsonl")
    assert (ran.status, "no file of that name" in ran.err) == (2, True)


def test_an_empty_id_is_not_taken_for_none(lock):
    lock("export", "lock", "-o", "lock.jsonl")
    lock("delete", "lock", "--yes")
    assert lock("import", "lock.jsonl", "--id", "").status == 2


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


@pytest.mark.parametrize(
    ("command", "status"), [("log lock >&-", 0), ("delete lock <&-", 2), ("show lost 2>&-", 2)]
)
def test_a_stream_that_the_shell_closed_is_no_crash(lock, command, status):
    ran = subprocess.run(["sh", "-c", f"{shlex.join(GRAPPLE)} {command}"], capture_output=True)
    assert (ran.returncode, b"Traceback" in ran.stderr) == (status, False)


@pytest.mark.parametrize("game", NAMES)
def test_the_demo_suggests_a_move_that_a_reading_or_one_pip_would_flip(grapple, game):
    suggested = grapple("demo", "--rules", game).out.splitlines()[-1].removesuffix(".")
    found = grapple(*suggested.split()[3:], "--json").json
    assert not found["stands"] or any(each["distance"] == 1 for each in found["closeness"])


def test_rulings_fit_a_narrow_terminal(lock):
    shown = on_terminal(
        *GRAPPLE, "log", "lock", streams=["stdout"], TERM="xterm", COLUMNS="60", NO_COLOR="1"
    )
    lines = re.sub("\x1b.*?m", "", shown).splitlines()
    rolls = [line for line in lines if "rolled" in line or ".contest" in line]
    assert 0 < max(map(len, rolls)) <= 60


@pytest.mark.parametrize(
    "command", ["whatif", "trace Anna.hp", "log --ref none", "export", "export --format fight"]
)
def test_a_long_job_shows_its_progress_on_a_terminal(tmp_path, command):
    history = played("{rules: gurps, fighters: {Anna: {}}}")
    for _ in range(PROGRESS_EVERY):
        submit(history, "Anna", "pass")
    write_archive(tmp_path / "long.jsonl", history.entries)
    name, *rest = command.split()
    job = [name, tmp_path / "long.jsonl", *rest]
    assert "move 1,000" in on_terminal(*GRAPPLE, *job, streams=["stderr"], TERM="xterm")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["show", "duel", "3"], "no place for 3. See `grapple show --help`."),
        (["shw"], "See `grapple --help`."),
        (["whatif", "duel", "--move", "1:gm adjust Ines --set skills.judo=9"], "no dotted name"),
    ],
)
def test_a_slip_on_the_command_line_says_where_to_turn(grapple, arguments, said):
    grapple("demo", "--id", "duel")
    ran = grapple(*arguments)
    assert (ran.status, said in ran.err) == (2, True), ran.err
