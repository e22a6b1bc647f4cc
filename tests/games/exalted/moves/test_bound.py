def test_binding_a_pinned_foe_ends_the_clinch_and_leaves_them_inactive(winning):
    fight = winning({"state": "pinned"}).do("Mei", "bound")
    assert (fight.pairs, fight.fighter("Tor")["conditions"]) == ({"Mei>Tor": "bound"}, ["inactive"])


def test_the_bound_take_no_turns(winning):
    fight = winning({"state": "pinned"}).do("Mei", "bound")
    assert fight.up_next == ("Mei", None, 6)
    assert fight.do("Mei", "pass").up_next == ("Mei", None, 9)


def test_not_even_the_game_master_lets_a_foe_be_bound_without_a_pin(winning):
    assert winning({"holds": 1}).refused_under("Mei", "bound", allow="please") == "bound"
