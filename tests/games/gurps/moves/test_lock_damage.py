import pytest

from tests.support.gurps import (
    JUDOKA,
    contest,
    duel,
    grip,
    held,
    to_contest,
)

LOCK = grip("left_arm", "locked")
CRIPPLED = {"conditions": ["crippled:left_arm"]}


@pytest.mark.parametrize("skill", ["judo", "wrestling", "arm_lock"])
def test_it_rolls_the_skill_against_the_higher_of_st_and_ht(skill):
    assert to_contest(duel({"skills": {skill: 14}}, {"ht": 12}, LOCK), "lock_damage") == (14, 12)


def test_sumo_does_not_help():
    assert to_contest(duel({"skills": {"sumo": 14}}, {}, LOCK), "lock_damage") == (10, 10)


def test_a_grip_on_the_torso_hinders_the_skill_and_one_on_a_leg_does_not():
    master = {"skills": {"judo": 16}}
    assert to_contest(duel(master, {}, LOCK, held(hands=1)), "lock_damage") == (16 - 4, 10)
    assert to_contest(duel(master, {}, LOCK, held("left_leg", hands=1)), "lock_damage") == (16, 10)


def test_shock_hinders_the_skill():
    assert to_contest(duel(JUDOKA | {"shock": 1}, {}, LOCK), "lock_damage") == (14 - 1, 10)


def test_it_rolls_st_when_shock_leaves_that_the_best():
    assert to_contest(duel(JUDOKA | {"st": 12, "shock": 4}, {}, LOCK), "lock_damage") == (12, 10)


def test_a_win_does_its_margin_to_the_arm():
    victim = duel(JUDOKA, {}, LOCK).do("A", "lock_damage", contest(a=10, b=10)).fighter("B")
    assert (victim["hp_lost"], victim["wounds"]) == (4, {"left_arm": 4})


def test_natural_and_rigid_armour_protect_but_flexible_does_not():
    dr = {"arm": {"natural": 1, "rigid": 1, "flexible": 5}}
    bout = duel(JUDOKA, {"dr": dr}, LOCK).do("A", "lock_damage", contest(a=9, b=10))
    assert bout.fighter("B")["hp_lost"] == 5 - 1 - 1


def test_it_is_a_free_action_once_a_turn():
    bout = duel(JUDOKA, {}, LOCK).do("A", "lock_damage", contest())
    assert bout.state["turn"] == "A"
    assert bout.refusal("A", "lock_damage").rule == "lock_damage"


def test_it_can_be_done_again_next_turn():
    bout = duel(JUDOKA, {}, LOCK).do("A", "lock_damage", contest(a=13, b=10))
    bout.do("A", "pass").do("B", "pass").do("A", "lock_damage", contest(a=12, b=10))
    assert bout.fighter("B")["hp_lost"] == 1 + 2


def test_it_needs_a_lock():
    assert duel({}, {}, grip("left_arm")).refusal("A", "lock_damage").rule == "lock_damage"


def test_a_crippled_arm_costs_no_more_hp_but_still_shocks_and_stuns():
    bout = duel(JUDOKA, CRIPPLED, LOCK).do("A", "lock_damage", contest(a=8, B_knockdown=11))
    victim = bout.fighter("B")
    assert (victim["hp"], victim["shock"], victim["conditions"][-1]) == (10, 4, "stunned")


def test_a_small_win_on_a_crippled_arm_shocks_with_no_knockdown_roll():
    bout = duel(JUDOKA, CRIPPLED, LOCK).do("A", "lock_damage", contest(a=12, b=10))
    assert (bout.fighter("B")["shock"], "B.knockdown" in bout.targets) == (2, False)
