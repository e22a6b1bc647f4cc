import pytest


@pytest.fixture
def dvs(bout):
    """Tor's Dodge DV and Parry DV, with these changes to Tor."""

    def against_a_clinch(defence, tor):
        fight = bout(Tor=tor).do("Mei", "clinch")
        fight.do("Tor", "defend", {"Mei.attack": 0}, with_=defence)
        return fight.reckoned(f"{defence.title()} DV")

    return lambda **tor: {each: against_a_clinch(each, tor) for each in ("dodge", "parry")}


def test_dodge_is_half_of_dexterity_dodge_and_essence(dvs):
    assert dvs(dexterity=3, dodge=4, essence=5)["dodge"] == 6


def test_an_essence_of_one_is_left_out(dvs):
    assert dvs(dexterity=3, dodge=1, essence=1)["dodge"] == 2


def test_parry_is_half_of_dexterity_martial_arts_and_two(dvs):
    assert dvs(dexterity=3, martial_arts=5)["parry"] == 5


def test_an_exalt_rounds_up_and_a_mortal_down(dvs):
    assert dvs() == {"dodge": 3, "parry": 4}
    assert dvs(kind="mortal", essence=2) == {"dodge": 2, "parry": 3}


def test_the_wound_penalty_comes_off_after_halving(dvs):
    assert dvs(lethal=4) == {"dodge": 3 - 2, "parry": 4 - 2}


def test_being_prone_costs_one(dvs):
    assert dvs(posture="prone") == {"dodge": 3 - 1, "parry": 4 - 1}


def test_a_dv_is_never_below_zero(dvs):
    assert dvs(bashing=6, posture="prone") == {"dodge": 0, "parry": 0}


def test_a_stated_dv_replaces_its_formula_and_still_takes_the_penalties(dvs):
    assert dvs(dodge_dv=9, posture="prone") == {"dodge": 9 - 1, "parry": 4 - 1}


def test_a_stated_dv_may_be_zero(dvs):
    assert dvs(parry_dv=0) == {"dodge": 3, "parry": 0}


def test_one_success_hits_someone_who_does_not_defend(bout):
    fight = bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 1}, with_="none")
    assert fight.pairs == {"Mei>Tor": "grappled"}


def test_ones_own_attack_costs_one_dv_until_ones_next_action(bout):
    def meis_dv():
        fight.do("Tor", "attack").do("Mei", "defend", {"Tor.attack": 0}, with_="dodge")
        return fight.reckoned("Dodge DV")

    fight = bout().do("Mei", "attack").do("Tor", "defend", {"Mei.attack": 0}, with_="none")
    assert meis_dv() == 4
    fight.do("Mei", "pass")
    assert meis_dv() == 5


@pytest.mark.parametrize("defence", ["grapple", "cover", "slam", "block"])
def test_a_free_fighter_meets_an_attack_only_with_a_dodge_or_parry(bout, defence):
    assert bout().do("Mei", "attack").refused_under("Tor", "defend", with_=defence) == "defend"


@pytest.fixture
def stunted(bout):
    """Tor, of Dodge DV 3, meets four successes with a two-die stunt."""

    def defend(rolls=(), defence="dodge", **fields):
        fight = bout(**fields).do("Mei", "clinch")
        return fight.do("Tor", "defend", {"Mei.attack": 4, **dict(rolls)}, with_=defence, stunt=2)

    return defend


def test_a_stunt_adds_its_rating_to_the_dv(stunted):
    assert (stunted().reckoned("Dodge DV"), stunted().pairs) == (3 + 2, {})


def test_a_stunt_counts_before_the_floor_of_zero(stunted):
    assert stunted(Tor={"bashing": 6}).reckoned("Dodge DV") == 3 + 2 - 4


def test_with_stunt_dv_rolled_each_success_of_its_dice_adds_one(stunted):
    fight = stunted({"Tor.stunt": [10, 8]}, house_rules={"stunt_dv": "rolled"}, Tor={"lethal": 2})
    assert (fight.targets["Tor.stunt"], fight.reckoned("Dodge DV")) == (2, 3 + 3 - 1)


def test_with_stunt_dv_none_it_adds_nothing(stunted):
    assert stunted(house_rules={"stunt_dv": "none"}).pairs == {"Mei>Tor": "grappled"}


def test_a_stunt_adds_nothing_for_someone_who_does_not_defend(stunted):
    assert stunted(defence="none").pairs == {"Mei>Tor": "grappled"}
