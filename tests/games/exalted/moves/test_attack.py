def test_a_punch_is_dexterity_and_martial_arts_plus_one_for_strength_bashing(bout):
    fight = bout().do("Mei", "attack")
    fight.do("Tor", "defend", {"Mei.attack": 8, "Mei.damage": 2}, with_="dodge")
    assert fight.targets == {"Mei.attack": 8, "Mei.damage": 3 + 5 - 3}
    assert fight.fighter("Tor")["bashing"] == 2


def test_a_weapon_rolls_its_pool_for_its_damage_plus_the_successes_beyond_the_dv(bout):
    fight = bout(Pip={}, order=["Pip", "Mei", "Tor"]).do(
        "Pip", "attack", target="Tor", with_="knife"
    )
    fight.do("Tor", "defend", {"Pip.attack": 5, "Pip.damage": 2}, with_="dodge")
    assert (fight.targets["Pip.attack"], fight.reckoned("raw damage")) == (6, 3 + 5 - 3)
    assert fight.fighter("Tor")["lethal"] == 2


def test_a_punch_takes_five_ticks_and_a_weapon_its_own_speed(bout):
    armed = {"weapons": {"axe": {"pool": 5, "damage": 6, "type": "lethal", "speed": 4}}}
    assert bout(Mei=armed).do("Mei", "attack").fighter("Mei")["tick"] == 5
    assert bout(Mei=armed).do("Mei", "attack", with_="axe").fighter("Mei")["tick"] == 4


def test_an_unknown_weapon_is_refused_with_the_nearest(bout):
    refusal = bout().refusal("Mei", "attack", with_="punhc")
    assert (refusal.rule, "punch?" in refusal.message) == ("attack", True)
