from tests.support.close_combat import FANGS, STURDY, dice, hp_lost, land, miss, refused
from tests.support.gurps import duel, grip


def jaws(at="left_arm", **fields):
    return grip(at, **{"with": "mouth"}, **fields)


def worry(bout, roll, **fields):
    return bout.do("A", "worry", dice(A_damage=roll), **fields)


WOLF = {"arms": 0, "attacks": {"claw": {"skill": 12, "damage": "2d cut"}, "fangs": FANGS}}


def test_worrying_rolls_the_mouths_damage_against_the_gripped_part_with_no_attack_or_defence():
    bout = worry(duel(WOLF, STURDY | {"dr": {"arm": 1, "torso": 5}}, jaws()), 4)
    assert (bout.targets, bout.fighter("B")["wounds"]) == (dice(A_damage=None), {"left_arm": 6})
    assert (bout.grips(), bout.state["turn"]) == ({"A>B@left_arm": "grappled"}, "B")


def test_without_a_natural_weapon_it_does_a_bites_damage():
    assert hp_lost(worry(duel({"st": 13}, STURDY, jaws("neck")), 5)) == (0, 6)


def test_it_needs_a_grip_by_mouth():
    assert refused(duel({}, {}, grip()), "worry") == "grapple"
    assert refused(duel(), "worry") == "grapple"


def test_the_grip_must_be_from_an_earlier_turn():
    assert (
        refused(land(duel(WOLF), "grapple", with_="mouth", all_out="double"), "worry") == "grapple"
    )


def test_the_mouth_is_picked_out_from_other_grips():
    assert hp_lost(worry(duel({"st": 13}, STURDY, grip(), jaws()), 3)) == (0, 2)


def test_it_can_be_the_second_half_of_a_double_attack():
    bout = miss(duel(WOLF, STURDY, jaws()), with_="claw", all_out="double")
    assert hp_lost(worry(bout, 1)) == (0, 3)


def test_a_mouth_that_pins_can_still_worry():
    assert hp_lost(worry(duel(WOLF, STURDY, jaws("torso", state="pinned")), 1)) == (0, 3)
