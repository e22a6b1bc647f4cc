import pytest

NEW_OPTION = {"name": "Coil", "type": "simple", "clinch": True}
CAPPED = {"dice_cap": True}


def reflexive(**fields):
    return {"name": "Knack", "type": "reflexive", **fields}


def test_a_reflexive_charm_works_in_a_clinch_and_takes_no_time(clinched):
    assert clinched().do("Mei", "charm", **reflexive()).up_next == ("Tor", "struggle", 0)


def test_a_supplemental_charm_works_in_a_clinch_only_if_it_applies_to_control(clinched):
    grip = {"name": "Grip", "type": "supplemental", "dice": 1}
    assert clinched().refused_under("Mei", "charm", **grip) == "charm"
    assert clinched().do("Mei", "charm", applies="control", **grip).fighter("Mei")["bonuses"]


@pytest.mark.parametrize("type", ["supplemental", "extra_action"])
def test_a_charm_that_is_made_for_clinches_works_in_one(clinched, type):
    fight = clinched().do("Mei", "charm", name="Coil", type=type, clinch=True)
    assert fight.up_next == ("Tor", "struggle", 0)


@pytest.mark.parametrize("type", ["simple", "extra_action"])
def test_any_other_charm_works_only_outside_a_clinch(bout, clinched, type):
    bolt = {"name": "Bolt", "type": type, "applies": "control"}
    assert clinched().refused_under("Tor", "charm", **bolt) == "charm"
    assert bout().do("Tor", "charm", **bolt).up_next == ("Mei", None, 0)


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


def test_a_charm_for_the_dv_adds_its_successes_to_one_defence(bout):
    fight = bout().do("Mei", "attack").do("Tor", "charm", **reflexive(applies="dv", successes=2))
    assert fight.do("Tor", "defend", {"Mei.attack": 5}, with_="dodge").reckoned("Dodge DV") == 3 + 2
    assert fight.fighter("Tor")["bonuses"] == []


def test_the_dice_of_all_such_charms_are_one_roll_that_wounds_do_not_touch(bout):
    fight = bout(Tor={"lethal": 2}).do("Mei", "attack")
    for dice in (1, 2):
        fight.do("Tor", "charm", **reflexive(applies="dv", dice=dice))
    fight.do("Tor", "defend", {"Mei.attack": 0, "Tor.charm": [10, 7, 3]}, with_="parry")
    assert (fight.targets["Tor.charm"], fight.reckoned("Parry DV")) == (3, 4 + 3 - 1)


def test_a_charm_for_the_dv_is_not_spent_on_grappling_back(bout):
    fight = bout().do("Mei", "clinch").do("Tor", "charm", **reflexive(applies="dv", dice=3))
    fight.do("Tor", "defend", {"Mei.attack": 0, "Tor.attack": 0}, with_="grapple")
    assert (fight.targets["Tor.attack"], len(fight.fighter("Tor")["bonuses"])) == (6, 1)


def test_it_gives_no_dv_to_someone_who_has_none_unless_it_says_which(clinched):
    def attacked(**fields):
        fight = clinched({"tick": 6}, Pip={})
        fight.do("Tor", "charm", **reflexive(applies="dv", successes=5, **fields))
        return fight.do("Pip", "attack", {"Pip.attack": 1, "Pip.damage": 1}, target="Tor")

    assert attacked().fighter("Tor")["bashing"] == 1
    assert attacked(dv="dodge").state["owed"] == "defend"


def test_a_cost_is_paid_from_motes_and_willpower(bout):
    fight = bout(Mei={"motes": 5, "willpower": 3})
    mei = fight.do("Mei", "charm", **reflexive(cost={"motes": 5, "willpower": 1})).fighter("Mei")
    assert (mei["motes"], mei["willpower"]) == (0, 2)


def test_a_pool_that_cannot_pay_refuses_the_charm_even_at_zero(bout):
    fight = bout(Mei={"motes": 4, "willpower": 0})
    assert fight.refused_under("Mei", "charm", **reflexive(cost={"motes": 5})) == "charm"
    assert fight.refused_under("Mei", "charm", **reflexive(cost={"willpower": 1})) == "charm"


def test_a_pool_that_the_fighter_lacks_is_not_charged(bout):
    fight = bout(Mei={"motes": 4}).do(
        "Mei", "charm", **reflexive(cost={"motes": 1, "willpower": 9})
    )
    assert (fight.fighter("Mei")["motes"], fight.fighter("Mei")["willpower"]) == (3, None)


def test_a_cost_that_the_game_master_waives_only_empties_the_pool(bout):
    fight = bout(Mei={"motes": 4}).do(
        "Mei", "charm", allow="a gift", **reflexive(cost={"motes": 9})
    )
    assert fight.fighter("Mei")["motes"] == 0


def test_the_command_line_takes_a_cost_as_pairs(grapple, tmp_path):
    (tmp_path / "f.yaml").write_text("rules: exalted\nfighters: {Mei: {motes: 5, willpower: 3}}")
    grapple("new", "f.yaml", "--id", "it")
    charm = ["--name", "Knack", "--type", "reflexive", "--cost", "motes=2", "willpower=1"]
    mei = grapple("move", "it", "Mei", "charm", *charm, "--json").json["state"]["fighters"]["Mei"]
    assert (mei["motes"], mei["willpower"]) == (3, 2)


def test_the_dice_cap_is_the_clinch_pool_with_a_success_as_two_dice_and_dv_charms_counted(bout):
    fight = bout(house_rules=CAPPED).do("Mei", "charm", **reflexive(applies="dv", successes=2))
    assert fight.refused_under("Mei", "charm", **reflexive(dice=4)) == "charm"
    assert len(fight.do("Mei", "charm", **reflexive(dice=3)).fighter("Mei")["bonuses"]) == 2


def test_the_dice_cap_ignores_wounds_and_a_clinch_weapon(bout):
    fight = bout(house_rules=CAPPED, Mei={"lethal": 4, "clinch_weapon": {"accuracy": 3}})
    assert fight.refused_under("Mei", "charm", **reflexive(dice=8)) == "charm"
    assert fight.do("Mei", "charm", **reflexive(dice=7)).fighter("Mei")["bonuses"]


def test_there_is_no_dice_cap_by_default(bout):
    assert bout().do("Mei", "charm", **reflexive(dice=20)).fighter("Mei")["bonuses"]
