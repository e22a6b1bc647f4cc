"""What a fighter cannot do while held, or while holding someone."""

import pytest

from tests.support.gurps import (
    ARMED,
    BOW,
    CHOKE_HOLD,
    STUNNED,
    SWORD,
    duel,
    grip,
    held,
    to_contest,
    to_hit,
)

UNHURRIED = ["aim", "feint", "concentrate", "wait"]
ARCHER = {"items": {"bow": BOW}}
NEARBY = {"hex": [1, 0]}


def test_a_torso_grip_costs_four_dx():
    assert to_hit(duel({}, {}, held()), "attack") == 10 - 4


def test_a_choke_hold_costs_four_dx():
    assert to_hit(duel({}, {}, held(**CHOKE_HOLD)), "attack") == 10 - 4


def test_a_grip_on_a_part_that_the_roll_does_not_use_costs_nothing():
    assert to_hit(duel({}, {}, held("neck")), "attack") == 10


def test_the_penalty_never_adds_up():
    assert to_hit(duel({}, {"arms": 4}, held(**CHOKE_HOLD), held()), "attack") == 10 - 4


def test_the_penalty_never_touches_st():
    assert to_contest(duel({}, {}, held(), grip("neck")), "choke") == (10, 10)


@pytest.mark.parametrize("do", UNHURRIED)
def test_the_held_cannot_aim_feint_concentrate_or_wait(do):
    assert duel({}, {}, held()).refusal("A", do).rule == "held"


@pytest.mark.parametrize("do", UNHURRIED)
def test_a_holder_cannot_aim_feint_concentrate_or_wait(do):
    assert duel({}, {}, grip()).refusal("A", do).rule == "holding"


@pytest.mark.parametrize("do", UNHURRIED)
def test_a_pin_frees_the_holder_for_those_even_with_a_second_grip(do):
    bout = duel({}, {}, grip(state="pinned", hands=1), grip("neck", hands=1))
    assert bout.do("A", do).state["turn"] == "B"


def test_a_pin_on_one_foe_does_not_free_the_holder_of_another():
    bout = duel({}, {}, grip(state="pinned", hands=1), grip(held="C", hands=1), c={})
    assert bout.refusal("A", "aim").rule == "holding"


def test_the_held_cannot_shoot():
    assert duel(ARCHER, {}, held()).refusal("A", "attack", with_="bow").rule == "held"


def test_a_holder_cannot_shoot():
    assert duel(ARCHER, {}, grip()).refusal("A", "attack", with_="bow").rule == "holding"


def test_the_held_can_use_a_weapon_of_reach_c():
    assert to_hit(duel(ARMED, {}, held()), "attack", with_="knife") == 12 - 4


def test_the_held_cannot_use_a_longer_weapon():
    bout = duel({"items": {"sword": SWORD}}, {}, held())
    assert bout.refusal("A", "attack", with_="sword").rule == "held"


def test_a_gripped_hand_cannot_use_its_weapon():
    assert duel(ARMED, {}, held("right_hand")).refusal("A", "attack", with_="knife").rule == "held"


def test_a_gripped_arm_cannot_punch():
    assert duel(ARMED, {}, held("left_arm")).refusal("A", "attack").rule == "held"


def test_a_gripped_leg_cannot_kick_but_the_other_can():
    bout = duel({}, {}, held("left_leg"))
    assert bout.refusal("A", "attack", with_="kick", limb="left").rule == "held"
    assert to_hit(bout, "attack", with_="kick") == 10 - 2


def test_the_held_cannot_step_up_to_someone_else():
    assert duel({}, {}, held(), c=NEARBY).refusal("A", "grapple", target="C").rule == "held"


def test_a_holder_cannot_step_up_to_someone_else():
    assert duel({}, {}, grip(), c=NEARBY).refusal("A", "grapple", target="C").rule == "holding"


def test_a_holder_cannot_move_however_strong():
    assert duel({"st": 30}, {}, grip()).refusal("A", "move", to=[1, 0]).rule == "holding"


def test_twice_the_holders_st_drags_them_along():
    assert duel({"st": 19}, {}, held()).refusal("A", "move", to=[1, 0]).rule == "held"
    assert duel({"st": 20}, {}, held()).do("A", "move", to=[1, 0]).fighter("B")["hex"] == [1, 0]


def test_by_house_rule_it_takes_more_than_twice():
    def hauling(st):
        return duel({"st": st}, {}, held(), house_rules={"drag_holder_at": "over_double"})

    assert hauling(20).refusal("A", "move", to=[1, 0]).rule == "held"
    assert hauling(21).do("A", "move", to=[1, 0]).fighter("B")["hex"] == [1, 0]


def test_it_takes_twice_the_st_of_each_holder():
    bout = duel({"st": 20}, {}, held(), grip(holder="C", held="A"), c={"st": 11})
    assert bout.refusal("A", "move", to=[1, 0]).rule == "held"


def test_lifting_st_counts_on_both_sides_of_a_drag():
    lifter = {"st": 18, "lifting_st": 2}
    assert duel(lifter, {}, held()).do("A", "move", to=[1, 0]).fighter("B")["hex"] == [1, 0]
    assert duel(lifter, {"lifting_st": 1}, held()).refusal("A", "move", to=[1, 0]).rule == "held"


@pytest.mark.parametrize("do", ["takedown", "attack", "grapple"])
def test_the_pinned_cannot_fight_back(do):
    assert duel({}, {}, held(state="pinned")).refusal("A", do).rule == "held"


def test_the_bound_cannot_even_break_free():
    assert duel({}, {}, held(state="bound")).refusal("A", "break_free").rule == "held"


def test_a_refusal_cites_turn_before_held():
    assert duel(STUNNED, {}, held()).refusal("A", "aim").rule == "turn"


def test_a_refusal_cites_held_before_holding():
    assert duel({}, {}, held(), grip()).refusal("A", "aim").rule == "held"


def test_a_refusal_cites_holding_before_the_moves_own_rule():
    assert duel({}, {}, grip()).refusal("A", "move", to=[50, 0]).rule == "holding"
