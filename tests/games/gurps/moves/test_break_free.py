from tests.support.gurps import (
    CHOKE_HOLD,
    LYING,
    STUNNED,
    contest,
    duel,
    grip,
    held,
    notes,
    to_contest,
)

LOCK = held("left_arm", "locked")
WIN = contest(a=3, b=16)


def holders_bonus(*grapples, b=None, **house_rules):
    """What B gets over ST 10 against A's attempt."""
    ours, theirs = to_contest(duel({}, b, *grapples, house_rules=house_rules), "break_free")
    assert ours == 10
    return theirs - 10


def test_only_the_held_can_break_free():
    assert duel().refusal("A", "break_free").rule == "break_free"


def test_a_win_ends_all_of_that_holders_grips_and_nobody_elses():
    grips = held(hands=1), held("neck", hands=1), grip(holder="C", held="A")
    bout = duel({}, {}, *grips, c={}).do("A", "break_free", WIN, target="B")
    assert bout.grips() == {"C>A@torso": "grappled"}


def test_a_tie_is_not_enough():
    bout = duel({}, {}, held(hands=1)).do("A", "break_free", contest(a=10, b=10))
    assert bout.grips() == {"B>A@torso": "grappled"}


def test_one_hand_gives_the_holder_nothing():
    assert holders_bonus(held(hands=1)) == 0


def test_two_hands_give_five_even_in_separate_grips():
    assert holders_bonus(held(hands=1), held("neck", hands=1)) == 5


def test_a_pin_with_one_hand_gives_five():
    assert holders_bonus(held(state="pinned", hands=1)) == 5


def test_a_pin_gives_ten_with_a_second_hand_anywhere():
    assert holders_bonus(held(state="pinned", hands=1), held("neck", hands=1)) == 10


def test_an_arm_lock_gives_four_more():
    assert holders_bonus(LOCK, lock_bonus="stacks") == 5 + 4


def test_by_house_rule_an_arm_locks_four_replaces_the_five():
    assert holders_bonus(LOCK, lock_bonus="replaces") == 4


def test_an_arm_locks_four_adds_to_a_pins_ten():
    extra_arm = 2
    assert holders_bonus(held(state="pinned", hands=1), LOCK, b={"arms": 3}) == 10 + 4 + extra_arm


def test_a_choke_hold_gives_only_the_five_of_its_two_hands():
    assert holders_bonus(held(**CHOKE_HOLD), choke_hold_bonus="included") == 5


def test_by_house_rule_a_choke_hold_gives_five_more():
    assert holders_bonus(held(**CHOKE_HOLD), choke_hold_bonus="stacks") == 5 + 5


def test_a_stunned_holder_loses_four():
    assert holders_bonus(held(), b=STUNNED) == 5 - 4


def test_each_side_gets_two_for_each_arm_beyond_two():
    bout = duel({"arms": 3}, {"arms": 5}, held())
    assert to_contest(bout, "break_free") == (10 + 2, 10 + 5 + 6)


def test_having_one_arm_costs_nothing():
    assert to_contest(duel({"arms": 1}, {}, held(hands=1)), "break_free") == (10, 10)


def test_each_lost_attempt_against_a_lock_costs_one():
    bout = duel({}, {}, LOCK).do("A", "break_free", contest(a=3, b=11)).do("B", "pass")
    assert to_contest(bout, "break_free") == (10 - 1, 19)
    assert to_contest(bout.do("B", "pass"), "break_free") == (10 - 2, 19)


def test_of_two_locks_the_one_with_more_lost_attempts_counts():
    locks = (
        held("left_arm", "locked", lost_attempts=1),
        held("right_arm", "locked", lost_attempts=3),
    )
    assert to_contest(duel({}, {"arms": 4}, *locks), "break_free")[0] == 10 - 3


def test_a_tied_attempt_against_a_lock_costs_nothing():
    bout = duel({}, {}, LOCK).do("A", "break_free", contest(a=3, b=12)).do("B", "pass")
    assert to_contest(bout, "break_free") == (10, 19)


def test_a_lost_attempt_against_a_plain_grip_costs_nothing():
    bout = duel({}, {}, held()).do("A", "break_free", contest(a=12, b=5)).do("B", "pass")
    assert to_contest(bout, "break_free") == (10, 15)


def test_a_win_may_step_a_yard_away():
    bout = duel({}, {}, held()).do("A", "break_free", WIN, to=[0, 1])
    assert (bout.grips(), bout.fighter("A")["hex"]) == ({}, [0, 1])


def test_the_step_is_no_more_than_a_yard():
    assert duel({}, {}, held()).refusal("A", "break_free", to=[0, 2]).rule == "break_free"


def test_a_loss_takes_no_step():
    bout = duel({}, {}, held()).do("A", "break_free", contest(), to=[0, 1])
    assert bout.fighter("A")["hex"] == [0, 0]


def test_whoever_still_holds_on_takes_no_step_and_is_told_why():
    bout = duel({}, {}, held(), grip()).do("A", "break_free", WIN, to=[0, 1])
    assert (bout.grips(), bout.fighter("A")["hex"]) == ({"A>B@torso": "grappled"}, [0, 0])
    assert notes(bout) == ["A is still in another grip, and cannot step away."]


def test_whoever_is_still_held_by_another_takes_no_step():
    bout = duel({}, {}, held(), grip(holder="C", held="A"), c={})
    assert bout.do("A", "break_free", WIN, target="B", to=[0, 1]).fighter("A")["hex"] == [0, 0]


def test_a_loss_names_the_worst_of_the_holders_grips():
    bout = duel({}, {}, held("neck", hands=1), held(state="pinned", hands=1))
    bout.do("A", "break_free", contest())
    assert notes(bout) == ["A stays pinned, and may try again in second 11."]


def test_the_pinned_try_once_in_ten_seconds():
    bout = duel({}, {}, held(state="pinned"), turns="free").do("A", "break_free", contest())
    assert bout.refusal("A", "break_free", time=10).rule == "break_free"
    assert bout.do("A", "break_free", contest(), time=11).fighter("A")["next_escape"] == 21


def test_an_attempt_before_the_pin_starts_no_wait():
    bout = duel(LYING, {}, held()).do("A", "break_free", contest())
    assert to_contest(bout.do("B", "pin", contest(a=11, b=9)), "break_free") == (10, 20)


def test_the_wait_holds_only_while_pinned():
    bout = duel({}, {}, held(state="pinned"), turns="free").do("A", "break_free", contest())
    assert to_contest(bout.do("B", "ease"), "break_free") == (10, 15)
