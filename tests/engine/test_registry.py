"""A rule set that is missing or broken says so, and stops no other game."""

import os
import subprocess

import pytest

from grapple_fsm import BadInput, Referee
from tests.support.plugins import write_d20, write_package
from tests.support.served import http
from tests.support.server import GRAPPLE, Server


def command(env, *arguments):
    return subprocess.run(
        [GRAPPLE, *arguments], env=os.environ | env, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    lost, plain = "lost = no_such_module:RULES", "plain = os:sep"
    write_package(site, "one", lost, plain, "gurps = os:sep", "twice = os:a", "Odd-Name = os:sep")
    write_package(site, "other", "twice = os:b")
    return write_d20(site, ("model.py", 'tag="hurt"', 'tag="noted"'))


def test_each_broken_package_is_named_with_its_fault_and_the_bundled_games_go_on(broken):
    ran = command(broken, "rules", "gurps")
    assert (ran.returncode, ran.stdout.startswith("GURPS")) == (0, True)
    said = " ".join(ran.stderr.split())
    for fault in (
        "'lost' do not load from no_such_module:RULES",
        "os:sep is not a `RuleSet`",
        "the name 'gurps' belongs to a bundled game",
        "'twice' are claimed by os:a and os:b",
        "needs a name of a-z, 0-9 and _, not 'Odd-Name'",
        "'d20' do not load from grapple_d20:RULES",
    ):
        assert fault in said


def test_a_server_starts_beside_broken_packages_and_lists_the_games_that_load(broken):
    with Server("memory:", env=broken) as server:
        listed = http.get(f"{server.url}/rules").json()["rules"]
        assert [each["name"] for each in listed] == ["gurps", "exalted"]
        assert http.get(f"{server.url}/openapi.json").status_code == 200


def test_a_log_whose_rules_are_not_installed_says_so_and_can_still_be_exported(grapple, tmp_path):
    assert command(write_d20(tmp_path / "site"), "demo", "--rules", "d20", "--id", "a").stdout
    for name in ("show", "audit"):
        ran = grapple(name, "a")
        assert (ran.status, "'d20', which are not installed" in ran.err) == (2, True)
    assert len(grapple("export", "a").out.splitlines()) == 10


@pytest.mark.parametrize(
    ("said", "edit"),
    [
        ("and not thrown", ("model.py", '["grappled"], "pinned"', '["grappled"], "thrown"')),
        (
            "`release` from bound",
            (
                "model.py",
                '"release", ["grappled", "pinned", "bound"]',
                '"release", ["grappled", "pinned"]',
            ),
        ),
        ("default for `strength`", ("model.py", "strength: Ability = 10", "strength: Ability")),
        ("default for `at`", ("model.py", 'at: Literal["torso"] = "torso"', "")),
        ("`new` needs its question", ("model.py", "    pin_needs", "    new: bool\n    pin_needs")),
        ("Shove.* and .*Pin.* both have the tag `pin`", ("moves.py", 'tag="shove"', 'tag="pin"')),
        ("with all three", ("__init__.py", "Rounds[Fighter, Grapple, HouseRules]", "Rounds")),
    ],
)
def test_an_authors_mistake_is_named_when_the_rules_load(install_d20, said, edit):
    with pytest.raises(BadInput, match=said):
        install_d20(edit)


def test_a_move_with_no_verb_is_described_by_its_name(install_d20):
    install_d20(("moves.py", 'verb = "tries to grapple"', ""))
    fight = Referee("memory:").new({"rules": "d20", "seed": "x", "fighters": {"A": {}, "B": {}}})
    assert fight.move("A", "grapple").ruling.text == "A tries grapple on B"
