import pytest

from grapple_fsm.errors import BadInput
from tests.support.gurps import ARMED, KNIFE, SHIELD, SWORD, UNCONSCIOUS, clock, duel, grip


def fields_at_fault(a, *grapples, **setup):
    with pytest.raises(BadInput) as raised:
        duel(a, {}, *grapples, **setup)
    return [problem.field for problem in raised.value.problems]


def hands_in(*grapples, arms=2):
    return [each.hands for each in duel({"arms": arms}, {}, *grapples).fight.grapples]


def test_hp_fp_and_will_follow_st_ht_and_iq():
    a = duel({"st": 13, "ht": 11, "iq": 8}).fighter("A")
    assert (a["hp"], a["fp"], a["will"]) == (13, 11, 8)


def test_speed_is_a_quarter_of_dx_and_ht_and_move_and_dodge_follow_its_whole_part():
    a = duel({"dx": 14, "ht": 13}).fighter("A")
    assert (a["speed"], a["move"], a["dodge"]) == (6.75, 6, 9)


def test_a_fighter_can_start_hurt_and_the_state_shows_what_is_left():
    a = duel({"hp": 14, "hp_lost": 3, "fp": 12, "fp_lost": 5}).fighter("A")
    assert (a["hp"], a["fp"]) == (11, 7)


def test_whoever_starts_unconscious_is_lying_and_empty_handed():
    b = duel({}, UNCONSCIOUS | ARMED).fighter("B")
    assert (b["posture"], b["holding"]) == ("lying", [])


def test_the_state_lists_the_items_in_hand_sorted():
    a = duel({"items": {"sword": SWORD, "rope": {}, "shield": SHIELD}}).fighter("A")
    assert a["holding"] == ["shield", "sword"]


def test_a_fight_can_open_with_a_defence_owed():
    bout = duel(time=7, attack={"by": "B", "do": "grapple", "target": "A"})
    assert clock(bout.do("A", "defend", with_="none")) == ("A", 8)
    assert bout.grips() == {"B>A@torso": "grappled"}


def test_grips_that_state_no_hands_share_the_holders():
    assert hands_in(grip(), grip("neck")) == [1, 1]


def test_a_hand_that_is_left_over_goes_to_the_first_grip():
    assert hands_in(grip(), grip("neck"), arms=3) == [2, 1]


def test_a_lock_gets_its_two_hands_first():
    assert hands_in(grip(), grip("left_arm", "locked"), arms=3) == [1, 2]


def test_a_bond_takes_no_hands():
    assert hands_in(grip("neck", "bound"), grip()) == [0, 2]


def test_a_grip_cannot_have_more_hands_than_its_holder():
    assert fields_at_fault({}, grip(hands=3)) == ["grapples[0].hands"]


def test_a_holder_cannot_have_two_grips_on_one_location():
    assert fields_at_fault({}, grip(hands=1), grip(hands=1)) == ["grapples[1].at"]


def test_a_neck_cannot_be_locked():
    assert fields_at_fault({}, grip("neck", "locked")) == ["grapples[0].at"]


def test_the_unconscious_cannot_hold_anyone():
    assert fields_at_fault(UNCONSCIOUS, grip()) == ["grapples[0].holder"]


def test_a_hand_cannot_hold_two_items():
    items = {"knife": KNIFE, "fork": KNIFE}
    assert fields_at_fault({"items": items}) == ["fighters.A.items.fork.hand"]


def test_nobody_suffocates_without_a_choke():
    assert fields_at_fault({"conditions": ["suffocating"]}) == ["fighters.A.conditions"]


def test_the_unconscious_cannot_have_the_turn():
    assert fields_at_fault(UNCONSCIOUS, turn="A") == ["turn"]


def test_a_pending_attack_needs_its_weapon():
    attack = {"by": "A", "do": "attack", "target": "B", "with": "axe"}
    assert fields_at_fault({}, attack=attack) == ["attack"]
