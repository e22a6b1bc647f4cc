import pytest


@pytest.mark.parametrize("name", ["Mei", "Tor"])
@pytest.mark.parametrize(("move", "fields"), [("leave", {}), ("injure", {"levels": 20})])
def test_an_attack_is_called_off_when_either_side_is_gone(bout, name, move, fields):
    fight = bout().do("Mei", "clinch").do("gm", move, target=name, **fields)
    assert (fight.state["owed"], fight.state["pending_attack"]) == (None, None)
    assert fight.state["turn"] == ("Tor" if name == "Mei" else "Mei")


def test_a_defender_who_is_knocked_out_can_only_take_the_attack(bout):
    fight = bout().do("Mei", "clinch").do("gm", "injure", target="Tor", levels=7)
    assert fight.refused_under("Tor", "defend", with_="dodge") == "defend"
    assert fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").pairs == {
        "Mei>Tor": "grappled"
    }


def test_a_slam_is_called_off_when_its_clinch_is_released(winning):
    fight = winning(Pip={}).do("Mei", "slam").do("gm", "release")
    assert fight.up_next == ("Pip", None, 0)


@pytest.mark.parametrize("which", [{"holder": "Pip"}, {"target": "Zed"}, {"target": "Pip"}])
def test_release_singles_out_one_grapple(bout, which):
    grapples = [{"holder": "Mei", "held": "Tor"}, {"holder": "Pip", "held": "Zed"}]
    fight = bout(Pip={}, Zed={}, grapples=grapples)
    assert fight.refused_under("gm", "release") == "turn.gm"
    assert fight.do("gm", "release", **which).pairs == {"Mei>Tor": "grappled"}


def test_whoever_enters_starts_at_the_present_tick_and_last_in_order(bout):
    fight = bout(tick=7).do("gm", "enter", target="Zed", fighter={"kind": "mortal"})
    assert (fight.fighter("Zed")["tick"], fight.fighter("Zed")["essence"]) == (7, 1)
    assert fight.do("Mei", "pass").do("Tor", "pass").up_next == ("Zed", None, 7)


def test_healing_restarts_a_fight_in_which_nobody_could_act(bout):
    fight = bout(Mei={"bashing": 7}, Tor={"bashing": 7}, tick=9)
    assert fight.up_next == (None, None, 9)
    assert fight.do("gm", "adjust", target="Tor", set={"bashing": 2}).up_next == ("Tor", None, 9)


def test_an_adjustment_has_the_consequences_of_the_rules(clinched):
    fight = clinched().do("gm", "adjust", target="Mei", set={"hex": [4, 4]})
    assert fight.fighter("Tor")["hex"] == [4, 4]
    fight.do("gm", "adjust", target="Mei", set={"bashing": 7})
    assert (fight.pairs, fight.fighter("Mei")["posture"]) == ({}, "prone")
    assert fight.refused_under("gm", "adjust", target="Mei", set={"hp_lost": 1}) == "turn.gm"


def test_a_leader_who_leaves_hands_over_the_clinch_and_its_place_in_the_order(winning):
    fight = winning({"dogpile": ["Mei", "Pip"]}, Pip={}).do("gm", "leave", target="Mei")
    assert (fight.up_next, fight.clinch.attacker) == (("Pip", "option", 0), "Pip")
    assert fight.do("gm", "leave", target="Pip").up_next == ("Tor", None, 6)


BONDS = {"state": "bound"}


@pytest.mark.parametrize(
    ("by", "move", "fields"), [("Pip", "untie", {}), ("gm", "release", {"holder": "Mei"})]
)
def test_a_captive_stays_bound_when_the_binder_leaves(clinched, by, move, fields):
    fight = clinched(BONDS, Pip={}).do("gm", "leave", target="Mei")
    assert (fight.pairs, fight.notes) == ({"Mei>Tor": "bound"}, "Tor stays bound.")
    assert fight.do(by, move, **fields).pairs == {}


def test_a_captive_who_leaves_takes_the_bonds_along(clinched):
    assert clinched(BONDS).do("gm", "leave", target="Tor").pairs == {}


def test_a_fight_can_open_after_the_binder_has_left(clinched):
    played = clinched(BONDS, Pip={}).do("gm", "leave", target="Mei")
    assert clinched(BONDS, Pip={}, left=["Mei"]).fight == played.fight
    assert played.rules.setup_of(played.fight).left == ("Mei",)


def test_setting_lethal_levels_on_a_full_track_displaces_bashing_ones(bout):
    fight = bout(Tor={"bashing": 7}).do("gm", "adjust", target="Tor", set={"lethal": 5})
    tor = fight.fighter("Tor")
    assert (tor["bashing"], tor["lethal"], tor["conditions"]) == (2, 5, ["incapacitated"])
