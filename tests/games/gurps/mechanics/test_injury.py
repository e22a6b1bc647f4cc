"""What injury leads to: shock, knockdown, slowing, collapse and death."""

import pytest

from tests.support.gurps import (
    ARMED,
    BASIC,
    HIT,
    MISS,
    STUNNED,
    UNCONSCIOUS,
    duel,
    grip,
    held,
    injured,
    to_contest,
    to_defend,
    to_hit,
)

STOIC = {"traits": ["high_pain_threshold"]}
STEADY = {"B.knockdown": 3}


def shock_after(b, *blows):
    """What these blows take off B's next attack."""
    bout = duel({}, b)
    for blow in blows:
        injured(bout, blow)
    return 10 - bout.do("A", "pass").do("B", "attack", {"B.attack": 17}).targets["B.attack"]


def knockdown_target(b, damage, at="torso"):
    """None if there is no roll."""
    bout = duel({}, b)
    injured(bout, damage, at=at)
    return bout.targets.get("B.knockdown")


def knocked_down(roll, ht=10):
    """B, who has a knife and holds A, takes a major wound and rolls this."""
    bout = duel({}, ARMED | {"ht": ht}, held())
    injured(bout, 6, {"B.knockdown": roll})
    return bout


def dodge_of(b, **fields):
    return to_defend(duel({}, b).do("A", "attack", HIT), **fields)


def test_shock_is_one_for_each_hp_lost_since_the_last_turn():
    assert shock_after({}, 1, 2) == 3


def test_shock_is_four_at_most():
    assert shock_after({}, 3, 3) == 4


def test_from_twenty_hp_shock_is_one_for_each_full_tenth_of_hp():
    assert shock_after({"hp": 19}, 3) == 3
    assert shock_after({"hp": 20}, 3) == 1
    assert shock_after({"hp": 35}, 2, 5) == 2


def test_high_pain_threshold_feels_no_shock():
    assert shock_after(STOIC, 3) == 0


def test_shock_ends_with_the_victims_next_turn():
    bout = duel()
    injured(bout, 3)
    assert bout.do("A", "pass").fighter("B")["shock"] == 3
    assert bout.do("B", "pass").fighter("B")["shock"] == 0


def test_shock_taken_while_a_defence_is_owed_counts_on_the_attackers_next_turn():
    bout = duel().do("A", "grapple", HIT).do("gm", "injure", target="A", damage=2)
    bout.do("B", "defend", {"B.defense": 5}).do("B", "pass")
    assert to_hit(bout, "grapple") == 10 - 2


def test_more_than_half_of_hp_is_a_major_wound_and_rolls_ht():
    assert knockdown_target({"ht": 12}, 5) is None
    assert knockdown_target({"ht": 12}, 6) == 12


def test_a_lesser_injury_that_cripples_is_a_major_wound():
    assert knockdown_target({}, 4, "left_hand") == 10


def test_a_major_wound_to_the_face_is_at_minus_five():
    assert knockdown_target({}, 6, "face") == 10 - 5


def test_a_major_wound_to_the_skull_is_at_minus_ten():
    assert knockdown_target({}, 4, "skull") == 10 - 10


def test_a_lesser_injury_to_the_head_rolls_unmodified():
    assert knockdown_target({}, 1, "face") == 10
    assert knockdown_target({}, 3, "skull") == 10


def test_a_lesser_injury_to_the_head_that_causes_no_shock_needs_no_roll():
    assert knockdown_target({"hp": 20}, 1, "face") is None
    assert knockdown_target(STOIC, 1, "face") is None


def test_high_pain_threshold_gives_three_against_knockdown():
    assert knockdown_target(STOIC, 6) == 10 + 3


def test_the_unconscious_do_not_roll_for_knockdown():
    assert knockdown_target(UNCONSCIOUS, 6) is None


def test_a_success_stays_up_and_armed():
    victim = knocked_down(roll=10).fighter("B")
    assert (victim["conditions"], victim["posture"], victim["holding"]) == (
        [],
        "standing",
        ["knife"],
    )


def test_a_failure_stuns_floors_and_disarms_but_grips_stay():
    bout = knocked_down(roll=14)
    victim = bout.fighter("B")
    assert (victim["conditions"], victim["posture"], victim["holding"]) == (
        ["stunned"],
        "lying",
        [],
    )
    assert bout.grips() == {"B>A@torso": "grappled"}


@pytest.mark.parametrize(("ht", "roll"), [(10, 15), (15, 17)], ids=["by five", "critically"])
def test_a_bad_failure_knocks_out_and_grips_end(ht, roll):
    bout = knocked_down(roll, ht)
    victim = bout.fighter("B")
    assert (victim["conditions"], victim["posture"]) == (["unconscious"], "lying")
    assert (victim["holding"], bout.grips()) == ([], {})


def test_a_binder_who_is_knocked_out_leaves_the_bond():
    bout = duel({}, {}, held(state="bound"))
    injured(bout, 6, {"B.knockdown": 15})
    assert bout.grips() == {"B>A@torso": "bound"}


def test_unconscious_hides_stunned():
    assert injured(duel({}, STUNNED), 6, {"B.knockdown": 15})["conditions"] == ["unconscious"]


def test_dead_hides_all_but_what_is_crippled():
    bout = duel({}, {"conditions": ["unconscious", "crippled:left_arm"]})
    assert injured(bout, 60)["conditions"] == ["crippled:left_arm", "dead"]


def test_at_exactly_a_third_of_hp_dodge_and_move_are_whole():
    a_third_left = {"hp": 12, "hp_lost": 8}
    assert dodge_of(a_third_left) == 8
    assert duel(a_third_left).do("A", "move", to=[5, 0]).fighter("A")["hex"] == [5, 0]


def test_just_below_a_third_of_hp_they_are_halved_and_rounded_up():
    just_below = {"hp": 13, "hp_lost": 9}
    assert dodge_of(just_below) == 4
    assert duel(just_below).refusal("A", "move", to=[4, 0]).rule == "move"
    assert duel(just_below).do("A", "move", to=[3, 0]).fighter("A")["hex"] == [3, 0]


def test_dodge_is_halved_before_its_modifiers():
    assert dodge_of({"dodge": 9, "hp_lost": 7}, retreat=[1, 0]) == 5 + 3


def test_with_low_fp_as_well_it_is_halved_twice():
    assert dodge_of({"dodge": 9, "hp_lost": 7, "fp_lost": 7}) == 3


def test_low_hp_do_not_halve_a_parry_or_st():
    assert dodge_of({"hp_lost": 7}, with_="parry") == 8
    assert to_contest(duel({"hp_lost": 7}, {}, grip("neck")), "choke") == (10, 10)


@pytest.mark.parametrize(("hp_left", "target"), [(1, None), (0, 10), (-9, 10), (-10, 9), (-21, 8)])
def test_from_zero_hp_a_turn_begins_with_ht_less_one_for_each_multiple_of_hp(hp_left, target):
    bout = duel({"hp_lost": 10 - hp_left}).do("A", "wait", {"A.consciousness": 8})
    assert bout.targets.get("A.consciousness") == target


def test_a_pass_needs_no_roll_to_stay_conscious():
    assert duel({"hp_lost": 31}).do("A", "pass").targets == {}


def test_only_the_first_move_of_a_turn_rolls_even_if_it_is_a_free_action():
    bout = duel({"hp_lost": 31}, {}, grip()).do("A", "release", {"A.consciousness": 8})
    assert bout.targets == {"A.consciousness": 8}
    assert bout.do("A", "attack", MISS).targets == {"A.attack": 10}


def test_a_failure_to_stay_conscious_spends_the_whole_turn():
    bout = duel({"hp_lost": 31}).do("A", "grapple", {"A.consciousness": 9}, all_out="double")
    assert (bout.fighter("A")["conditions"], bout.state["turn"]) == (["unconscious"], "B")


def test_death_is_first_rolled_at_minus_hp():
    bout = duel({}, {"ht": 12})
    injured(bout, 19)
    assert "B.death" not in bout.targets
    injured(bout, 1, {"B.death": 12})
    assert bout.targets == {"B.death": 12}


def test_each_multiple_of_hp_is_rolled_for_only_once():
    bout = duel({}, {"hp_lost": 20})
    injured(bout, 1)
    assert bout.targets == {}


def test_death_is_rolled_for_each_multiple_reached_and_before_knockdown():
    bout = duel()
    assert injured(bout, 30, {"B.death": 10, "B.death2": 10, **STEADY})["conditions"] == []
    assert list(bout.targets) == ["B.death", "B.death2", "B.knockdown"]


def test_a_failure_kills_and_the_dead_roll_nothing_more():
    bout = duel()
    assert injured(bout, 40, {"B.death": 10, "B.death2": 13})["conditions"] == ["dead"]
    assert list(bout.targets) == ["B.death", "B.death2"]


def test_under_basic_close_combat_a_failure_by_one_kills():
    assert injured(duel(house_rules=BASIC), 20, {"B.death": 11})["conditions"] == ["dead"]


def test_five_times_hp_below_zero_kills_with_no_roll():
    bout = duel()
    assert (injured(bout, 60, {})["conditions"], bout.targets) == (["dead"], {})


def test_one_point_short_of_that_does_not():
    assert injured(duel({}, {"hp_lost": 58}), 1)["conditions"] == []
