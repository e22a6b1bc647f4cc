"""What the commands add for a person at a terminal."""

import re
import sys

import pytest

from grapple_fsm import Referee
from grapple_fsm.referee.history import PROGRESS_EVERY
from tests.cli.fights import write_archive
from tests.support.histories import played, submit
from tests.support.random_play import random_history
from tests.support.server import GRAPPLE
from tests.support.terminal import on_terminal

NAME = "[red]Åsa[/]"


@pytest.fixture
def piped(grapple):
    with Referee() as referee:
        referee.new({"rules": "gurps", "fighters": {NAME: {}}}, id="duel")
    return grapple("show", "duel").out


def words(text):
    return re.sub(r"\x1b\[[0-9;]*m", "", text).split()


def test_a_terminal_gets_colour_but_never_a_users_markup_or_escapes(grapple):
    grapple("new", "--fighter", "[red]Anna[/]", "--id", "bout")
    move = ["move", "bout", "[red]Anna[/]", "pass", "--reason", "[/b] :smile:"]
    shown = on_terminal(GRAPPLE, *move, streams=["stdout"], TERM="xterm")
    assert "\x1b[1m" in shown
    assert "[red]Anna[/]" in shown
    assert "[/b] :smile:" in shown
    assert "\x1b" not in grapple("show", "\x1b[2J").err


def test_a_terminal_gets_the_same_words_in_colour_and_no_markup_is_obeyed(piped):
    shown = on_terminal(GRAPPLE, "show", "duel")
    assert f"\x1b[1m{NAME} to move." in shown
    assert words(shown) == piped.split()


@pytest.mark.parametrize(
    "variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}, {"TTY_COMPATIBLE": "0"}], ids=str
)
def test_a_terminal_can_do_without_colour(piped, variables):
    assert on_terminal(GRAPPLE, "show", "duel", **variables).split() == piped.split()


@pytest.mark.parametrize("variables", [{}, {"COLUMNS": "50"}, {"TERM": "dumb"}], ids=str)
def test_both_ways_of_printing_give_a_terminal_the_same_text_and_width(variables):
    lines = ["", [("a\x1b", "bold red"), " b", ("", "dim")], ("[c]" * 40, "strike "), "d"]

    def printed(way):
        code = (
            "import sys; from grapple_fsm.cli import terminal;"
            f"terminal.{way}({lines!r}, sys.stdout); print(terminal.COLUMNS.get())"
        )
        return on_terminal(sys.executable, "-c", code, **variables)

    assert printed("_print_with_escapes") == printed("_print_on_windows")


def test_rulings_fit_a_narrow_terminal(lock):
    shown = on_terminal(
        GRAPPLE, "log", "lock", streams=["stdout"], TERM="xterm", COLUMNS="60", NO_COLOR="1"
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
    assert "move 1,000" in on_terminal(GRAPPLE, *job, streams=["stderr"], TERM="xterm")


def test_a_long_job_shows_its_progress_and_then_its_result(store_url, store):
    history = random_history("exalted", 0, 1000)
    history.save(store)
    shown = on_terminal(GRAPPLE, "audit", history.id, "--store", store_url)
    assert shown.index("move 1,000") < shown.index("The audit passes")


def test_catching_up_from_a_snapshot_shows_no_progress(store_url, store):
    history = played("{rules: gurps, fighters: {Anna: {}}}")
    for _ in range(PROGRESS_EVERY):
        submit(history, "Anna", "pass")
    history.save(store)
    job = ["show", history.id, "--store", store_url]
    assert on_terminal(GRAPPLE, *job, streams=["stderr"], TERM="xterm") == ""
