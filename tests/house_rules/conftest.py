import json
from pathlib import Path

import pytest

from grapple_fsm import Referee


@pytest.fixture
def referee():
    with Referee("memory:") as opened:
        yield opened


@pytest.fixture
def play(referee):
    def encounter(fight):
        played = referee.play(fight)
        assert played.problems == []
        return played.encounter

    return encounter


@pytest.fixture
def stored(grapple):
    """Plays a fight from the command line, as `it`."""

    def play(fight):
        Path("it.json").write_text(json.dumps(fight))
        ran = grapple("play", "it.json", "--id", "it", "--json")
        assert (ran.status, ran.err) == (0, "")
        return ran.json

    return play
