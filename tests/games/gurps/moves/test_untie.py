from tests.support.gurps import duel, grip


def tied_up(a=None, **setup):
    """C has tied B, at two places."""
    bonds = grip(state="bound", holder="C"), grip("left_leg", "bound", holder="C")
    return duel(a, {}, *bonds, c={}, **setup)


def test_anyone_within_a_yard_ends_every_bond_as_a_maneuver():
    bout = tied_up({"hex": [1, 0]}).do("A", "untie")
    assert (bout.grips(), bout.state["turn"]) == ({}, "B")


def test_the_binder_can_untie_too():
    assert duel({}, {}, grip(state="bound")).do("A", "untie").grips() == {}


def test_anyone_else_who_is_bound_stays_so():
    bout = duel({}, {}, grip(state="bound"), grip(state="bound", held="C"), c={})
    assert bout.do("A", "untie", target="B").grips() == {"A>C@torso": "bound"}


def test_two_yards_is_too_far():
    assert tied_up({"hex": [2, 0]}).refusal("A", "untie").rule == "bind"


def test_it_needs_a_free_hand():
    assert tied_up({"items": {"staff": {"hand": "both"}}}).refusal("A", "untie").rule == "bind"


def test_it_needs_someone_who_is_bound():
    assert duel({}, {}, grip(hands=1)).refusal("A", "untie").rule == "bind"


def test_the_game_master_unties_from_anywhere_and_grips_stay():
    bout = duel({}, {}, grip(), grip("left_leg", "bound")).do("gm", "untie")
    assert (bout.grips(), bout.state["turn"]) == ({"A>B@torso": "grappled"}, "A")
