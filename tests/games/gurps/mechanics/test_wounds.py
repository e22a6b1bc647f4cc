"""From damage to injury: armour, the type of damage, and crippling."""

import pytest

from tests.support.gurps import KNIFE, SHIELD, duel, injured

ACCUMULATED = {"crippling": "accumulated"}


def injury(damage, type="cr", at="torso", **b):
    """What this costs a fighter of 30 HP."""
    return injured(duel({}, {"hp": 30, **b}), damage, type=type, at=at)["hp_lost"]


@pytest.mark.parametrize(
    ("type", "torso", "face", "neck", "leg", "hand"),
    [
        ("cr", 5, 5, 7, 5, 5),
        ("burn", 5, 5, 5, 5, 5),
        ("cut", 7, 7, 10, 7, 7),
        ("imp", 10, 10, 10, 5, 5),
        ("pi-", 2, 2, 2, 2, 2),
        ("pi", 5, 5, 5, 5, 5),
        ("pi+", 7, 7, 7, 5, 5),
        ("pi++", 10, 10, 10, 5, 5),
    ],
)
def test_five_points_of_damage_injure_by_their_type_and_place(type, torso, face, neck, leg, hand):
    places = ("torso", "face", "neck", "left_leg", "left_hand")
    assert [injury(5, type, at) for at in places] == [torso, face, neck, leg, hand]


def test_whatever_gets_through_does_at_least_one():
    assert injury(1, "pi-") == 1


@pytest.mark.parametrize("type", ["cr", "pi-", "imp"])
def test_the_skull_has_dr_two_and_takes_four_times_the_rest(type):
    assert injury(5, type, "skull") == (5 - 2) * 4


def test_what_the_skull_stops_does_nothing():
    assert injury(2, "imp", "skull") == 0


def test_dr_comes_off_before_the_multiplier():
    assert injury(5, "imp", dr=2) == (5 - 2) * 2


def test_the_most_exact_entry_of_dr_counts():
    dr = {"all": 3, "arm": 2, "left_arm": 0}
    assert injury(5, at="torso", dr=dr) == 5 - 3
    assert injury(5, at="right_arm", dr=dr) == 5 - 2
    assert injury(5, at="left_arm", dr=dr) == 5


@pytest.mark.parametrize("limb", ["left_arm", "right_leg"])
def test_more_than_half_of_hp_cripples_an_arm_or_a_leg(limb):
    assert injured(duel({}, {"hp": 12}), 6, at=limb)["conditions"] == []
    assert injured(duel({}, {"hp": 12}), 7, at=limb)["conditions"] == [f"crippled:{limb}"]


@pytest.mark.parametrize("extremity", ["left_hand", "right_foot"])
def test_more_than_a_third_of_hp_cripples_a_hand_or_a_foot(extremity):
    assert injured(duel({}, {"hp": 12}), 4, at=extremity)["conditions"] == []
    assert injured(duel({}, {"hp": 12}), 5, at=extremity)["conditions"] == [f"crippled:{extremity}"]


def test_injury_beyond_the_least_that_cripples_is_lost():
    assert injury(50, at="left_leg") == 30 // 2 + 1
    assert injury(50, at="left_foot") == 30 // 3 + 1


def test_a_crippled_limb_takes_no_more():
    bout = duel()
    injured(bout, 6, at="left_leg")
    assert injured(bout, 6, {}, at="left_leg")["hp_lost"] == 6


def test_small_wounds_do_not_add_up_to_cripple():
    bout = duel(house_rules={"crippling": "single_injury"})
    injured(bout, 4, at="left_leg")
    victim = injured(bout, 4, at="left_leg")
    assert (victim["hp_lost"], victim["conditions"]) == (8, [])


def test_by_house_rule_they_do_and_the_excess_is_lost():
    bout = duel(house_rules=ACCUMULATED)
    injured(bout, 4, at="left_leg")
    victim = injured(bout, 4, at="left_leg")
    assert (victim["hp_lost"], victim["conditions"]) == (6, ["crippled:left_leg"])


@pytest.mark.parametrize("at", ["left_leg", "right_foot"])
def test_a_crippled_leg_or_foot_lays_the_fighter_down_for_good(at):
    bout = duel()
    assert injured(bout, 6, at=at)["posture"] == "lying"
    assert bout.do("A", "pass").refusal("B", "posture", to="kneeling").rule == "move"


def test_a_crippled_arm_drops_its_item_and_the_other_keeps_its_own():
    bout = duel({}, {"items": {"knife": KNIFE, "shield": SHIELD}})
    assert injured(bout, 6, at="right_arm")["holding"] == ["shield"]
