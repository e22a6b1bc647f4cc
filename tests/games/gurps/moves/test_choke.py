from tests.support.gurps import BASIC, CHOKE_HOLD, contest, duel, grip, to_contest


def test_it_rolls_st_against_the_higher_of_st_and_ht():
    assert to_contest(duel({"st": 13}, {"ht": 12}, grip("neck")), "choke") == (13, 12)
    assert to_contest(duel({"st": 13}, {"st": 14, "ht": 12}, grip("neck")), "choke") == (13, 14)


def test_one_hand_costs_five():
    assert to_contest(duel({}, {}, grip("neck", hands=1)), "choke") == (10 - 5, 10)


def test_each_hand_beyond_two_gives_two():
    assert to_contest(duel({"arms": 4}, {}, grip("neck", hands=4)), "choke") == (10 + 4, 10)


def test_a_choke_hold_gives_three():
    assert to_contest(duel({}, {}, grip(**CHOKE_HOLD)), "choke") == (10 + 3, 10)


def test_the_torso_of_a_smaller_foe_costs_five():
    assert to_contest(duel({"sm": 1}, {}, grip()), "choke") == (10 - 5, 10)


def test_a_constrictor_squeezes_a_torso_at_no_penalty():
    bout = duel({"sm": 1, "traits": ["constriction"]}, {}, grip())
    assert to_contest(bout, "choke") == (10, 10)


def test_the_torso_of_a_foe_of_the_same_size_cannot_be_choked():
    assert duel({}, {}, grip()).refusal("A", "choke").rule == "choke"


def test_the_torso_of_a_larger_foe_cannot_be_choked():
    assert duel({}, {"sm": 1}, grip()).refusal("A", "choke").rule == "choke"


def test_under_basic_close_combat_even_a_constrictor_must_be_larger():
    bout = duel({"traits": ["constriction"]}, {}, grip(), house_rules=BASIC)
    assert bout.refusal("A", "choke").rule == "choke"


def test_a_grip_on_the_face_cannot_choke():
    assert duel({}, {}, grip("face")).refusal("A", "choke").rule == "choke"


def test_a_grip_that_pins_cannot_choke():
    assert duel({}, {}, grip("neck", "pinned")).refusal("A", "choke").rule == "choke"


def test_a_win_crushes_the_neck_by_its_margin_less_dr_and_the_choke_takes_hold():
    bout = duel({}, {"dr": {"neck": {"flexible": 1}}}, grip("neck"))
    bout.do("A", "choke", contest(a=7, b=10))
    assert bout.fighter("B")["hp_lost"] == (3 - 1) * 3 // 2
    assert bout.grips() == {"A>B@neck": "choked"}


def test_a_squeezed_torso_takes_the_plain_margin():
    bout = duel({"sm": 1, "st": 15}, {}, grip()).do("A", "choke", contest(a=6, b=10))
    assert (bout.fighter("B")["hp_lost"], bout.grips()) == (4, {"A>B@torso": "choked"})


def test_a_choke_that_armour_stops_does_not_take_hold():
    bout = duel({}, {"dr": {"neck": {"flexible": 3}}}, grip("neck"))
    bout.do("A", "choke", contest(a=7, b=10))
    assert (bout.fighter("B")["hp_lost"], bout.grips()) == (0, {"A>B@neck": "grappled"})


def test_a_loss_does_no_harm_and_does_not_end_a_choke():
    bout = duel({}, {}, grip("neck", "choked")).do("A", "choke", contest(a=14, b=10))
    assert (bout.fighter("B")["hp_lost"], bout.grips()) == (0, {"A>B@neck": "choked"})
