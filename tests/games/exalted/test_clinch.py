import pytest


@pytest.mark.parametrize(("defence", "dv"), [("dodge", 3), ("parry", 4), ("none", 0)])
def test_a_clinch_needs_more_successes_than_the_dv(bout, defence, dv):
    def attempt(successes):
        fight = bout().do("Mei", "clinch")
        assert fight.up_next == ("Tor", "defend", 0)
        return fight.do("Tor", "defend", {"Mei.attack": successes}, with_=defence)

    assert attempt(dv).pairs == {}
    hit = attempt(dv + 1)
    assert (hit.targets, hit.pairs) == ({"Mei.attack": 7}, {"Mei>Tor": "grappled"})
    assert hit.fighter("Tor")["conditions"] == ["inactive"]
    assert hit.up_next == ("Tor", "struggle", 6)


def test_option_on_hit_grants_an_option_with_the_successes_beyond_the_dv(bout):
    fight = bout(house_rules={"option_on_hit": True}).do("Mei", "clinch")
    fight.do("Tor", "defend", {"Mei.attack": 8}, with_="dodge")
    assert fight.up_next == ("Mei", "option", 0)
    assert fight.do("Mei", "crush", {"Mei.damage": 0}).targets == {"Mei.damage": 3 + 5 - 3}


@pytest.mark.parametrize(("mei", "tor", "holder"), [(4, 1, "Mei"), (1, 4, "Tor")])
def test_a_counter_grapple_gives_the_winner_an_option_in_the_targets_hex(bout, mei, tor, holder):
    fight = bout(Tor={"hex": [1, 0]}).do("Mei", "clinch", stunt=1)
    fight.do("Tor", "defend", {"Mei.attack": mei, "Tor.attack": tor}, with_="grapple", stunt=3)
    assert fight.targets == {"Mei.attack": 8, "Tor.attack": 9}
    assert (fight.up_next, fight.clinch.net_successes) == ((holder, "option", 0), 3)
    assert fight.fighter("Mei")["hex"] == [1, 0]


@pytest.mark.parametrize("tie", ["no_option", "holder_wins", "reroll"])
def test_a_tied_counter_grapple_forms_no_clinch(bout, tie):
    fight = bout(house_rules={"control_tie": tie}).do("Mei", "clinch")
    fight.do("Tor", "defend", {"Mei.attack": 2, "Tor.attack": 2}, with_="grapple")
    assert (fight.pairs, fight.up_next) == ({}, ("Tor", None, 0))


def test_a_clinch_reaches_one_yard_unless_positions_are_off_or_it_is_allowed(bout):
    far = {"hex": [1, 1]}
    assert bout(Tor=far).refused_under("Mei", "clinch", target="Tor") == "clinch"
    assert bout(Tor=far, positions=False).do("Mei", "clinch").state["owed"] == "defend"
    lunge = bout(Tor=far).do("Mei", "clinch", target="Tor", allow="a lunge")
    assert [event.rule for event in lunge.of_type("waived")] == ["clinch"]


@pytest.mark.parametrize("state", ["grappled", "bound"])
def test_nobody_can_clinch_a_fighter_who_is_in_a_clinch_or_bound(clinched, state):
    fight = clinched({"state": state}, Pip={}, order=["Pip", "Mei", "Tor"])
    assert fight.refused_under("Pip", "clinch", target="Tor", allow="please") == "clinch"


def test_a_target_can_be_left_out_only_when_one_fighter_fits(bout):
    assert "Tor, Pip" in bout(Pip={}).refusal("Mei", "clinch").message
    assert bout(Pip={"hex": [5, 0]}).do("Mei", "clinch").state["turn"] == "Tor"


@pytest.mark.parametrize("move", ["clinch", "attack"])
@pytest.mark.parametrize("target", ["Mei", "Tor"])
def test_nobody_targets_themselves_or_the_dead(bout, move, target):
    assert bout(Tor={"lethal": 8}).refused_under("Mei", move, target=target) == "fighter"


def test_an_attack_on_someone_with_no_dv_carries_its_own_dice(bout):
    fight = bout(Tor={"bashing": 7})
    assert [need.name for need in fight.refusal("Mei", "clinch").needs] == ["Mei.attack"]
    assert fight.do("Mei", "clinch", {"Mei.attack": 1}).pairs == {"Mei>Tor": "grappled"}
    assert fight.fighter("Tor")["conditions"] == ["inactive", "incapacitated"]


@pytest.mark.parametrize(
    ("tor", "dodge", "parry"),
    [
        ({}, 3, 4),
        ({"kind": "mortal"}, 1, 3),
        ({"kind": "mortal", "essence": 3}, 3, 3),
        ({"essence": 1, "dodge": 1}, 2, 4),
        ({"lethal": 4}, 1, 2),
        ({"posture": "prone"}, 2, 3),
        ({"bashing": 6, "posture": "prone"}, 0, 0),
    ],
)
def test_dvs_are_halved_then_penalised_and_never_negative(bout, tor, dodge, parry):
    for defence, dv in (("dodge", dodge), ("parry", parry)):
        fight = bout(Tor=tor).do("Mei", "clinch")
        fight.do("Tor", "defend", {"Mei.attack": 0}, with_=defence)
        assert fight.reckoned(f"{defence.title()} DV") == dv


def test_ones_own_attack_costs_one_dv_until_ones_next_action(bout):
    def meis_dv():
        fight.do("Tor", "attack").do("Mei", "defend", {"Tor.attack": 0}, with_="dodge")
        return fight.reckoned("Dodge DV")

    fight = bout().do("Mei", "attack").do("Tor", "defend", {"Mei.attack": 0}, with_="none")
    assert meis_dv() == 4
    fight.do("Mei", "pass")
    assert meis_dv() == 5


def test_the_penalty_for_clinching_lasts_until_the_clinch_comes_up(bout):
    fight = bout(Pip={"tick": 5}).do("Mei", "clinch", target="Tor")
    fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none")
    assert fight.fighter("Mei")["dv_penalty"] == 1
    assert fight.do("Pip", "pass").fighter("Mei")["dv_penalty"] == 0


@pytest.mark.parametrize("defence", ["grapple", "cover", "slam", "block"])
def test_a_free_fighter_meets_an_attack_only_with_a_dodge_or_parry(bout, defence):
    assert bout().do("Mei", "attack").refused_under("Tor", "defend", with_=defence) == "defend"
