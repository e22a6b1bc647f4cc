from tests.support.gurps import ARMED, BASIC, CHOKE_HOLD, CRITICAL_HIT, duel, grip, held, injured


def hands(bout):
    return [(each.at, each.hands, each.state) for each in bout.fight.grapples]


def test_gripping_a_holders_arm_costs_them_no_grip():
    bout = duel({}, {}, held()).do("A", "grapple", CRITICAL_HIT, at="left_arm")
    assert ("torso", 2, "grappled") in hands(bout)


def test_a_crippled_arm_has_no_free_hand():
    bout = duel({"conditions": ["crippled:left_arm"]})
    assert bout.refusal("A", "grapple", hands=2).rule == "grapple"


def test_a_crippled_hand_leaves_the_newest_grip():
    bout = duel({}, {}, held(hands=1), held("neck", hands=1))
    injured(bout, 4, at="right_hand")
    assert hands(bout) == [("torso", 1, "grappled")]


def test_a_crippled_hand_that_held_an_item_drops_it_and_costs_no_grip():
    bout = duel({}, ARMED, held(hands=1))
    assert injured(bout, 4, at="right_hand")["holding"] == []
    assert hands(bout) == [("torso", 1, "grappled")]


def test_a_choke_hold_left_with_one_hand_is_a_plain_grip():
    bout = duel({}, {}, held(**CHOKE_HOLD))
    injured(bout, 4, at="right_hand")
    assert hands(bout) == [("neck", 1, "grappled")]


def test_a_lock_left_with_one_hand_stays_locked():
    bout = duel({}, {}, held("left_arm", "locked"))
    injured(bout, 4, at="right_hand")
    assert hands(bout) == [("left_arm", 1, "locked")]


def test_under_basic_close_combat_a_lock_left_with_one_hand_is_a_plain_grip():
    bout = duel({}, {}, held("left_arm", "locked"), house_rules=BASIC)
    injured(bout, 4, at="right_hand")
    assert hands(bout) == [("left_arm", 1, "grappled")]


def test_a_refusal_for_lack_of_hands_names_what_fills_them():
    assert "off B's neck" in duel({}, {}, grip("neck")).refusal("A", "attack").message
    assert "put the knife away" in duel(ARMED).refusal("A", "grapple", hands=2).message
    assert "takes fewer" in duel().refusal("A", "grapple", hands=3).message
