import pytest

from grapple_fsm.review.ruling import narrated


def test_a_clinch_waits_for_the_targets_defence(bout):
    assert bout().do("Mei", "clinch").up_next == ("Tor", "defend", 0)


def test_it_rolls_the_higher_of_strength_and_dexterity_plus_martial_arts(bout):
    nimble = bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 0}, with_="dodge")
    assert nimble.targets == {"Mei.attack": 4 + 3}
    strong = nimble.do("Tor", "clinch").do("Mei", "defend", {"Tor.attack": 0}, with_="dodge")
    assert strong.targets == {"Tor.attack": 4 + 2}


def test_more_successes_than_the_dv_leave_the_target_inactive_with_no_option_yet(bout):
    fight = bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 4}, with_="dodge")
    assert fight.pairs == {"Mei>Tor": "grappled"}
    assert fight.fighter("Tor")["conditions"] == ["inactive"]
    assert fight.up_next == ("Tor", "struggle", 6)


def test_as_many_successes_as_the_dv_miss(bout):
    assert (
        bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 3}, with_="dodge").pairs == {}
    )


def test_a_miss_says_that_matching_the_dv_is_not_enough(bout):
    fight = bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 3}, with_="dodge")
    assert "needs more successes than DV 3" in fight.notes
    [roll], _ = narrated(fight.of_type("rolled"))
    assert roll.reading == "missed on a tie"


def test_option_on_hit_grants_an_option_with_the_successes_beyond_the_dv(bout):
    fight = bout(house_rules={"option_on_hit": True}).do("Mei", "clinch")
    fight.do("Tor", "defend", {"Mei.attack": 8}, with_="dodge")
    assert fight.up_next == ("Mei", "option", 0)
    assert fight.do("Mei", "crush", {"Mei.damage": 0}).targets == {"Mei.damage": 3 + 5 - 3}


def test_grappling_back_gives_whoever_rolls_more_an_option_in_the_targets_hex(bout):
    fight = bout(Tor={"hex": [1, 0]}).do("Mei", "clinch")
    fight.do("Tor", "defend", {"Mei.attack": 1, "Tor.attack": 4}, with_="grapple")
    assert (fight.pairs, fight.up_next) == ({"Tor>Mei": "grappled"}, ("Tor", "option", 0))
    assert (fight.clinch.net_successes, fight.fighter("Mei")["hex"]) == (3, [1, 0])


def test_an_attacker_who_beats_a_counter_grapple_earns_an_option_too(bout):
    fight = bout().do("Mei", "clinch")
    fight.do("Tor", "defend", {"Mei.attack": 4, "Tor.attack": 1}, with_="grapple")
    assert (fight.up_next, fight.clinch.net_successes) == (("Mei", "option", 0), 3)


def test_each_side_of_a_counter_grapple_has_its_own_stunt(bout):
    fight = bout().do("Mei", "clinch", stunt=1)
    fight.do("Tor", "defend", {"Mei.attack": 0, "Tor.attack": 0}, with_="grapple", stunt=3)
    assert fight.targets == {"Mei.attack": 7 + 1, "Tor.attack": 6 + 3}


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


def test_the_penalty_for_clinching_lasts_until_the_clinch_comes_up(bout):
    fight = bout(Pip={"tick": 5}).do("Mei", "clinch", target="Tor")
    fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none")
    assert fight.fighter("Mei")["dv_penalty"] == 1
    assert fight.do("Pip", "pass").fighter("Mei")["dv_penalty"] == 0


def test_a_clinch_weapon_adds_its_accuracy_to_the_attack_and_to_control(bout):
    fight = bout(Mei={"clinch_weapon": {"accuracy": -2}}).do("Mei", "clinch")
    assert fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").targets == {"Mei.attack": 5}
    assert fight.control(0, 0).targets == {"Mei.control": 5, "Tor.control": 6}


def test_a_clinch_weapons_speed_counts_on_a_miss(bout):
    fight = bout(Mei={"clinch_weapon": {"speed": 4}}).do("Mei", "clinch")
    assert fight.do("Tor", "defend", {"Mei.attack": 0}, with_="none").fighter("Mei")["tick"] == 4


def test_the_original_attackers_speed_is_the_clinchs_clock_whoever_holds(bout):
    fight = bout(Mei={"clinch_weapon": {"speed": 4}}, Tor={"clinch_weapon": {"speed": 9}})
    fight.do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 1}, with_="none")
    assert fight.up_next == ("Tor", "struggle", 4)
    assert fight.control(0, 1).do("Tor", "hold").up_next == ("Mei", "struggle", 8)
