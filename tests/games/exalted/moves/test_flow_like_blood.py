FLOWING = {"active_charms": ["flow_like_blood"]}


def test_flow_like_blood_must_be_known_and_not_yet_active(bout):
    assert bout().refused_under("Mei", "flow_like_blood") == "flow_like_blood"
    fight = bout(Mei={"charms": ["flow_like_blood"]}, Tor={"tick": 9}).do("Mei", "flow_like_blood")
    assert fight.fighter("Mei")["active_charms"] == ["flow_like_blood"]
    assert fight.refused_under("Mei", "flow_like_blood") == "flow_like_blood"


def test_flow_like_blood_keeps_the_dodge_dv_in_a_clinch_but_not_in_bonds(clinched):
    fight = clinched({"tick": 6}, Tor=FLOWING, Pip={}).do("Pip", "attack", target="Tor")
    assert fight.refused_under("Tor", "defend", with_="parry") == "defend"
    assert fight.do("Tor", "defend", {"Pip.attack": 3}, with_="dodge").reckoned("Dodge DV") == 3
    assert clinched({"state": "bound"}, Tor=FLOWING).refused_under("Mei", "attack") == "dice"


def test_naming_flow_like_blood_in_a_charm_points_to_its_own_move(bout):
    fight = bout().do("Mei", "charm", name="Flow Like Blood", type="simple")
    assert "`do: flow_like_blood`" in fight.notes


def test_outside_a_clinch_it_takes_six_ticks(bout):
    fight = bout(Mei={"charms": ["flow_like_blood"]}).do("Mei", "flow_like_blood")
    assert fight.fighter("Mei")["tick"] == 6
