import pytest


def test_the_held_fighter_who_wins_takes_control_in_a_new_grapple(clinched):
    fight = clinched({"state": "pinned"}).control(1, 4)
    changes = [(each.before, each.after) for each in fight.of_type("grapple_changed")]
    assert changes == [("pinned", "free"), ("free", "grappled")]
    assert (fight.pairs, fight.up_next) == ({"Tor>Mei": "grappled"}, ("Tor", "option", 0))
    assert (fight.clinch.net_successes, fight.clinch.holds) == (2, 0)


def test_a_tie_keeps_control_and_the_run_but_spends_the_holds_penalty(clinched):
    fight = clinched({"holds": 1}).control(2, 3)
    assert fight.up_next == ("Tor", "struggle", 6)
    assert fight.control(2, 2).up_next == ("Tor", "struggle", 12)
    assert fight.control(1, 0).do("Mei", "hold").pairs == {"Mei>Tor": "pinned"}


def test_holder_wins_gives_a_tie_to_the_holder_with_no_net_successes(clinched):
    fight = clinched(house_rules={"control_tie": "holder_wins"}).control(2, 2)
    assert (fight.up_next, fight.clinch.net_successes) == (("Mei", "option", 0), 0)


@pytest.fixture
def rerolled(clinched):
    """The first rolls tie, once Tor has paid for the Hold. Mei then rolls 2."""

    def struggle(tor_rolls):
        tor = {"bonuses": [{"name": "Might", "dice": 2}]}
        fight = clinched({"holds": 1}, Tor=tor, house_rules={"control_tie": "reroll"})
        rolls = {"Mei.control": 1, "Tor.control": 2, "Mei.control2": 2, "Tor.control2": tor_rolls}
        return fight.do("Tor", "struggle", rolls)

    return struggle


def test_reroll_repeats_the_same_rolls_with_their_bonuses(rerolled):
    fight = rerolled(4)
    assert (fight.targets["Tor.control2"], fight.up_next) == (6 + 2, ("Tor", "option", 0))


def test_a_second_tie_stands(rerolled):
    assert rerolled(3).up_next == ("Tor", "struggle", 6)


@pytest.mark.parametrize("option", ["cover", "slam", "jump"])
def test_intending_to_break_costs_the_holder_one_and_binds_the_winner(clinched, option):
    fight = clinched({"last_option": option}).control(2, 2, intend="break")
    assert fight.refused_under("Tor", "crush") == "struggle"
    assert (
        fight.refused_under("Tor", "charm", name="Lock", type="simple", clinch=True) == "struggle"
    )
    assert fight.do("Tor", "break").pairs == {}


def test_a_holder_who_beats_an_intended_break_takes_any_option(clinched):
    fight = clinched({"last_option": "cover"}).control(4, 2, intend="break")
    assert fight.clinch.net_successes == 1
    assert fight.do("Mei", "hold").clinch.holds == 1


def test_the_chance_to_intend_a_break_lasts_one_roll(clinched):
    fight = clinched({"last_option": "cover"}).control(1, 1)
    assert fight.refused_under("Tor", "struggle", intend="break") == "struggle"


@pytest.mark.parametrize(
    ("move", "fields"), [("bound", {}), ("move", {"to": [9, 0]}), ("flow_like_blood", {})]
)
def test_the_duty_to_break_is_cited_before_an_options_own_rule(clinched, move, fields):
    fight = clinched({"last_option": "cover"}).control(1, 1, intend="break")
    assert fight.refused_under("Tor", move, **fields) == "struggle"


def test_the_incapacitated_owe_a_struggle_but_count_nothing(clinched):
    fight = clinched(Tor={"bashing": 7, "bonuses": [{"name": "Might", "successes": 5}]})
    assert fight.up_next == ("Tor", "struggle", 0)
    fight.do("Tor", "struggle", {"Mei.control": 2}, stunt=3)
    assert (fight.targets, fight.clinch.net_successes) == ({"Mei.control": 7}, 2)


def test_an_overruled_control_roll_is_won_by_one(clinched):
    fight = clinched().control(5, 0, verdicts={"Tor.control": "success"})
    assert (fight.pairs, fight.clinch.net_successes) == ({"Tor>Mei": "grappled"}, 1)
