"""What every command does with a slip, a closed stream or a store that is away."""

import os
import socket
import subprocess

import pytest

from tests.cli.fights import GRAB, last_move
from tests.support.server import GRAPPLE


@pytest.mark.parametrize(
    "arguments",
    [
        ["paly"],
        ["play"],
        ["play", "missing.yaml"],
        ["play", "."],
        ["show", "nobody"],
        ["show", "no/such.jsonl"],
        ["show", ""],
        ["replay", "fight.yaml"],
        ["show", "bout", "--at", "first"],
        ["new"],
        ["new", "--fighter", "gm"],
        ["new", "--fighter", "Anna", "--id", "{x}"],
        ["new", "--fighter", "Anna", "--house-rule", "lock=1"],
        ["new", "--fighter", "Anna", "--dice", "fair", "--seed", "1"],
        ["move", "bout", "Bros", "pass"],
        ["move", "bout", "Bors", "pass", "--roll", "9"],
        ["move", "bout", "Bors", "pass", "--ref", "\udcff"],
        ["demo", "--rules", "chess"],
        ["list", "--store", "postgres://x"],
    ],
)
def test_bad_usage_is_exit_2_with_a_message(grapple, bout, arguments):
    ran = grapple(*arguments)
    assert (ran.status, ran.err.startswith("error: ")) == (2, True)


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
def test_bad_input_gets_advice_and_changes_nothing(lock, command, advice):
    ran = lock(*command.split())
    assert (ran.status, ran.out, advice in ran.err) == (2, "", True), ran.err
    assert last_move(lock) == 11


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        *((command, "FILE") for command in ("play", "check", "sheet", "import")),
        *((command, "ENCOUNTER") for command in ("show", "log", "audit", "export", "delete")),
        *((f"{command} bout", "MOVE") for command in ("explain", "dispute", "overrule")),
        ("trace bout", "PATH"),
    ],
)
def test_a_missing_argument_is_not_called_an_option(grapple, command, missing):
    ran = grapple(*command.split())
    assert (ran.status, f"parameter {missing} " in ran.err) == (2, True)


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
        "report lock --at 2.5",
        "report lock --disputes 2.5",
        "serve --port 0.4 --store nowhere",
        "serve --port 0 --workers 1.5 --store nowhere",
    ],
)
def test_a_whole_number_is_never_rounded(lock, command):
    ran = lock(*command.split())
    assert (ran.status, "whole number" in ran.err) == (2, True)


def test_a_move_number_may_be_typed_as_it_is_printed(lock):
    assert lock("explain", "lock", "#9", "--json").json["n"] == 9


def test_a_missing_file_is_not_only_called_a_missing_encounter(lock):
    ran = lock("audit", "lost.jsonl")
    assert (ran.status, "no file of that name" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("command", "status"), [("log lock >&-", 0), ("delete lock <&-", 2), ("show lost 2>&-", 2)]
)
def test_a_stream_that_the_shell_closed_is_no_crash(lock, command, status):
    ran = subprocess.run(["sh", "-c", f'"$0" {command}', GRAPPLE], capture_output=True)
    assert (ran.returncode, b"Traceback" in ran.stderr) == (status, False)


def test_an_unreachable_store_is_one_line_with_no_password(grapple, fight):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"redis://:hunter2@127.0.0.1:{unheard.getsockname()[1]}"
        ran = grapple("play", fight(GRAB), "--store", url)
    assert (ran.status, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert "hunter2" not in ran.err


def test_a_reader_that_has_gone_is_no_error_message(lock):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as gone:
        ran = subprocess.run([GRAPPLE, "log", "lock"], stdout=gone, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (141, b"")
