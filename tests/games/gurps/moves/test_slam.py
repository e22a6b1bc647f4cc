from tests.support.close_combat import (
    cuffs,
    dice,
    hexes,
    hit,
    hp_lost,
    land,
    miss,
    passes,
    postures,
    refused,
    skilled,
)
from tests.support.gurps import KNEELING, duel, grip, held, notes, to_hit


def slammed(a, b, yours, theirs, rolls=None, **fields):
    """The two numbers are the damage dice. Anyone who must keep their feet does."""
    steady = dice(B_balance=3, A_knockdown=3, B_knockdown=3)
    return land(
        duel(a, b), "slam", steady | dice(A_damage=yours, B_damage=theirs) | (rolls or {}), **fields
    )


def one_die(yours, theirs, b=None, **fields):
    """20 HP at 5 yards is 1d each way."""
    return slammed({"hp": 20}, {"hp": 20, "hex": [5, 0]} | (b or {}), yours, theirs, **fields)


def test_a_slam_rolls_the_best_of_dx_brawling_and_sumo():
    assert to_hit(duel(skilled(11, brawling=12, sumo=13, judo=16)), "slam") == 13


def test_only_a_standing_fighter_can_slam():
    assert refused(duel(KNEELING), "slam") == "slam"


def test_nobody_can_slam_while_held_or_holding_even_a_pin():
    assert refused(duel({"st": 30}, {}, held("left_arm")), "slam") == "held"
    assert refused(duel({}, {}, grip()), "slam") == "holding"
    assert refused(duel({}, {}, grip(state="pinned"), c={}), "slam", target="C") == "holding"


def test_the_foe_must_be_within_move_after_load():
    assert to_hit(duel({"load": 21}, {"hex": [2, 2]}), "slam") == 10
    assert refused(duel({"load": 21}, {"hex": [3, 2]}), "slam") == "slam"


def test_the_slammer_ends_in_their_hex_hit_or_miss():
    assert hexes(miss(duel({}, {"hex": [3, -1]}), "slam")) == ((3, -1), (3, -1))


def test_velocity_runs_from_the_distance_up_to_move():
    bout = duel({}, {"hex": [3, 0]})
    assert refused(bout, "slam", velocity=2) == "slam"
    assert refused(bout, "slam", velocity=6) == "slam"
    assert to_hit(bout, "slam", velocity=5) == 10


def test_a_tackle_gets_4_and_leaves_the_tackler_lying_hit_or_miss():
    bout = duel()
    assert to_hit(bout, "slam", tackle=True) == 14
    assert postures(bout) == ("lying", "standing")
    assert postures(one_die(6, 1, tackle=True)) == ("lying", "lying")


def test_a_tackle_needs_a_free_hand_and_a_slam_does_not():
    assert refused(duel({}, {}, cuffs("B", "A")), "slam", tackle=True) == "slam"
    assert to_hit(duel({}, {}, cuffs("B", "A")), "slam") == 9


def test_under_one_die_the_damage_is_1d_less_3_2_or_1():
    assert hp_lost(slammed({"hp": 25}, {"hp": 26}, 6, 6)) == (4, 3)
    assert hp_lost(slammed({"hp": 25}, {"hp": 26}, 6, 6, velocity=2)) == (5, 4)
    assert hp_lost(slammed({"hp": 99}, {"hp": 100}, 6, 6)) == (6, 5)


def test_from_one_die_up_the_dice_round_to_the_nearest_with_halves_up():
    bout = slammed({"hp": 50}, {"hp": 29}, [6, 6, 6], [4], velocity=5)
    assert hp_lost(bout) == (4, 18)


def test_damage_goes_by_full_hp_however_hurt():
    assert hp_lost(slammed({"hp": 20, "hp_lost": 9}, {"hp": 20}, 5, 4, velocity=5)) == (13, 5)


def test_sumo_adds_1_or_2_a_die_to_the_slammers_damage_only():
    assert hp_lost(
        slammed({"hp": 40} | skilled(sumo=11), {"hp": 40} | skilled(sumo=14), 7, 7, velocity=5)
    ) == (7, 9)
    assert hp_lost(slammed({"hp": 40} | skilled(sumo=12), {"hp": 40}, 7, 7, velocity=5)) == (7, 11)


def test_twice_their_damage_knocks_them_down_with_no_roll():
    bout = one_die(6, 3)
    assert postures(bout) == ("standing", "lying")
    assert "B.balance" not in bout.targets


def test_at_least_their_damage_makes_them_roll_dx_to_stay_up():
    bout = one_die(4, 4, skilled(12, acrobatics=16), rolls=dice(B_balance=13))
    assert (bout.targets["B.balance"], postures(bout)) == (12, ("standing", "lying"))
    assert postures(one_die(5, 3)) == ("standing", "standing")


def test_no_damage_on_either_side_still_calls_for_that_roll():
    assert "B.balance" in slammed({}, {}, 1, 3).targets


def test_only_a_standing_foe_rolls_for_balance():
    assert "B.balance" not in one_die(4, 4, KNEELING).targets


def test_balance_takes_the_penalty_for_a_gripped_leg_but_no_shock():
    bout = duel({}, {"dx": 13, "shock": 2}, grip("left_foot", holder="C"), c={})
    land(bout, "slam", dice(A_damage=5, B_damage=5, B_balance=9), target="B")
    assert bout.targets["B.balance"] == 9


def test_twice_the_slammers_damage_knocks_the_slammer_down():
    assert postures(one_die(2, 4)) == ("lying", "standing")
    assert postures(one_die(3, 5)) == ("standing", "standing")


def test_the_rolls_are_compared_before_dr():
    bout = one_die(6, 3, {"dr": 9})
    assert (postures(bout), hp_lost(bout)) == (("standing", "lying"), (3, 0))


def test_their_injury_is_applied_before_the_slammers():
    bout = slammed({"hp": 9}, {"hp": 9}, 6, 6, velocity=5)
    assert hp_lost(bout) == (4, 4)
    bout = slammed({"hp": 9, "move": 12}, {"hp": 9}, 6, 6, velocity=12)
    assert list(bout.targets)[-3:] == ["B.balance", "B.knockdown", "A.knockdown"]


def test_shock_from_ones_own_slam_waits_for_the_next_turn():
    bout = slammed({"hp": 18}, {"hp": 18}, 5, 5, all_out="double")
    assert to_hit(bout) == 10
    assert to_hit(passes(bout, "B")) == 8


def test_that_shock_also_waits_when_the_slam_is_settled_by_a_defence():
    bout = hit(duel({"hp": 18}, {"hp": 18}), "slam")
    bout.do("B", "defend", dice(A_damage=5, B_damage=6), with_="none")
    assert to_hit(passes(bout, "B")) == 7


def test_being_stunned_by_ones_own_slam_costs_the_second_attack():
    bout = slammed({}, {"hp": 100}, 1, 6, dice(A_knockdown=12), all_out="double")
    assert bout.state["turn"] == "B"


def test_all_out_strong_adds_nothing_that_is_not_a_strikes():
    assert hp_lost(one_die(4, 4, committed="strong")) == (4, 4)


def test_a_slam_that_is_not_defended_undoes_the_retreat():
    bout = hit(duel({}, {"hex": [2, 0]}), "slam")
    bout.do("B", "defend", dice(B_defense=16, A_damage=6, B_damage=1), retreat=[3, 0])
    assert hexes(bout) == ((2, 0), (2, 0))


def test_the_velocity_is_that_of_the_run_and_not_of_the_distance_left_when_it_is_settled():
    bout = hit(duel({"hp": 20}, {"hp": 20, "hex": [5, 0]}), "slam")
    assert hp_lost(bout.do("B", "defend", dice(A_damage=6, B_damage=2), with_="none")) == (2, 6)


def test_the_ruling_shows_where_the_dice_come_from_and_what_is_compared():
    assert notes(slammed({"hp": 30}, {"hp": 12}, 3, 5, velocity=4))[1:] == [
        "At velocity 4, A's 30 HP do 1d, and B's 12 HP do 1d−2.",
        "It is 3 damage against 3, which is enough to stagger B.",
    ]


def test_a_refusal_does_not_offer_strength_or_a_pin_as_a_way_to_slam():
    assert "ST" not in duel({}, {}, held()).refusal("A", "slam").message
    assert "Pin" not in duel({}, {}, grip()).refusal("A", "slam").message
