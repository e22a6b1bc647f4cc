"""A program that was written against a release keeps working."""

import json
from pathlib import Path

import pytest

from scripts.surface import Promise, surface
from tests.support.server import Server

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))


@pytest.fixture(scope="module")
def today():
    with Server("memory:") as server:
        return surface(server.url)


def broken(released, today):
    for name, promise in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        offers, needs = today[name]
        yield from (f"{name} lacks {each}" for each in promise["offers"] if each not in offers)
        yield from (f"{name} needs {each}" for each in needs if each not in promise["needs"])


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.stem)
def test_every_name_flag_route_and_move_of_a_release_is_still_there(path, today):
    assert not (found := list(broken(json.loads(path.read_bytes()), today))), "\n".join(found)


def test_a_lost_command_a_lost_flag_and_a_new_demand_each_break_a_promise():
    was = {"offers": ["--at"], "needs": []}
    now = {"show": Promise([], []), "log": Promise(["--at", "--to"], ["--to"])}
    assert list(broken({"play": was, "show": was, "log": was}, now)) == [
        "play is gone",
        "show lacks --at",
        "log needs --to",
    ]
