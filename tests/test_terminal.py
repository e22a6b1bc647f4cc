"""What the commands add for a person at a terminal."""

import re

import pytest

from grapple_fsm import Referee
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


def test_a_terminal_gets_the_same_words_in_colour_and_no_markup_is_obeyed(piped):
    shown = on_terminal(GRAPPLE, "show", "duel")
    assert f"\x1b[1m{NAME} to move." in shown
    assert words(shown) == piped.split()


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}], ids=str)
def test_a_terminal_can_do_without_colour(piped, variables):
    assert on_terminal(GRAPPLE, "show", "duel", **variables).split() == piped.split()


def test_a_long_job_shows_its_progress_and_then_its_result(store_url, store):
    history = random_history("exalted", 0, 1000)
    history.save(store)
    shown = on_terminal(GRAPPLE, "audit", history.id, "--store", store_url)
    assert shown.index("move 1,000") < shown.index("The audit passes")
