def test_untying_takes_an_action_within_a_yard_and_the_foe_acts_five_ticks_later(clinched):
    fight = clinched({"state": "bound"}, Mei={"hex": [2, 0], "tick": 4})
    assert fight.refused_under("Tor", "pass") == "turn"
    assert fight.refused_under("Mei", "untie", target="Tor") == "bound"
    fight.do("Mei", "move", to=[1, 0]).do("Mei", "untie")
    assert (fight.pairs, fight.fighter("Tor")["tick"], fight.up_next) == ({}, 9, ("Mei", None, 9))
    assert fight.refused_under("Mei", "untie", target="Tor") == "bound"


def test_the_game_master_unties_from_anywhere_with_a_reason(clinched):
    fight = clinched({"state": "bound"})
    assert fight.refused_under("gm", "untie", reason=None) == "bound"
    fight.do("gm", "untie")
    assert (fight.fighter("Tor")["tick"], fight.up_next) == (5, ("Mei", None, 0))
