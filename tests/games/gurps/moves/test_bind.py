from tests.support.gurps import HIT, LYING, duel, grip


def test_the_pin_becomes_a_bond_of_no_hands_with_no_roll():
    bout = duel({}, {}, grip(state="pinned")).do("A", "bind")
    assert (bout.grips(), bout.state["grapples"][0]["hands"]) == ({"A>B@torso": "bound"}, 0)
    assert (bout.targets, bout.state["turn"]) == ({}, "B")


def test_the_binders_other_grips_on_that_foe_end():
    bout = duel({}, {}, grip(state="pinned", hands=1), grip("neck", hands=1)).do("A", "bind")
    assert bout.grips() == {"A>B@torso": "bound"}


def test_the_binders_grip_on_someone_else_stays():
    bout = duel({}, {}, grip(state="pinned", hands=1), grip(held="C", hands=1), c={})
    assert bout.do("A", "bind").grips() == {"A>B@torso": "bound", "A>C@torso": "grappled"}


def test_a_plain_grip_cannot_bind():
    assert duel({}, {}, grip()).refusal("A", "bind").rule == "bind"


def test_a_lock_cannot_bind():
    assert duel({}, LYING, grip("left_arm", "locked")).refusal("A", "bind").rule == "bind"


def test_a_choke_cannot_bind():
    assert duel({}, LYING, grip("neck", "choked")).refusal("A", "bind").rule == "bind"


def test_a_bond_bars_the_binders_grip_at_that_location_alone():
    bout = duel({}, {}, grip(state="pinned")).do("A", "bind").do("B", "pass")
    assert bout.refusal("A", "grapple").rule == "grapple"
    assert bout.do("A", "grapple", HIT, at="neck").grips()["A>B@neck"] == "grappled"


def test_the_binder_no_longer_holds_them_and_walks_off_alone():
    bout = duel({}, {}, grip(state="bound"))
    assert bout.refusal("A", "release").rule == "holding"
    assert bout.do("A", "move", to=[3, 0]).fighter("B")["hex"] == [0, 0]
