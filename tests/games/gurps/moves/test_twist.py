import pytest

from tests.support.gurps import (
    contest,
    duel,
    grip,
    to_contest,
)

WIN = contest(a=5, b=12, A_damage=3)
SNAPPER = {"skills": {"neck_snap": 9}}


def test_it_rolls_st_less_four_against_the_higher_of_st_and_ht():
    assert to_contest(duel({"st": 15}, {"ht": 12}, grip("left_arm")), "twist") == (15 - 4, 12)


@pytest.mark.parametrize("at", ["neck", "face", "skull"])
def test_the_neck_snap_technique_replaces_st_on_the_neck_and_head(at):
    assert to_contest(duel(SNAPPER, {}, grip(at)), "twist") == (9, 10)


def test_the_neck_snap_technique_does_not_help_on_a_limb():
    assert to_contest(duel(SNAPPER, {}, grip("left_leg")), "twist") == (10 - 4, 10)


def test_a_win_does_swing_damage_to_the_limb():
    victim = duel({}, {}, grip("left_leg")).do("A", "twist", WIN).fighter("B")
    assert (victim["hp_lost"], victim["wounds"]) == (3, {"left_leg": 3})


@pytest.mark.parametrize("at", ["neck", "face", "skull"])
def test_twisting_the_head_hurts_the_neck(at):
    assert duel({}, {}, grip(at)).do("A", "twist", WIN).fighter("B")["hp_lost"] == 3 * 3 // 2


def test_the_damage_is_crushing_so_a_limb_takes_it_unmultiplied():
    bout = duel({"swing": "1d+2"}, {"hp": 20}, grip("left_arm")).do("A", "twist", WIN)
    assert bout.fighter("B")["hp_lost"] == 3 + 2


def test_as_crushing_damage_it_can_come_to_nothing():
    bout = duel({"swing": "1d-3"}, {}, grip("left_arm")).do("A", "twist", WIN)
    assert bout.fighter("B")["hp_lost"] == 0


def test_sumo_does_not_help():
    assert to_contest(duel({"skills": {"sumo": 14}}, {}, grip("neck")), "twist") == (10 - 4, 10)


def test_flexible_armour_protects_too():
    bout = duel({}, {"dr": {"leg": {"flexible": 2}}}, grip("left_leg")).do("A", "twist", WIN)
    assert bout.fighter("B")["hp_lost"] == 3 - 2


def test_a_tie_does_no_harm_and_the_grip_stays():
    bout = duel({}, {}, grip("neck")).do("A", "twist", contest(a=6, b=10))
    assert (bout.fighter("B")["hp_lost"], bout.grips()) == (0, {"A>B@neck": "grappled"})


def test_a_torso_cannot_be_twisted():
    assert duel({}, {}, grip()).refusal("A", "twist").rule == "twist"
