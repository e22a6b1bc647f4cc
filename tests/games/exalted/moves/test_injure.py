import pytest


@pytest.fixture
def injured(bout):
    """Tor, whose track has 7 levels, takes these on top of the wounds in the keywords."""

    def injure(levels, type, **wounds):
        fight = bout(Tor=wounds).do("gm", "injure", target="Tor", levels=levels, type=type)
        return fight.fighter("Tor")

    return injure


def track(fighter):
    return "B" * fighter["bashing"] + "L" * fighter["lethal"]


def test_levels_go_past_all_soak_and_are_marked_by_their_type(injured):
    tor = injured(1, "bashing", bashing=3, lethal=2, armor={"bashing": 20})
    assert (track(tor), tor["health_left"], tor["conditions"]) == ("BBBBLL", 1, [])


def test_a_full_track_incapacitates_and_leaves_the_fighter_prone(injured):
    tor = injured(2, "lethal", bashing=3, lethal=2)
    assert (track(tor), tor["conditions"], tor["posture"]) == (
        "BBBLLLL",
        ["incapacitated"],
        "prone",
    )


def test_past_a_full_track_each_level_of_either_type_turns_a_bashing_one_lethal(injured):
    assert track(injured(4, "bashing", bashing=3, lethal=2)) == "BBBLLLL"
    assert track(injured(4, "lethal", bashing=3, lethal=2)) == "BLLLLLL"


def test_a_track_full_of_lethal_levels_does_not_yet_kill(injured):
    assert injured(1, "bashing", bashing=1, lethal=6)["conditions"] == ["incapacitated"]


def test_with_no_bashing_level_left_one_more_kills(injured):
    tor = injured(1, "bashing", lethal=7)
    assert (tor["lethal"], tor["conditions"], tor["health_left"]) == (8, ["dead"], 0)


def test_enough_bashing_kills_at_once(injured):
    assert injured(15, "bashing")["conditions"] == ["dead"]


def test_a_lone_holders_incapacity_ends_a_clinch_but_not_bonds(clinched):
    fight = clinched({"tick": 6}, Pip={}).do("gm", "injure", target="Mei", levels=7)
    assert (fight.pairs, fight.fighter("Tor")["tick"]) == ({}, 6)
    fight = clinched({"state": "bound"}).do("gm", "injure", target="Mei", levels=20)
    assert (fight.pairs, fight.state["turn"]) == ({"Mei>Tor": "bound"}, None)


def test_a_clinch_whose_holder_drops_with_its_struggle_owed_had_already_come_up(clinched):
    assert clinched(tick=4).do("gm", "injure", target="Mei", levels=7).up_next == ("Tor", None, 10)


@pytest.mark.parametrize("state", ["grappled", "pinned", "bound"])
def test_the_held_fighters_death_frees_any_grapple(clinched, state):
    fight = clinched({"state": state}).do("gm", "injure", target="Tor", levels=7, type="lethal")
    assert fight.pairs == {"Mei>Tor": state}
    assert fight.do("gm", "injure", target="Tor", levels=1).pairs == {}


@pytest.mark.parametrize("name", ["Mei", "Tor"])
def test_an_attack_is_called_off_when_either_side_is_killed(bout, name):
    fight = bout().do("Mei", "clinch").do("gm", "injure", target=name, levels=20)
    assert (fight.state["owed"], fight.state["pending_attack"]) == (None, None)


def test_a_defender_who_is_knocked_out_can_only_take_the_attack(bout):
    fight = bout().do("Mei", "clinch").do("gm", "injure", target="Tor", levels=7)
    assert fight.refused_under("Tor", "defend", with_="dodge") == "defend"
    assert fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").pairs == {
        "Mei>Tor": "grappled"
    }
