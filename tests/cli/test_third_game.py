"""Looking for causes and chances in a game that is a package of its own."""

from pathlib import Path

import pytest

from grapple_fsm import Referee
from grapple_fsm.review.simulation import rounds
from tests.support.plugins import D20

DEMO = D20 / "grapple_d20/examples/demo.yaml"


@pytest.fixture(autouse=True)
def installed(install_d20):
    install_d20()


def test_blame_and_diff_find_a_mistyped_die(grapple):
    typed = DEMO.read_text("utf-8").replace("Finch.contest: 8}", "Finch.contest: 18}")
    Path("typed.yaml").write_text(typed, "utf-8")
    assert grapple("blame", "typed.yaml", "--json").json["suspects"][0]["move"] == 4
    first = grapple("diff", DEMO, "typed.yaml", "--json").json["differences"][0]
    assert (first["kind"], first["left"], first["right"]) == ("changed", 4, 4)


@pytest.mark.parametrize("at", [0, 4])
def test_a_simulation_is_the_same_on_one_core_and_on_two(grapple, monkeypatch, at):
    monkeypatch.setattr(rounds, "SECONDS_ALONE", 0)
    asked = ("--until", "winner=Marta", "--within", 5, "--runs", 60, "--at", at, "--json")
    one, two = (grapple("simulate", DEMO, *asked, "--cores", n).json for n in (1, 2))
    assert one == two
    assert 0 < one["probability"] < 1


def test_advice_alone_takes_an_arrest_to_its_end():
    fighters = {"Marta": {"strength": 16, "grappler": True}, "Finch": {}}
    fight = Referee("memory:").new({"rules": "d20", "seed": "x", "fighters": fighters})
    while fight.n < 60 and not fight.state()["winner"]:
        fight.move(**fight.advise().moves[0].move)
    assert fight.state()["winner"] == "Marta"
