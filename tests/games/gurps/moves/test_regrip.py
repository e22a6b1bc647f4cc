from tests.support.gurps import ARMED, BASIC, CHOKE_HOLD, duel, grip


def test_it_takes_a_hand_off_as_a_free_action():
    bout = duel({}, {}, grip()).do("A", "regrip", hands=1)
    assert (bout.state["grapples"][0]["hands"], bout.state["turn"]) == (1, "A")


def test_it_adds_a_free_hand():
    bout = duel({}, {}, grip(hands=1)).do("A", "regrip", hands=2)
    assert bout.state["grapples"][0]["hands"] == 2


def test_it_cannot_add_a_hand_that_is_not_free():
    assert duel({}, {}, grip(hands=1)).refusal("A", "regrip", hands=3).rule == "holding"
    assert duel(ARMED, {}, grip(hands=1)).refusal("A", "regrip", hands=2).rule == "holding"


def test_a_grip_keeps_at_least_one_hand():
    assert duel({}, {}, grip()).refusal("A", "regrip", hands=0).rule == "holding"


def test_a_choke_hold_keeps_two_hands():
    assert duel({}, {}, grip(**CHOKE_HOLD)).refusal("A", "regrip", hands=1).rule == "holding"


def test_under_basic_close_combat_a_lock_keeps_two_hands_until_it_is_eased():
    bout = duel({}, {}, grip("left_arm", "locked"), house_rules=BASIC)
    assert bout.refusal("A", "regrip", hands=1).rule == "holding"
    assert bout.do("A", "ease").do("A", "regrip", hands=1).state["grapples"][0]["hands"] == 1
