import pytest

from tests.support.gurps import (
    ARMED,
    KNIFE,
    duel,
    held,
)

ROPE = {"rope": {}}


def hand_for_the_rope(a):
    return duel(a).do("A", "ready", item="rope").fighter("A")["items"]["rope"]["hand"]


def test_an_item_goes_into_the_right_hand_first():
    assert hand_for_the_rope({"items": ROPE}) == "right_hand"


def test_it_goes_into_the_left_if_the_right_is_full():
    assert hand_for_the_rope({"items": ROPE | {"knife": KNIFE}}) == "left_hand"


def test_it_goes_into_an_extra_hand_if_both_are_full():
    items = ROPE | {"staff": {"hand": "both"}}
    assert hand_for_the_rope({"items": items, "arms": 3}) == "extra_hand"


def test_it_needs_a_free_hand():
    bout = duel({"items": ROPE | {"staff": {"hand": "both"}}})
    assert bout.refusal("A", "ready", item="rope").rule == "move"


def test_an_item_in_hand_cannot_be_readied_again():
    assert duel(ARMED).refusal("A", "ready", item="knife").rule == "move"


def test_it_names_an_item_or_an_advantage_and_not_both():
    bout = duel({"items": ROPE})
    assert bout.refusal("A", "ready").rule == "move"
    assert bout.refusal("A", "ready", item="rope", advantage="flight").rule == "move"


def test_the_held_need_a_hand_whose_arm_is_not_gripped():
    bout = duel({"items": ROPE | {"knife": KNIFE}}, {}, held("left_arm"))
    assert bout.refusal("A", "ready", item="rope").rule == "held"


def test_the_held_roll_dx_and_drop_the_item_on_a_failure():
    bout = duel({"items": ROPE}, {}, held()).do("A", "ready", {"A.ready": 7}, item="rope")
    assert (bout.targets, bout.fighter("A")["items"]) == ({"A.ready": 10 - 4}, {})


def test_shock_hinders_that_roll():
    bout = duel({"items": ROPE, "shock": 2}, {}, held())
    assert bout.do("A", "ready", {"A.ready": 7}, item="rope").targets == {"A.ready": 10 - 4 - 2}


def test_held_by_one_arm_they_roll_at_no_penalty_and_use_the_other():
    bout = duel({"items": ROPE}, {}, held("right_arm")).do(
        "A", "ready", {"A.ready": 10}, item="rope"
    )
    assert bout.targets == {"A.ready": 10}
    assert bout.fighter("A")["items"]["rope"]["hand"] == "left_hand"


@pytest.mark.parametrize("state", ["grappled", "pinned", "bound"])
def test_an_advantage_needs_no_hand_and_no_roll_however_one_is_held(state):
    bout = duel({"arms": 0}, {}, held(state=state)).do("A", "ready", advantage="flight")
    assert (bout.targets, bout.state["turn"]) == ({}, "B")


@pytest.mark.parametrize("state", ["pinned", "bound"])
def test_the_pinned_and_the_bound_cannot_ready_an_item(state):
    bout = duel({"items": ROPE}, {}, held(state=state))
    assert bout.refusal("A", "ready", item="rope").rule == "held"
