from tests.support.gurps import (
    ARMED,
    CHOKE_HOLD,
    HIT,
    KNEELING,
    LYING,
    STUNNED,
    UNCONSCIOUS,
    contest,
    duel,
    grip,
    held,
    to_contest,
)

TORSO_ONLY = {"pin_grip": "torso"}
WIN = contest(a=9, b=11)


def test_a_success_against_a_failure_pins():
    assert duel({}, LYING, grip()).do("A", "pin", WIN).grips() == {"A>B@torso": "pinned"}


def test_a_loss_keeps_the_grip_as_it_was():
    bout = duel({}, LYING, grip()).do("A", "pin", contest(a=11, b=9))
    assert bout.grips() == {"A>B@torso": "grappled"}


def test_a_kneeling_foe_ends_up_lying():
    assert duel({}, KNEELING, grip()).do("A", "pin", WIN).fighter("B")["posture"] == "lying"


def test_a_standing_foe_cannot_be_pinned():
    assert duel({}, {}, grip()).refusal("A", "pin").rule == "pin"


def test_a_pin_cannot_be_pinned_again():
    assert duel({}, LYING, grip(state="pinned")).refusal("A", "pin").rule == "pin"


def test_it_is_a_contest_of_st_alone():
    bout = duel({"st": 12, "dx": 16}, LYING | {"st": 11, "dx": 16, "ht": 16}, grip())
    assert to_contest(bout, "pin") == (12, 11)


def test_the_larger_side_gets_three_for_each_point_of_size():
    assert to_contest(duel({"sm": 1}, LYING, grip()), "pin") == (10 + 3, 10)
    assert to_contest(duel({}, LYING | {"sm": 2}, grip()), "pin") == (10, 10 + 6)


def test_the_side_with_more_free_hands_gets_three():
    assert to_contest(duel({}, LYING | ARMED, grip()), "pin") == (10 + 3, 10)
    assert to_contest(duel({}, LYING | {"arms": 5}, grip()), "pin") == (10, 10 + 3)


def test_size_and_hands_add_up():
    assert to_contest(duel({}, LYING | {"sm": 2, "arms": 3}, grip()), "pin") == (10, 10 + 6 + 3)


def test_a_hand_that_grips_someone_else_is_not_free():
    bout = duel({}, LYING, grip(hands=1), grip(held="C", hands=1), c={})
    assert to_contest(bout, "pin", target="B") == (10, 10 + 3)


def test_a_pin_ends_the_choke_that_it_is_made_with():
    bout = duel({}, KNEELING, grip(**CHOKE_HOLD)).do("A", "pin", WIN)
    assert (bout.grips(), bout.fighter("B")["conditions"]) == ({"A>B@neck": "pinned"}, [])


def test_a_pin_ends_the_lock_that_it_is_made_with():
    bout = duel({}, LYING, grip("left_arm", "locked")).do("A", "pin", WIN)
    assert bout.grips() == {"A>B@left_arm": "pinned"}


def test_the_pinned_lose_their_own_grips():
    assert duel({}, LYING, grip(), held()).do("A", "pin", WIN).grips() == {"A>B@torso": "pinned"}


def test_the_pinned_lose_their_grips_on_others_too():
    bout = duel({}, LYING, grip(), grip(holder="B", held="C"), c={}).do("A", "pin", WIN)
    assert bout.grips() == {"A>B@torso": "pinned"}


def test_one_hand_keeps_a_pin_while_the_other_takes_the_neck():
    bout = duel({}, {}, grip(state="pinned")).do("A", "regrip", hands=1)
    bout.do("A", "grapple", HIT, at="neck")
    assert bout.grips() == {"A>B@torso": "pinned", "A>B@neck": "grappled"}


def test_the_unconscious_are_pinned_with_no_roll():
    bout = duel({}, UNCONSCIOUS, grip("neck")).do("A", "pin")
    assert (bout.targets, bout.grips()) == ({}, {"A>B@neck": "pinned"})


def test_the_bound_are_pinned_with_no_roll():
    bout = duel({}, LYING, grip(state="bound"), grip("neck")).do("A", "pin")
    assert (bout.targets, bout.grips()["A>B@neck"]) == ({}, "pinned")


def test_the_stunned_resist_a_pin_at_full_st():
    assert to_contest(duel({}, LYING | STUNNED, grip()), "pin") == (10, 10)


def test_the_bound_and_the_unconscious_resist_other_contests_as_usual():
    assert to_contest(duel({}, {"st": 12}, grip(state="bound"), grip("neck")), "choke") == (10, 12)
    assert to_contest(duel({}, UNCONSCIOUS | {"st": 12}, grip("neck")), "choke") == (10, 12)


def test_of_two_grips_that_could_pin_one_must_be_named():
    bout = duel({}, LYING, grip("neck", hands=1), grip(hands=1))
    assert bout.refusal("A", "pin").rule == "pin"
    assert bout.do("A", "pin", WIN, at="neck").grips()["A>B@neck"] == "pinned"


def test_by_house_rule_only_a_torso_grip_pins_and_so_needs_no_naming():
    bout = duel({}, LYING, grip("neck", hands=1), grip(hands=1), house_rules=TORSO_ONLY)
    assert bout.refusal("A", "pin", at="neck").rule == "pin"
    assert bout.do("A", "pin", WIN).grips()["A>B@torso"] == "pinned"
