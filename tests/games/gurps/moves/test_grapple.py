import pytest

from tests.support.gurps import ARMED, CRITICAL_HIT, HIT, MISS, duel, grip, held, to_hit


def test_an_undefended_hit_makes_a_two_handed_torso_grip_and_does_no_damage():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", with_="none")
    assert bout.grips() == {"A>B@torso": "grappled"}
    assert (bout.state["grapples"][0]["hands"], bout.fighter("B")["hp"]) == (2, 10)


def test_a_miss_makes_no_grip_and_ends_the_turn():
    bout = duel().do("A", "grapple", MISS)
    assert (bout.grips(), bout.state["turn"], bout.state["owed"]) == ({}, "B", None)


def test_a_grapple_steps_into_the_foes_hex_even_on_a_miss():
    bout = duel({}, {"hex": [1, 0]}).do("A", "grapple", MISS)
    assert bout.fighter("A")["hex"] == [1, 0]


@pytest.mark.parametrize("skill", ["judo", "wrestling", "sumo"])
def test_it_rolls_a_grappling_skill_but_never_karate(skill):
    assert to_hit(duel({"dx": 14, "skills": {skill: 15, "karate": 18}}), "grapple") == 15


def test_it_rolls_dx_when_that_is_better_than_the_skill():
    assert to_hit(duel({"dx": 14, "skills": {"judo": 12}}), "grapple") == 14


@pytest.mark.parametrize(
    ("at", "penalty"),
    [
        ("right_arm", -1),
        ("left_leg", -1),
        ("right_hand", -2),
        ("left_foot", -2),
        ("neck", -3),
        ("face", -3),
        ("skull", -4),
    ],
)
def test_it_takes_half_the_penalty_of_the_location(at, penalty):
    assert to_hit(duel({"dx": 14}), "grapple", at=at) == 14 + penalty


def test_by_default_half_of_minus_five_is_minus_three():
    bout = duel(house_rules={"location_rounding": "against_attacker"})
    assert to_hit(bout, "grapple", at="neck") == 10 - 3


def test_by_house_rule_half_of_minus_five_is_minus_two():
    bout = duel(house_rules={"location_rounding": "for_attacker"})
    assert to_hit(bout, "grapple", at="neck") == 10 - 2


def test_each_point_of_size_over_the_foe_gives_one():
    assert to_hit(duel({"dx": 14, "sm": 2}), "grapple") == 14 + 2
    assert to_hit(duel({"dx": 14, "sm": 2}, {"sm": -1}), "grapple") == 14 + 3


def test_being_smaller_costs_nothing():
    assert to_hit(duel({"dx": 14, "sm": -2}), "grapple") == 14


def test_each_hand_beyond_two_gives_two():
    assert to_hit(duel({"dx": 14, "arms": 4}), "grapple", hands=4) == 14 + 4


def test_one_hand_costs_nothing():
    assert to_hit(duel(), "grapple", hands=1) == 10


def test_it_uses_two_hands_however_many_are_free():
    bout = duel({"arms": 4}).do("A", "grapple", CRITICAL_HIT)
    assert bout.state["grapples"][0]["hands"] == 2


def test_it_uses_one_hand_when_only_one_is_free():
    bout = duel(ARMED).do("A", "grapple", CRITICAL_HIT)
    assert bout.state["grapples"][0]["hands"] == 1


def test_it_cannot_use_more_hands_than_are_free():
    assert duel().refusal("A", "grapple", hands=3).rule == "grapple"


def test_it_takes_at_least_one_hand():
    assert duel().refusal("A", "grapple", hands=0).rule == "grapple"


def test_a_fighter_with_no_arms_cannot_grapple_with_hands():
    assert duel({"arms": 0}).refusal("A", "grapple").rule == "grapple"


def test_a_foe_two_yards_away_is_out_of_reach():
    assert duel({}, {"hex": [2, 0]}).refusal("A", "grapple").rule == "grapple"


def test_nobody_grapples_themselves():
    assert duel().refusal("A", "grapple", target="A").rule == "grapple"


def test_a_holder_has_one_grip_to_a_location():
    assert duel({}, {}, grip(hands=1)).refusal("A", "grapple").rule == "grapple"


def test_two_holders_can_grip_the_same_location():
    bout = duel({}, {}, grip(holder="C"), c={}).do("A", "grapple", CRITICAL_HIT, target="B")
    assert bout.grips() == {"C>B@torso": "grappled", "A>B@torso": "grappled"}


def test_grappling_back_makes_a_second_grapple():
    bout = duel({}, {}, held()).do("A", "grapple", CRITICAL_HIT)
    assert bout.grips() == {"B>A@torso": "grappled", "A>B@torso": "grappled"}
