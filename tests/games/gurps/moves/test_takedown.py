import pytest

from tests.support.gurps import (
    KNEELING,
    LYING,
    contest,
    duel,
    grip,
    held,
    to_contest,
)

FALLS = {"takedown_loser": "falls"}
BOTH_GRIPS = {"A>B@torso": "grappled", "B>A@torso": "grappled"}


def clinch(**setup):
    """A and B hold each other."""
    return duel({}, {}, grip(), held(), **setup)


def postures(bout):
    return bout.fighter("A")["posture"], bout.fighter("B")["posture"]


def test_a_win_lays_the_foe_down_and_every_grip_stays():
    bout = clinch().do("A", "takedown", contest(a=8, b=10))
    assert (postures(bout), bout.grips()) == (("standing", "lying"), BOTH_GRIPS)


@pytest.mark.parametrize("loser", ["slips", "falls"])
def test_a_tie_changes_nothing(loser):
    bout = clinch(house_rules={"takedown_loser": loser}).do("A", "takedown", contest(a=10, b=10))
    assert (postures(bout), bout.grips()) == (("standing", "standing"), BOTH_GRIPS)


def test_a_loss_costs_the_attacker_their_grip_but_not_their_footing():
    bout = clinch().do("A", "takedown", contest(a=12, b=10))
    assert (postures(bout), bout.grips()) == (("standing", "standing"), {"B>A@torso": "grappled"})


def test_a_loss_ends_every_grip_on_that_foe_and_none_on_another():
    grips = grip(hands=1), grip("neck", hands=1), grip(held="C", hands=1)
    bout = duel({"arms": 3}, {}, *grips, c={}).do("A", "takedown", contest(a=12, b=10), target="B")
    assert bout.grips() == {"A>C@torso": "grappled"}


def test_by_house_rule_a_foe_who_loses_falls_and_lets_go():
    bout = clinch(house_rules=FALLS).do("A", "takedown", contest(a=8, b=10))
    assert (postures(bout), bout.grips()) == (("standing", "lying"), {"A>B@torso": "grappled"})


def test_by_house_rule_an_attacker_who_loses_falls_and_lets_go():
    bout = clinch(house_rules=FALLS).do("A", "takedown", contest(a=12, b=10))
    assert (postures(bout), bout.grips()) == (("lying", "standing"), {"B>A@torso": "grappled"})


@pytest.mark.parametrize(
    "best",
    [
        {"st": 15},
        {"dx": 15},
        {"skills": {"judo": 15}},
        {"skills": {"wrestling": 15}},
        {"skills": {"sumo": 15}},
    ],
    ids=str,
)
def test_each_side_rolls_its_best_of_st_dx_and_the_grappling_skills(best):
    assert to_contest(duel(best, best, grip("neck")), "takedown") == (15, 15)


def test_striking_skills_help_neither_side():
    striker = {"skills": {"karate": 15, "brawling": 15}}
    assert to_contest(duel(striker, striker, grip("neck")), "takedown") == (10, 10)


def test_the_best_is_judged_after_the_penalty_for_being_held():
    assert to_contest(duel({}, {"st": 12, "dx": 14}, grip()), "takedown") == (10, 12)


def test_a_grip_on_a_foot_hinders_dx_and_one_on_an_arm_does_not():
    bout = duel({"dx": 18}, {"dx": 18}, grip("left_foot"), held("right_arm"))
    assert to_contest(bout, "takedown") == (18, 18 - 4)


def test_a_grip_on_the_attackers_leg_hinders_them_too():
    assert to_contest(duel({"dx": 18}, {}, grip(), held("left_leg")), "takedown") == (18 - 4, 10)


def test_shock_hinders_only_the_attacker():
    hurt = {"dx": 18, "shock": 2}
    assert to_contest(duel(hurt, hurt, grip("neck")), "takedown") == (18 - 2, 18)


def test_the_attackers_posture_counts_against_dx_and_st_alike():
    assert to_contest(duel(KNEELING | {"dx": 18}, {}, grip()), "takedown") == (18 - 2, 10)
    assert to_contest(duel(LYING | {"st": 18}, {}, grip()), "takedown") == (18 - 4, 10)


def test_it_needs_a_grip():
    assert duel().refusal("A", "takedown").rule == "takedown"


@pytest.mark.parametrize("posture", ["kneeling", "lying"])
def test_it_needs_a_standing_foe(posture):
    assert duel({}, {"posture": posture}, grip()).refusal("A", "takedown").rule == "takedown"
