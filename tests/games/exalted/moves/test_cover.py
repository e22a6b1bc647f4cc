import pytest


@pytest.fixture
def knifed(clinched):
    """Pip attacks Mei, who has taken an option with Tor as cover."""

    def start(option="cover", careless=False, **fields):
        fight = clinched({"last_option": option, "tick": 6}, Pip={}, **fields)
        return fight.do("Pip", "attack", target="Mei", with_="knife", careless=careless)

    return start


def defended(fight, successes, **fields):
    rolls = {"Pip.attack": successes, "Pip.damage": 1}
    return fight.do("Mei", "defend", rolls, with_="cover", **fields)


def victims(knifed, *option, stunt=0, **fields):
    """Who is hurt by 0 successes, by 1, and so on up to 7."""
    fights = (defended(knifed(*option, **fields), each, stunt=stunt) for each in range(8))
    return " ".join(next((it.fighter for it in f.of_type("injured")), "-") for f in fights)


def test_a_careful_attack_hits_the_cover_below_half_of_a_dv_with_defense_two(knifed):
    assert victims(knifed) == "- Tor Tor - - - Mei Mei"


def test_a_careless_attack_hits_the_cover_below_all_of_a_dv_with_no_defense(knifed):
    assert victims(knifed, careless=True) == "- Tor Tor Tor - Mei Mei Mei"


def test_a_foe_who_is_being_swung_gives_two_less_defense(knifed):
    assert victims(knifed, "slam") == "- Tor - - - Mei Mei Mei"
    assert victims(knifed, "slam", careless=True) == "- Tor Tor - Mei Mei Mei Mei"


def test_the_cover_is_hit_at_dv_zero_and_the_holder_at_their_own(knifed):
    assert defended(knifed(), 2).reckoned("raw damage") == 3 + 2
    assert defended(knifed(), 7).reckoned("raw damage") == 3 + 7 - 5


def test_a_stunt_guards_only_the_holder(knifed):
    assert victims(knifed, stunt=1) == "- Tor Tor - - - - Mei"


def test_a_charm_guards_only_the_holder(knifed):
    guard = {"bonuses": [{"name": "Guard", "successes": 2, "applies": "dv"}]}
    assert victims(knifed, Mei=guard) == "- Tor Tor - - - - -"


def test_a_stated_parry_dv_does_not_count_behind_cover(knifed):
    assert defended(knifed(Mei={"parry_dv": 9}), 0).reckoned("Parry DV behind cover") == 5


def test_cover_allows_only_cover_or_none(knifed):
    for defence in ("dodge", "parry", "grapple"):
        assert knifed().refused_under("Mei", "defend", with_=defence) == "defend"
    fight = knifed().do("Mei", "defend", {"Pip.attack": 1, "Pip.damage": 1}, with_="none")
    assert fight.fighter("Mei")["lethal"] == 1


def test_cover_is_the_holders_and_ends_at_the_next_control_roll(winning):
    fight = winning(Pip={"tick": 5}).do("Mei", "cover")
    assert fight.do("Pip", "attack", {"Pip.attack": 0}, target="Tor").state["owed"] == "struggle"
    fight.control(1, 1)
    assert fight.refused_under("Pip", "attack", target="Mei") == "dice"


def test_the_ruling_says_what_it_takes_to_hit_the_cover(knifed):
    assert "fewer than half of DV 5" in defended(knifed(), 3).notes
    assert "fewer than DV 4" in defended(knifed(careless=True), 1).notes


def test_flow_like_blood_is_never_hit_as_cover(knifed):
    fight = knifed(Tor={"active_charms": ["flow_like_blood"]})
    assert fight.do("Mei", "defend", {"Pip.attack": 1}, with_="cover").of_type("injured") == []
