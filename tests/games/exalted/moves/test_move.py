def goes_exactly(fight, yards, how="walk"):
    """The whole clinch goes this far, and no further."""
    assert fight.refused_under("Mei", "move", how=how, to=[0, yards + 1]) == "move"
    fight.do("Mei", "move", how=how, to=[0, yards])
    return fight.fighter("Mei")["hex"] == fight.fighter("Tor")["hex"] == [0, yards]


def test_the_holder_drags_the_clinch_half_their_move_rounded_down(winning):
    assert goes_exactly(winning(Mei={"dexterity": 5}), 2)


def test_wounds_slow_the_holder(winning):
    assert goes_exactly(winning(Mei={"lethal": 2}), (4 - 1) // 2)


def test_anyone_can_move_a_yard(winning):
    assert goes_exactly(winning(Mei={"dexterity": 1}), 1)
    assert goes_exactly(winning(Mei={"can_carry": True, "lethal": 6}), 1)


def test_a_holder_who_can_carry_goes_their_full_move(winning):
    assert goes_exactly(winning(Mei={"can_carry": True}), 4)


def test_a_jump_is_twice_strength_and_athletics_less_wounds(winning):
    fight = winning(Mei={"can_carry": True, "athletics": 2, "lethal": 2})
    assert goes_exactly(fight, (3 + 2 - 1) * 2, "jump")
    assert fight.clinch.last_option == "jump"


def test_only_a_carrying_holder_jumps_and_nobody_dashes(bout, winning):
    strong = {"can_carry": True}
    assert winning().refused_under("Mei", "move", how="jump", to=[1, 0]) == "move"
    assert bout(Mei=strong).refused_under("Mei", "move", how="jump", to=[1, 0]) == "move"
    for fight in (winning(Mei=strong), bout()):
        assert fight.refused_under("Mei", "move", how="dash", to=[1, 0]) == "move"


def test_a_free_fighter_moves_once_before_each_action(bout):
    fight = bout(Tor={"tick": 9})
    assert fight.refused_under("Mei", "move", to=[5, 0]) == "move"
    assert fight.refused_under("Tor", "move", to=[1, 0]) == "turn"
    assert fight.do("Mei", "move", to=[4, 0]).up_next == ("Mei", None, 0)
    assert fight.refused_under("Mei", "move", to=[3, 0]) == "move"
    assert fight.do("Mei", "pass").do("Mei", "move", to=[8, 0]).fighter("Mei")["hex"] == [8, 0]


def test_a_move_takes_the_helpers_along(winning):
    assert winning({"dogpile": ["Mei", "Pip"]}, Pip={}).do("Mei", "move", to=[2, 0]).fighter("Pip")[
        "hex"
    ] == [2, 0]


def test_the_first_move_on_offer_closes_with_the_nearest_foe_and_not_an_ally(bout):
    red = {"side": "Red"}
    fight = bout(Mei=red, Pip=red | {"hex": [2, 0]}, Tor={"hex": [0, -3]})
    offers = [each for each in fight.rules.candidates(fight.fight, "Mei") if each.do == "move"]
    assert offers[0].to == (0, -2)
