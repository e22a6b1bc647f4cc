"""What every attack shares: its modifiers, its options, and when no defence is owed."""

import pytest

from tests.support.gurps import (
    CRITICAL_HIT,
    DEAD,
    HIT,
    KNEELING,
    LYING,
    MISS,
    UNCONSCIOUS,
    contest,
    duel,
    grip,
    to_contest,
    to_defend,
    to_hit,
)

NIMBLE = {"dx": 14}


def lands_at_once(b, *grapples, roll=9, **fields):
    bout = duel({}, b, *grapples).do("A", "grapple", {"A.attack": roll}, at="left_arm", **fields)
    return bout.state["owed"] is None and bout.grips()["A>B@left_arm"] == "grappled"


def test_kneeling_costs_two_and_shock_adds_to_it():
    assert to_hit(duel(NIMBLE | KNEELING | {"shock": 1}), "grapple") == 14 - 2 - 1


def test_lying_costs_four():
    assert to_hit(duel(NIMBLE | LYING), "grapple") == 14 - 4


def test_all_out_determined_gives_four():
    assert to_hit(duel(NIMBLE), "grapple", all_out="determined") == 14 + 4


def test_a_rapid_strike_costs_six():
    assert to_hit(duel(NIMBLE), "grapple", rapid_strike=True) == 14 - 6


def test_each_step_of_deception_costs_two_to_hit_and_one_to_defend():
    assert to_hit(duel(NIMBLE), "grapple", deceptive=2) == 14 - 4
    assert to_defend(duel(NIMBLE).do("A", "grapple", HIT, deceptive=2)) == 8 - 2


def test_deception_may_not_take_the_target_below_ten():
    assert duel({"dx": 11}).refusal("A", "grapple", deceptive=1).rule == "grapple"


def test_a_wild_swing_costs_five():
    assert to_hit(duel(NIMBLE | {"shock": 2}), "grapple", wild_swing=True) == 14 - 2 - 5


def test_a_wild_swing_is_nine_at_best():
    assert to_hit(duel(NIMBLE | {"sm": 3}), "grapple", wild_swing=True) == 9


@pytest.mark.parametrize("side", ["side", "behind"])
def test_an_attack_from_the_side_or_behind_costs_the_defence_two(side):
    assert to_defend(duel().do("A", "grapple", HIT, from_=side)) == 8 - 2


def test_deception_and_facing_add_up():
    bout = duel(NIMBLE).do("A", "attack", HIT, deceptive=1, from_="side")
    assert to_defend(bout) == 8 - 1 - 2


def test_an_attack_needs_a_target_of_three():
    assert to_hit(duel({"dx": 7}), "grapple", at="skull") == 3
    assert duel({"dx": 6}).refusal("A", "grapple", at="skull").rule == "grapple"


def test_a_refusal_for_too_low_a_target_shows_its_working():
    assert (
        "−1 (DX 10, −7 skull, −4 lying)" in duel(LYING).refusal("A", "attack", at="skull").message
    )
    assert "8 (DX 10, −2 deceptive)" in duel().refusal("A", "grapple", deceptive=1).message


def test_a_double_attack_cannot_be_rapid():
    assert duel().refusal("A", "grapple", all_out="double", rapid_strike=True).rule == "grapple"


def test_the_first_attacks_options_cover_the_second():
    bout = duel(NIMBLE).do("A", "attack", MISS, all_out="determined", rapid_strike=True)
    assert to_hit(bout, "grapple") == 14 + 4 - 6
    assert bout.state["turn"] == "B"


def test_the_second_attack_cannot_state_them_again():
    bout = duel(NIMBLE).do("A", "attack", MISS, all_out="determined", rapid_strike=True)
    assert bout.refusal("A", "grapple", rapid_strike=True).rule == "grapple"


def test_the_second_of_a_rapid_strike_cannot_be_a_follow_up():
    bout = duel(NIMBLE, {}, grip(hands=1)).do("A", "attack", MISS, rapid_strike=True)
    assert bout.refusal("A", "takedown").rule == "turn"


def doubling():
    """A held B's torso, and has just gripped the neck as the first half of a double attack."""
    bout = duel({}, {}, grip(hands=1)).do("A", "grapple", HIT, at="neck", all_out="double")
    return bout.do("B", "defend", with_="none")


def test_the_second_of_a_double_attack_can_follow_up_an_earlier_grip():
    bout = doubling().do("A", "takedown", contest(a=5, b=10))
    assert (bout.fighter("B")["posture"], bout.state["turn"]) == ("lying", "B")


def test_it_cannot_follow_up_the_grip_just_made():
    assert doubling().refusal("A", "choke", at="neck").rule == "choke"


def test_that_grip_can_be_followed_up_on_the_next_turn():
    bout = doubling().do("A", "pass").do("B", "pass")
    assert not any(each["new"] for each in bout.state["grapples"])
    assert to_contest(bout, "choke", at="neck") == (10 - 5, 10)


def test_not_even_a_free_action_comes_between_two_attacks():
    assert doubling().refusal("A", "release", at="neck").rule == "turn"


def test_all_out_lasts_until_the_attackers_next_turn():
    bout = duel().do("A", "attack", MISS, all_out="determined")
    assert bout.fighter("A")["all_out"]
    assert not bout.do("B", "pass").fighter("A")["all_out"]


def test_a_plain_hit_leaves_a_defence_owed():
    assert not lands_at_once({})


def test_a_critical_hit_meets_no_defence():
    assert lands_at_once({}, roll=4)


def test_an_unseen_attack_meets_no_defence():
    assert lands_at_once({}, from_="unseen")


def test_whoever_went_all_out_has_no_defence():
    assert lands_at_once({"all_out": True})


def test_the_unconscious_and_the_dead_have_no_defence():
    assert lands_at_once(UNCONSCIOUS)
    assert lands_at_once(DEAD)


def test_the_pinned_have_no_defence():
    assert lands_at_once({}, grip(state="pinned", hands=1))


def test_the_bound_have_no_defence():
    assert lands_at_once({}, grip(state="bound"))


def test_an_attack_that_names_no_target_passes_over_the_dead():
    assert duel({}, DEAD, c={}).do("A", "grapple", CRITICAL_HIT).grips() == {
        "A>C@torso": "grappled"
    }


def test_of_two_living_foes_one_must_be_named():
    assert duel(c={}).refusal("A", "grapple").rule == "grapple"
