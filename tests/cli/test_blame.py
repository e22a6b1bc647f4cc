"""`blame` from the command and from Python, and `play`'s pointer to it."""

import asyncio
from pathlib import Path

import msgspec
import pytest

from grapple_fsm import AsyncReferee, Referee
from tests.support.histories import ARM_LOCK

FILE = "my fight.yaml"


@pytest.fixture
def slipped(grapple):
    Path(FILE).write_text(ARM_LOCK.replace("defense: 13", "defense: 3"))
    return grapple


def test_json_has_the_suspects_best_first(slipped):
    ran = slipped("blame", FILE, "--json")
    first = ran.json["suspects"][0]
    assert (ran.status, first["move"], first["plays_to"]) == (0, 5, ran.json["moves"])
    assert "Bors.defense" in first["change"]
    assert "defense: 3" in Path(FILE).read_text().splitlines()[first["line"] - 1]
    assert slipped("list", "--json").json["encounters"] == []


def test_python_gives_what_the_command_prints(slipped):
    async def awaited():
        async with AsyncReferee("memory:") as referee:
            return await referee.blame(FILE)

    with Referee("memory:") as referee:
        found = referee.blame(FILE)
    assert f"{found}\n" == slipped("blame", FILE).out
    assert msgspec.to_builtins(asyncio.run(awaited())) == slipped("blame", FILE, "--json").json


def test_play_points_to_blame_only_when_it_fails(slipped):
    assert "grapple blame 'my fight.yaml'" in slipped("play", FILE).out
    Path(FILE).write_text(ARM_LOCK)
    assert "blame" not in slipped("play", FILE).out


@pytest.mark.parametrize("limit", ["0", "1.5", "many"])
def test_a_bad_limit_is_bad_input(slipped, limit):
    ran = slipped("blame", FILE, "--limit", limit)
    assert (ran.status, "The limit is a whole number" in ran.err) == (2, True)
