import pytest

FLOWING = {"active_charms": ["flow_like_blood"]}
NEW_OPTION = {"name": "Coil", "type": "simple", "clinch": True}


@pytest.mark.parametrize(
    "charm",
    [
        {"type": "reflexive"},
        {"type": "supplemental", "applies": "control"},
        {"type": "supplemental", "clinch": True},
        {"type": "extra_action", "clinch": True},
    ],
)
def test_these_charms_work_in_a_clinch_and_take_no_time(clinched, charm):
    fight = clinched().do("Mei", "charm", name="Coil", **charm)
    assert fight.up_next == ("Tor", "struggle", 0)


@pytest.mark.parametrize(
    "charm",
    [{"type": "supplemental"}, {"type": "simple", "applies": "control"}, {"type": "extra_action"}],
)
def test_other_charms_work_only_outside_a_clinch(bout, clinched, charm):
    assert clinched().refused_under("Tor", "charm", name="Bolt", **charm) == "charm"
    assert bout().do("Tor", "charm", name="Bolt", **charm).up_next == ("Mei", None, 0)


def test_a_simple_clinch_charm_is_an_option_for_whoever_owes_one(bout, clinched, winning):
    for fight, by in ((bout(), "Mei"), (clinched(), "Mei"), (winning(), "Tor")):
        assert fight.refused_under(by, "charm", **NEW_OPTION) == "charm"
    assert winning().do("Mei", "charm", **NEW_OPTION).up_next == ("Tor", "struggle", 6)


def test_the_incapacitated_use_no_charms(bout):
    fight = bout(Tor={"bashing": 7})
    assert fight.refused_under("Tor", "charm", name="Mend", type="reflexive") == "charm"


def test_bonuses_add_up_and_each_waits_for_the_roll_that_it_applies_to(bout):
    fight = bout().do("Mei", "charm", name="Might", type="reflexive", dice=2)
    fight.do("Mei", "charm", name="Grip", type="supplemental", dice=4, applies="control")
    fight.do("Mei", "clinch").do("Mei", "charm", name="Sure", type="reflexive", dice=1, successes=2)
    fight.do("Tor", "defend", {"Mei.attack": 2}, with_="dodge")
    assert (fight.targets, fight.pairs) == ({"Mei.attack": 10}, {"Mei>Tor": "grappled"})
    assert fight.control(0, 0).targets["Mei.control"] == 11
    assert fight.control(0, 0).targets["Mei.control"] == 7


def test_a_dv_charm_allows_that_dv_until_the_next_control_roll(clinched):
    fight = clinched({"tick": 1}, Pip={}).do(
        "Tor", "charm", name="Sway", type="reflexive", dv="parry"
    )
    fight.do("Pip", "attack", target="Tor", with_="knife")
    assert fight.refused_under("Tor", "defend", with_="dodge") == "defend"
    assert fight.do("Tor", "defend", {"Pip.attack": 4}, with_="parry").of_type("injured") == []
    assert fight.control(1, 1).refused_under("Pip", "attack", target="Tor") == "dice"


def test_a_dv_charm_used_outside_a_clinch_is_not_kept_for_the_next(bout):
    fight = bout().do("Tor", "charm", name="Sway", type="reflexive", dv="dodge").do("Mei", "clinch")
    assert fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").clinch.charm_dvs == ()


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
