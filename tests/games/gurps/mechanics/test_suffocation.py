import pytest

from tests.support.gurps import CHOKE_HOLD, CRITICAL_HIT, contest, duel, grip, held, to_contest

CHOKE = grip("neck", "choked")


def fp_after_each_turn(*grapples):
    """B's FP as B's, A's and B's turns start."""
    bout = duel({"arms": 4}, {}, *grapples)
    return [bout.do(name, "pass").fighter("B")["fp"] for name in "ABA"]


def test_a_choke_costs_one_fp_as_each_of_the_victims_turns_starts():
    assert fp_after_each_turn(CHOKE) == [9, 9, 8]


def test_a_choke_hold_costs_one_fp_as_each_of_the_holders_turns_starts():
    assert fp_after_each_turn(grip(**CHOKE_HOLD)) == [10, 9, 9]


def test_two_chokes_cost_no_more_than_one_fp_a_second():
    assert fp_after_each_turn(grip(**CHOKE_HOLD), grip("torso", "choked")) == [9, 8, 8]


def test_squeezing_in_a_choke_hold_costs_no_second_fp():
    bout = duel({}, {}, grip(**CHOKE_HOLD)).do("A", "choke", contest(a=12, b=10))
    assert [bout.fighter("B")["fp"], bout.do("B", "pass").fighter("B")["fp"]] == [10, 9]


def test_the_fights_first_turn_costs_nothing():
    victim = duel({}, {}, held("neck", "choked")).fighter("A")
    assert (victim["fp"], victim["conditions"]) == (10, ["suffocating"])


@pytest.mark.parametrize("trait", ["doesnt_breathe", "tireless"])
def test_the_breathless_and_the_tireless_lose_no_fp(trait):
    assert duel({}, {"traits": [trait]}, CHOKE).do("A", "pass").fighter("B")["fp"] == 10


def test_at_exactly_a_third_of_fp_st_is_whole():
    assert to_contest(duel({"fp": 12, "fp_lost": 8}, {}, grip("neck")), "choke") == (10, 10)


def test_below_a_third_of_fp_st_is_halved_and_rounded_up_before_anything_is_added():
    bout = duel({"st": 15, "lifting_st": 1, "fp_lost": 7}, {}, grip("neck"))
    assert to_contest(bout, "choke") == (8 + 1, 10)


def test_low_fp_do_not_lessen_damage():
    bout = duel({"fp_lost": 7}).do("A", "attack", CRITICAL_HIT | {"A.damage": 6})
    assert bout.fighter("B")["hp_lost"] == 6 - 2 - 1


def test_at_one_fp_there_is_no_roll_against_will():
    assert duel({}, {"fp_lost": 8}, CHOKE).do("A", "pass").do("B", "pass").targets == {}


def test_at_zero_fp_even_a_pass_begins_with_a_roll_against_will():
    bout = duel({}, {"fp_lost": 9, "will": 13}, CHOKE).do("A", "pass")
    assert bout.do("B", "pass", {"B.will": 13}).targets == {"B.will": 13}


def test_a_success_lets_the_move_go_on_at_half_st():
    bout = duel({}, {"fp_lost": 18}, CHOKE).do("A", "pass")
    assert bout.do("B", "break_free", contest(B_will=10)).targets["B.contest"] == 5


def test_a_failure_knocks_out_and_spends_the_turn():
    bout = duel({}, {"fp_lost": 9}, CHOKE).do("A", "pass").do("B", "break_free", {"B.will": 11})
    assert bout.fighter("B")["conditions"] == ["suffocating", "unconscious"]
    assert bout.state["turn"] == "A"


def test_will_is_rolled_after_consciousness():
    bout = duel({}, {"fp_lost": 9, "hp_lost": 10}, CHOKE).do("A", "pass")
    bout.do("B", "break_free", {"B.will": 11, "B.consciousness": 10})
    assert list(bout.targets) == ["B.consciousness", "B.will"]


def test_the_fp_that_reaches_zero_costs_no_hp():
    assert duel({}, {"fp_lost": 9}, CHOKE).do("A", "pass").fighter("B")["hp"] == 10


def test_each_fp_below_zero_costs_one_hp_with_no_shock():
    victim = duel({}, {"fp_lost": 18}, CHOKE).do("A", "pass").fighter("B")
    assert (victim["fp"], victim["hp"], victim["shock"]) == (-9, 9, 0)


def test_at_minus_fp_the_victim_is_unconscious():
    victim = duel({}, {"fp_lost": 19}, CHOKE).do("A", "pass").fighter("B")
    assert (victim["fp"], victim["conditions"]) == (-10, ["suffocating", "unconscious"])


def test_further_losses_come_off_hp_alone_as_the_skipped_turns_start():
    victim = duel({}, {"fp_lost": 19}, CHOKE).do("A", "pass").do("A", "pass").fighter("B")
    assert (victim["fp"], victim["hp"]) == (-10, 8)


def test_the_two_hundred_and_fortieth_second_without_air_kills():
    bout = duel({}, {"airless": 238}, CHOKE).do("A", "pass").do("B", "pass")
    assert bout.fighter("B")["conditions"] == ["suffocating"]
    assert bout.do("A", "pass").fighter("B")["conditions"] == ["dead"]


def test_a_breath_restarts_the_count():
    bout = duel({}, {"airless": 238}, CHOKE).do("A", "pass").do("B", "pass")
    assert bout.do("A", "ease").fighter("B")["airless"] == 0


def test_a_breath_stops_the_losses_and_the_rolls_but_lost_fp_stay_lost():
    bout = duel({}, {"fp_lost": 12}, CHOKE).do("A", "ease").do("A", "pass").do("B", "pass")
    assert (bout.targets, bout.fighter("B")["fp"]) == ({}, -2)


def test_with_free_turns_a_move_is_judged_after_its_turns_loss():
    bout = duel({"st": 20, "fp_lost": 6}, {}, held("neck", "choked"), turns="free")
    assert bout.do("A", "move", to=[1, 0]).fighter("A")["fp"] == 4
    assert bout.refusal("A", "move", to=[2, 0]).rule == "held"


def test_with_free_turns_suffocation_can_take_the_turn_and_goes_on_afterwards():
    bout = duel({}, {"fp_lost": 19}, CHOKE, turns="free").do("A", "pass")
    assert "unconscious" in bout.do("B", "break_free").fighter("B")["conditions"]
    assert bout.do("A", "pass").do("A", "pass").fighter("B")["hp"] == 8
    assert bout.do("A", "pass", time=241).fighter("B")["conditions"] == ["dead"]
