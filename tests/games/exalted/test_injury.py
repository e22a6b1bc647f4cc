import pytest


@pytest.fixture
def hit(bout):
    """Mei, of Essence 3, hits Tor with one success and a weapon of this raw damage in all."""

    def strike(raw, kind, **fields):
        blade = {"pool": 4, "damage": raw - 1, "type": kind}
        fight = bout(Mei={"weapons": {"blade": blade}}, **fields).do("Mei", "attack", with_="blade")
        return fight.do("Tor", "defend", {"Mei.attack": 1, "Mei.damage": 1}, with_="none")

    return strike


def soak(hit, type, **tor):
    armoured = {"armor": {"bashing": 4, "lethal": 2}}
    return 12 - hit(12, type, Tor=armoured | tor).targets["Mei.damage"]


def test_bashing_soak_is_armour_and_stamina(hit):
    assert soak(hit, "bashing") == 4 + 3


def test_an_exalts_lethal_soak_is_armour_and_half_stamina_rounded_down(hit):
    assert soak(hit, "lethal") == 2 + 1


def test_a_mortals_lethal_soak_is_armour_alone(hit):
    assert soak(hit, "lethal", kind="mortal") == 2


def test_damage_is_at_least_the_attackers_essence(hit):
    assert hit(4, "bashing").targets["Mei.damage"] == 3


def test_damage_is_never_more_than_the_raw(hit):
    assert hit(2, "bashing").targets["Mei.damage"] == 2


def test_by_the_errata_damage_is_at_least_one_die(hit):
    assert hit(3, "bashing", house_rules={"minimum_damage": "one"}).targets["Mei.damage"] == 1


def test_raw_damage_must_exceed_hardness(hit):
    hard = {"armor": {"hardness": 6}}
    assert hit(6, "lethal", Tor=hard).fighter("Tor")["lethal"] == 0
    assert hit(7, "lethal", Tor=hard).fighter("Tor")["lethal"] == 1
