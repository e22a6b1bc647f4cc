import pytest

BONDS = {"state": "bound"}


@pytest.mark.parametrize("name", ["Mei", "Tor"])
def test_an_attack_is_called_off_when_either_side_leaves(bout, name):
    fight = bout().do("Mei", "clinch").do("gm", "leave", target=name)
    assert (fight.state["owed"], fight.state["pending_attack"]) == (None, None)
    assert fight.state["turn"] == ("Tor" if name == "Mei" else "Mei")


def test_a_leader_who_leaves_hands_over_the_clinch_and_its_place_in_the_order(winning):
    fight = winning({"dogpile": ["Mei", "Pip"]}, Pip={}).do("gm", "leave", target="Mei")
    assert (fight.up_next, fight.clinch.attacker) == (("Pip", "option", 0), "Pip")
    assert fight.do("gm", "leave", target="Pip").up_next == ("Tor", None, 6)


def test_a_captive_stays_bound_when_the_binder_leaves_until_someone_frees_them(clinched):
    def deserted():
        return clinched(BONDS, Pip={}).do("gm", "leave", target="Mei")

    assert (deserted().pairs, deserted().notes) == ({"Mei>Tor": "bound"}, "Tor stays bound.")
    assert deserted().do("Pip", "untie").pairs == {}
    assert deserted().do("gm", "release", holder="Mei").pairs == {}


def test_a_captive_who_leaves_takes_the_bonds_along(clinched):
    assert clinched(BONDS).do("gm", "leave", target="Tor").pairs == {}


def test_a_fight_can_open_after_the_binder_has_left(clinched):
    played = clinched(BONDS, Pip={}).do("gm", "leave", target="Mei")
    assert clinched(BONDS, Pip={}, left=["Mei"]).fight == played.fight
    assert played.rules.setup_of(played.fight).left == ("Mei",)
