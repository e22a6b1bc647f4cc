"""Pipes and files are UTF-8, even where the system's encoding is Windows's cp1252."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.server import GRAPPLE
from tests.support.sheets import gcs

NAME = "Zoë Łuk"
# Python takes the first for its streams. The others make a file's default encoding ASCII.
WINDOWS = {
    "PYTHONIOENCODING": "cp1252",
    "LC_ALL": "C",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
}


def on_windows(*arguments, stdin=b""):
    command = [GRAPPLE, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | WINDOWS)


@pytest.fixture(autouse=True)
def sheet(grapple):
    Path("zoe.gcs").write_text(gcs(profile={"name": NAME}), encoding="utf-8")


def test_a_redirected_sheet_is_a_fight_file():
    Path("zoe.yaml").write_bytes(on_windows("sheet", "zoe.gcs").stdout)
    assert NAME in on_windows("play", "zoe.yaml").stdout.decode()


def test_rulings_and_errors_keep_their_signs(grapple):
    grapple("demo", "--id", "duel")
    assert "−" in grapple("log", "duel").out == on_windows("log", "duel").stdout.decode()
    grapple("new", "--id", "zoe", "--fighter", NAME)
    assert NAME in on_windows("legal", "zoe", "Bors").stderr.decode()


def test_an_archive_goes_through_a_pipe_unchanged(grapple):
    grapple("new", "--id", "zoe", "--fighter", NAME)
    archive = on_windows("export", "zoe").stdout
    on_windows("import", "-", "--id", "twin", stdin=archive.replace(b"\n", b"\r\n"))
    assert grapple("export", "twin").out.encode() == archive


def test_a_piped_answer_may_start_with_a_byte_order_mark(grapple):
    grapple("new", "--id", "zoe", "--fighter", NAME)
    assert on_windows("delete", "zoe", stdin="y\r\n".encode("utf-8-sig")).returncode == 0


@pytest.mark.parametrize("command", ["demo --rules exalted", "rules", "report duel"])
def test_the_packages_own_files_are_read_as_utf8(grapple, command):
    grapple("demo", "--id", "duel")
    ran = on_windows(*command.split())
    assert (ran.returncode, ran.stderr) == (0, b"")
