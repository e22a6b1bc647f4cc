import pytest

from grapple_fsm.errors import BadInput


@pytest.mark.parametrize(
    ("grapple", "state", "holds"),
    [({}, "grappled", 0), ({"state": "pinned"}, "pinned", 2), ({"holds": 3}, "pinned", 3)],
)
def test_a_files_clinch_comes_up_at_tick_zero_with_its_holds(clinched, grapple, state, holds):
    fight = clinched(grapple, Mei={"tick": 4})
    assert fight.up_next == ("Tor", "struggle", 0)
    assert (fight.clinch.state, fight.clinch.holds) == (state, holds)


def test_a_fight_can_open_with_an_option_owed(clinched):
    fight = clinched({"owed": "option", "net_successes": 6}, tick=12)
    assert fight.do("Mei", "crush", {"Mei.damage": 0}).targets == {"Mei.damage": 6}
    assert fight.up_next == ("Tor", "struggle", 18)


def test_a_fight_can_open_with_a_defence_owed(bout):
    fight = bout(pending_attack={"attacker": "Mei", "target": "Tor", "stunt": 2})
    assert fight.do("Tor", "defend", {"Mei.attack": 0}, with_="dodge").targets == {"Mei.attack": 10}


@pytest.mark.parametrize(
    ("grapple", "fighters", "field"),
    [
        ({"state": "pinned", "holds": 1}, {}, "holds"),
        ({"state": "grappled", "holds": 2}, {}, "holds"),
        ({"holds": 1, "last_option": "cover"}, {}, "last_option"),
        ({"net_successes": 2}, {}, "net_successes"),
        ({"attacker": "Mie"}, {}, "attacker"),
        ({"dogpile": ["Mei", "Tor"]}, {}, "dogpile"),
        ({"dogpile": ["Mei", "Nobody"]}, {}, "dogpile"),
        ({"charm_dvs": [{"fighter": "Pip", "dv": "dodge"}]}, {"Pip": {}}, "charm_dvs"),
        ({"state": "bound", "owed": "option"}, {}, "owed"),
        ({}, {"Mei": {"bashing": 7}}, "holder"),
        ({}, {"Tor": {"lethal": 8}}, "held"),
    ],
)
def test_an_impossible_clinch_is_bad_input_that_names_the_field(clinched, grapple, fighters, field):
    with pytest.raises(BadInput) as error:
        clinched(grapple, **fighters)
    assert [problem.field for problem in error.value.problems] == [f"grapples[0].{field}"]


def test_nobody_opens_in_two_clinches(bout):
    with pytest.raises(BadInput, match=r"grapples\[1\]\.held.*dogpile"):
        bout(Pip={}, grapples=[{"holder": "Mei", "held": "Tor"}, {"holder": "Pip", "held": "Tor"}])


@pytest.mark.parametrize(
    "attack", [{"target": "Nobody"}, {"target": "Mei"}, {"kind": "slam"}, {"with": "axe"}]
)
def test_an_impossible_pending_attack_is_bad_input(bout, attack):
    with pytest.raises(BadInput, match="pending_attack"):
        bout(pending_attack={"attacker": "Mei", "target": "Tor"} | attack)


def test_only_a_listed_fighter_can_have_left(bout):
    with pytest.raises(BadInput, match=r"left.*Mie"):
        bout(left=["Mie"])
