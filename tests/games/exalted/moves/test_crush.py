import pytest


@pytest.fixture
def crushed(clinched):
    """Mei, of Strength 3, wins by 9 and crushes Tor, of Stamina 3."""
    return lambda **fields: clinched(**fields).control(10, 1).do("Mei", "crush", {"Mei.damage": 2})


def armour_that_counts(crushed, armour, piercing):
    fight = crushed(Tor={"armor": {"bashing": armour}}, house_rules={"piercing": piercing})
    return 3 + 9 - 3 - fight.targets["Mei.damage"]


def test_a_crush_is_strength_plus_net_successes_in_bashing(crushed):
    assert (crushed().reckoned("raw damage"), crushed().fighter("Tor")["bashing"]) == (3 + 9, 2)


def test_it_halves_armour_rounding_down(crushed):
    assert armour_that_counts(crushed, 5, "halves") == 2
    assert armour_that_counts(crushed, 1, "halves") == 0


def test_by_the_errata_it_ignores_four_points_of_armour(crushed):
    assert armour_that_counts(crushed, 9, "ignores_four") == 5


def test_by_the_errata_it_never_ignores_the_last_two(crushed):
    assert armour_that_counts(crushed, 5, "ignores_four") == 2
    assert armour_that_counts(crushed, 1, "ignores_four") == 1


def test_a_clinch_weapon_adds_its_damage_and_gives_its_type_and_still_pierces(crushed):
    claws = {"clinch_weapon": {"damage": 2, "type": "lethal"}}
    fight = crushed(Mei=claws, Tor={"armor": {"lethal": 4}})
    assert (fight.targets["Mei.damage"], fight.fighter("Tor")["lethal"]) == (3 + 9 + 2 - 1 - 2, 2)


def test_the_foes_clinch_weapon_adds_nothing(crushed):
    assert crushed(Tor={"clinch_weapon": {"damage": 5}}).reckoned("raw damage") == 3 + 9
