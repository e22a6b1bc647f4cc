from tests.support.close_combat import (
    cuffs,
    dice,
    hexes,
    hit,
    hp_lost,
    land,
    miss,
    postures,
    refused,
    skilled,
)
from tests.support.gurps import KNEELING, KNIFE, duel, grip, held, notes, to_hit

# Thrust is 1d.
STRONG = {"st": 13}


def shoved(bout, roll, balance=3, **fields):
    return land(bout, "shove", dice(A_damage=roll, B_balance=balance), **fields)


def yards(a, b, roll, **fields):
    return shoved(duel(a, b), roll, **fields).fighter("B")["hex"][0]


def test_a_shove_rolls_the_better_of_dx_and_sumo():
    assert to_hit(duel(skilled(11, sumo=13, brawling=16)), "shove") == 13
    assert to_hit(duel(skilled(11, judo=16)), "shove") == 11


def test_a_shove_reaches_a_yard_and_takes_no_step():
    assert hexes(miss(duel({}, {"hex": [0, 1]}), "shove")) == ((0, 0), (0, 1))
    assert refused(duel({}, {"hex": [0, 2]}), "shove") == "shove"


def test_a_shove_needs_one_or_two_free_hands():
    assert refused(duel({"items": {"knife": KNIFE}}), "shove", hands=2) == "shove"
    assert refused(duel({"arms": 4}), "shove", hands=3) == "shove"
    assert refused(duel({}, {}, cuffs("B", "A")), "shove") == "shove"


def test_gripped_arms_cite_held():
    assert (
        refused(duel({}, {}, held("left_arm", hands=1), held("right_hand", hands=1)), "shove")
        == "held"
    )


def test_they_go_a_yard_along_q_for_every_full_st_less_2_of_double_thrust():
    assert [yards(STRONG, {"st": 6}, roll) for roll in (1, 2, 3, 4, 6)] == [0, 1, 1, 2, 3]


def test_a_shove_does_no_injury_and_ignores_dr():
    bout = shoved(duel(STRONG, {"dr": 10}), 4)
    assert (hp_lost(bout), hexes(bout)) == ((0, 0), ((0, 0), (1, 0)))


def test_one_hand_takes_1_off_each_die():
    assert yards({"st": 21}, {"st": 4}, 7, hands=1) == 5
    assert yards(STRONG | {"items": {"knife": KNIFE}}, {"st": 4}, 5) == 4


def test_sumo_adds_1_or_2_to_each_die():
    assert yards({"st": 21} | skilled(sumo=11), {"st": 4}, 7) == 9
    assert yards({"st": 21} | skilled(sumo=12), {"st": 4}, 7) == 11


def test_it_is_their_plain_st_that_counts():
    assert yards(STRONG, {"st": 6, "lifting_st": 8, "fp_lost": 8} | skilled(wrestling=14), 4) == 2


def test_at_st_3_or_less_they_go_a_yard_for_each_point():
    assert yards(STRONG, {"st": 3}, 2) == yards(STRONG, {"st": 1}, 2) == 4


def test_to_picks_a_hex_that_is_at_most_so_far_from_them():
    assert hexes(shoved(duel(STRONG, {"st": 6}), 6, to=[0, -2]))[1] == (0, -2)


def test_a_hex_beyond_the_shoves_force_is_passed_over():
    assert hexes(shoved(duel(STRONG, {"st": 6}), 2, to=[0, -2]))[1] == (1, 0)


def test_anyone_held_or_holding_stays_in_their_hex_but_rolls_for_balance():
    for third in (grip("left_arm", holder="C"), grip(holder="B", held="C")):
        bout = shoved(duel(STRONG, {"st": 6}, third, c={}), 4, target="B")
        assert (hexes(bout)[1], bout.targets["B.balance"]) == ((0, 0), 9)


def test_a_foe_in_cuffs_is_not_held_and_goes_back():
    bout = shoved(duel(STRONG, {}, cuffs()), 4)
    assert (hexes(bout)[1], bout.targets["B.balance"]) == ((1, 0), 9)


def test_balance_is_the_best_of_dx_acrobatics_and_judo_less_1_a_yard_beyond_the_first():
    assert shoved(duel(STRONG, skilled(acrobatics=13, judo=12)), 4).targets["B.balance"] == 13
    assert shoved(duel(STRONG, {"st": 6} | skilled(judo=14, sumo=17)), 6).targets["B.balance"] == 12


def test_a_foe_who_loses_their_balance_is_lying():
    assert postures(shoved(duel(STRONG), 4, balance=11)) == ("standing", "lying")


def test_there_is_no_roll_under_a_yard_or_for_a_foe_who_is_not_standing():
    assert "B.balance" not in shoved(duel(STRONG), 3).targets
    assert "B.balance" not in shoved(duel(STRONG, KNEELING), 6).targets


def test_a_shove_that_is_not_defended_undoes_the_retreat_before_it_pushes():
    bout = hit(duel(STRONG), "shove").do(
        "B", "defend", dice(B_defense=16, A_damage=4, B_balance=9), retreat=[0, 1]
    )
    assert hexes(bout)[1] == (1, 0)


def test_the_ruling_shows_the_force_and_what_a_yard_takes():
    assert notes(shoved(duel(STRONG, {"st": 7}), 6, to=[0, 3]))[1:] == [
        "The shove's force is 12, and B gives a yard for every 5: two yards.",
        "That falls short of [0, 3].",
    ]
