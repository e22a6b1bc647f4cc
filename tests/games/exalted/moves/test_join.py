LATER = {"tick": 6}
PILE = {"dogpile": ["Mei", "Pip"]}


def test_a_joiner_steps_into_the_clinchs_hex_from_within_a_yard(clinched):
    assert clinched(LATER, Pip={"hex": [2, 0]}).refused_under("Pip", "join", target="Tor") == "join"
    fight = clinched(LATER, Pip={"hex": [1, 0]}).do("Pip", "join", target="Tor")
    assert (fight.fighter("Pip")["hex"], fight.fighter("Pip")["conditions"]) == ([0, 0], [])
    assert fight.control(0, 0).targets == {"Mei.control": 8, "Tor.control": 6}


def test_one_can_join_on_the_held_side(clinched):
    fight = clinched(LATER, Pip={}).do("Pip", "join", target="Mei")
    assert fight.control(0, 0).targets == {"Mei.control": 7, "Tor.control": 7}


def test_one_joins_only_against_a_fighter_who_is_alone_in_a_clinch(bout, clinched):
    assert bout().refused_under("Mei", "join", target="Tor") == "join"
    fight = clinched(PILE | LATER, Pip={}, Zed={})
    assert fight.refused_under("Zed", "join", target="Mei") == "join"
    assert fight.do("Zed", "join").clinch.dogpile == ("Mei", "Pip", "Zed")


def side_pool(clinched, *martial_arts):
    helpers = {f"H{n}": {"martial_arts": dots} for n, dots in enumerate(martial_arts)}
    fight = clinched({"dogpile": ["Mei", *helpers]}, **helpers)
    return fight.control(0, 0).targets["Mei.control"]


def test_each_helper_with_martial_arts_adds_a_die(clinched):
    assert side_pool(clinched, 0, 1, 2) == 7 + 2


def test_helpers_add_at_most_the_leaders_martial_arts(clinched):
    assert side_pool(clinched, 1, 1, 1, 1) == 7 + 3


def test_a_joiner_with_a_higher_pool_takes_over_and_keeps_the_holds(clinched):
    fight = clinched({"holds": 2} | LATER, Pip={"strength": 7}).do("Pip", "join", target="Tor")
    assert (fight.pairs, fight.of_type("grapple_changed")) == ({"Pip>Tor": "pinned"}, [])
    assert fight.control(2, 2).do("Pip", "bound").pairs == {"Pip>Tor": "bound"}


def test_on_equal_pools_the_first_in_leads(clinched):
    assert (
        clinched(LATER, Pip={"strength": 6}).do("Pip", "join", target="Tor").clinch.holder == "Mei"
    )


def test_a_clinch_weapon_counts_in_choosing_the_leader(clinched):
    fight = clinched(LATER, Pip={"strength": 6, "clinch_weapon": {"accuracy": 1}})
    assert fight.do("Pip", "join", target="Tor").clinch.holder == "Pip"


def test_a_new_leader_takes_over_the_cover(clinched):
    fight = clinched({"last_option": "cover"} | LATER, Pip={"strength": 9}, Zed={})
    fight.do("Pip", "join", target="Tor").do("Zed", "attack", target="Pip")
    fight.do("Pip", "defend", {"Zed.attack": 0}, with_="cover")
    assert fight.reckoned("Parry DV behind cover") == (2 + 1 + 2) // 2


def test_a_new_leader_of_the_held_side_is_the_one_held(clinched):
    fight = clinched(LATER, Pip={"strength": 9}).do("Pip", "join", target="Mei")
    assert fight.up_next == ("Pip", "struggle", 6)
    assert [fight.fighter(name)["conditions"] for name in ("Pip", "Tor")] == [["inactive"], []]


def test_an_incapacitated_leader_drops_out_and_the_next_owes_the_option(winning):
    fight = winning(PILE, Pip={}).do("gm", "injure", target="Mei", levels=7)
    assert (fight.pairs, fight.up_next) == ({"Pip>Tor": "grappled"}, ("Pip", "option", 0))
    assert (fight.clinch.dogpile, fight.clinch.net_successes) == ((), 2)


def test_an_incapacitated_fighter_drops_out_once_no_longer_alone(clinched):
    fight = clinched(LATER, Tor={"bashing": 7}, Pip={}).do("Pip", "join", target="Mei")
    assert fight.pairs == {"Mei>Pip": "grappled"}


def test_the_lone_winners_option_falls_on_the_leader_and_ends_the_clinch_for_all(clinched):
    fight = clinched(PILE, Pip={}).control(0, 1).do("Tor", "throw", how="down")
    assert [fight.fighter(name)["posture"] for name in ("Mei", "Pip")] == ["prone", "standing"]
    assert [fight.fighter(name)["tick"] for name in ("Mei", "Tor", "Pip")] == [6, 6, 6]
