"""`diff` of fight files, archives and encounters, from the command and from Python."""

import asyncio
from pathlib import Path

import pytest
import yaml

from grapple_fsm import AsyncReferee, Referee
from tests.support.histories import ARM_LOCK

PASSES = "  - {by: Anna, do: pass}\n  - {by: Bors, do: pass}\n"
LONGER = ARM_LOCK.replace("moves:\n", f"moves:\n{PASSES * 5}").replace("defense: 13", "defense: 14")


@pytest.fixture
def files(lock):
    Path("longer.yaml").write_text(LONGER)
    Path("same.yml").write_text(ARM_LOCK)
    lock("export", "lock", "-o", "archive.json")
    return lock


@pytest.mark.parametrize("left", ["lock", "archive.json", "same.yml"])
def test_any_kind_of_history_is_compared_with_a_fight_file(files, left):
    found = files("diff", left, "longer.yaml", "--json").json
    assert [(each["kind"], each["left"], each["right"]) for each in found["differences"]] == [
        *(("only_right", None, n) for n in range(1, 11)),
        ("changed", 5, 15),
    ]
    assert (found["right"], found["in_common"]) == ("longer.yaml", 0)
    assert [each["id"] for each in files("list", "--json").json["encounters"]] == ["lock"]


def test_a_run_of_extra_moves_is_one_place(files):
    out = files("diff", "lock", "longer.yaml").out
    assert (out.count("only in longer.yaml"), "and 7 more, to move 10" in out) == (3, True)
    assert "Where they part" not in out


def test_two_moves_of_a_fight_file_are_compared(files):
    assert files("diff", "same.yml", 6, 7).out.endswith(
        files("diff", "lock", 6, 7).out.partition("After move")[2]
    )


def test_python_compares_what_the_command_does(files):
    async def awaited():
        async with AsyncReferee() as referee:
            return await referee.compare(await referee.open("lock"), Path("longer.yaml"))

    printed = files("diff", "lock", "longer.yaml").out.removesuffix("\n")
    with Referee() as referee:
        lock = referee.open("lock")
        assert str(lock.compare("longer.yaml")) == str(asyncio.run(awaited())) == printed
        assert str(referee.compare("archive.json", "longer.yaml")) == printed
        assert referee.compare(yaml.safe_load(ARM_LOCK), lock).same
