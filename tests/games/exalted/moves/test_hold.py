import pytest

PINNED = {"state": "pinned"}


def test_a_hold_takes_one_success_from_the_foes_next_control_roll(winning):
    fight = winning().do("Mei", "hold")
    assert ": −1 to the successes" in fight.notes
    assert fight.control(0, 5).clinch.net_successes == 5 - 1


def test_the_second_hold_in_a_row_pins_and_still_costs_one(winning):
    fight = winning({"holds": 1}).do("Mei", "hold")
    assert fight.pairs == {"Mei>Tor": "pinned"}
    assert fight.control(0, 5).clinch.net_successes == 5 - 1


def test_from_the_third_hold_the_penalty_is_the_holders_strength(winning):
    fight = winning(PINNED).do("Mei", "hold")
    assert ": −3 to the successes" in fight.notes
    assert fight.control(3, 5).clinch.net_successes == 3 - (5 - 3)
    assert fight.do("Mei", "hold").control(0, 5).clinch.net_successes == 5 - 3


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        ("cover", {}),
        ("crush", {"rolls": {"Mei.damage": 0}}),
        ("wrench", {"rolls": {"Mei.damage": 0}}),
        ("move", {"to": [1, 0]}),
        ("slam", {}),
        ("throw", {"how": "down"}),
        ("flow_like_blood", {}),
        ("charm", {"name": "Lock", "type": "simple", "clinch": True}),
    ],
)
def test_any_other_option_ends_the_run_and_the_pin(winning, move, fields):
    keeps = {"throw_down": "keeps_clinch"}
    fight = winning(PINNED, Mei={"charms": ["flow_like_blood"]}, Pip={}, house_rules=keeps)
    fight.do("Mei", move, **fields)
    assert (fight.pairs, fight.clinch.holds) == ({"Mei>Tor": "grappled"}, 0)
    assert fight.state["owed"] != "option"


def test_an_option_falls_on_the_foe_and_nobody_else(winning):
    assert winning(Pip={}).refused_under("Mei", "hold", target="Pip") == "hold"
    assert winning().do("Mei", "break", target="Tor").pairs == {}
