import pytest

from tests.support.gurps import (
    ARMED,
    contest,
    duel,
    grip,
    to_contest,
)

WIN = contest(a=9, b=11)


@pytest.mark.parametrize("at", ["right_hand", "right_arm"])
def test_on_a_win_the_item_falls_and_nobody_has_it(at):
    bout = duel({}, ARMED, grip(at)).do("A", "disarm", WIN)
    assert bout.fighter("A")["items"] == bout.fighter("B")["items"] == {}


def test_a_win_keeps_the_grip_and_ends_the_turn():
    bout = duel({}, ARMED, grip("right_hand")).do("A", "disarm", WIN)
    assert (bout.grips(), bout.state["turn"]) == ({"A>B@right_hand": "grappled"}, "B")


def test_it_is_a_regular_contest_so_two_successes_tie():
    bout = duel({}, ARMED, grip("right_hand")).do("A", "disarm", contest(a=5, b=10))
    assert bout.fighter("B")["holding"] == ["knife"]


def test_a_loss_leaves_the_item_and_the_grip():
    bout = duel({}, ARMED, grip("right_hand")).do("A", "disarm", contest(a=11, b=9))
    assert (bout.fighter("B")["holding"], bout.grips()) == (
        ["knife"],
        {"A>B@right_hand": "grappled"},
    )


def test_it_rolls_st_and_lifting_st_with_no_bonus_for_training():
    wrestler = {"lifting_st": 1, "skills": {"wrestling": 14}}
    assert to_contest(duel(wrestler, wrestler | ARMED, grip("right_hand")), "disarm") == (11, 11)


def test_each_side_rolls_its_own_st():
    assert to_contest(duel({"st": 13}, ARMED | {"st": 9}, grip("right_hand")), "disarm") == (13, 9)


def test_the_gripped_arm_must_hold_something():
    assert duel({}, {}, grip("left_arm")).refusal("A", "disarm").rule == "disarm"
    assert duel({}, ARMED, grip("left_arm")).refusal("A", "disarm").rule == "disarm"


def test_an_item_in_both_hands_falls_to_a_grip_on_either():
    bout = duel({}, {"items": {"staff": {"hand": "both"}}}, grip("left_arm"))
    assert bout.do("A", "disarm", WIN).fighter("B")["items"] == {}
