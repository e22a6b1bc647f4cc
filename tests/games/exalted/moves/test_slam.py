def slammed(winning, **house_rules):
    """Mei swings Tor at Pip, and has 4 successes beyond Pip's DV."""
    fight = winning(Pip={}, house_rules=house_rules).do("Mei", "slam")
    return fight.do("Pip", "defend", {"Mei.attack": 5, "Mei.damage": 2}, with_="dodge")


def test_a_slam_is_dexterity_and_martial_arts_for_strength_in_bashing(winning):
    fight = slammed(winning)
    assert (fight.targets["Mei.attack"], fight.reckoned("raw damage")) == (4 + 3, 3 + 4)
    assert fight.fighter("Pip")["bashing"] == 2


def test_the_house_rules_give_a_foes_accuracy_and_damage(winning):
    fight = slammed(winning, slam_accuracy=-2, slam_damage=4)
    assert (fight.targets["Mei.attack"], fight.reckoned("raw damage")) == (4 + 3 - 2, 3 + 4 + 4)


def test_the_foe_who_is_swung_is_unhurt(winning):
    assert slammed(winning).fighter("Tor")["bashing"] == 0


def test_it_gives_cover_and_costs_no_dv(winning):
    fight = slammed(winning)
    assert (fight.clinch.last_option, fight.fighter("Mei")["dv_penalty"]) == ("slam", 0)


def test_its_stunt_waits_for_the_defence(winning):
    fight = winning(Pip={}).do("Mei", "slam", stunt=1)
    assert fight.do("Pip", "defend", {"Mei.attack": 0}, with_="dodge").targets == {"Mei.attack": 8}


def test_a_slam_needs_a_target_outside_the_clinch(winning):
    assert winning(Pip={}).refused_under("Mei", "slam", target="Tor") == "slam"
    assert winning().refused_under("Mei", "slam") == "slam"


def test_a_slam_is_called_off_when_its_clinch_is_released(winning):
    fight = winning(Pip={}).do("Mei", "slam").do("gm", "release")
    assert fight.up_next == ("Pip", None, 0)
