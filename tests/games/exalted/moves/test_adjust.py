def test_healing_restarts_a_fight_in_which_nobody_could_act(bout):
    fight = bout(Mei={"bashing": 7}, Tor={"bashing": 7}, tick=9)
    assert fight.up_next == (None, None, 9)
    assert fight.do("gm", "adjust", target="Tor", set={"bashing": 2}).up_next == ("Tor", None, 9)


def test_an_adjustment_has_the_consequences_of_the_rules(clinched):
    fight = clinched().do("gm", "adjust", target="Mei", set={"hex": [4, 4]})
    assert fight.fighter("Tor")["hex"] == [4, 4]
    fight.do("gm", "adjust", target="Mei", set={"bashing": 7})
    assert (fight.pairs, fight.fighter("Mei")["posture"]) == ({}, "prone")
    assert fight.refused_under("gm", "adjust", target="Mei", set={"hp_lost": 1}) == "turn.gm"


def test_setting_lethal_levels_on_a_full_track_displaces_bashing_ones(bout):
    fight = bout(Tor={"bashing": 7}).do("gm", "adjust", target="Tor", set={"lethal": 5})
    tor = fight.fighter("Tor")
    assert (tor["bashing"], tor["lethal"], tor["conditions"]) == (2, 5, ["incapacitated"])


def test_the_record_lists_the_changed_fields_in_the_order_they_were_given(bout):
    fight = bout().do("gm", "adjust", target="Tor", set={"wits": 3, "bashing": 1, "dodge": 2})
    assert fight.of_type("adjusted")[0].fields == ("wits", "bashing", "dodge")
