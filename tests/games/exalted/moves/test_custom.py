import pytest

from grapple_fsm.errors import BadInput

HEADBUTT = {"roll": ["strength+martial_arts-1"], "on_success": {"damage": "strength+2 bashing"}}


def test_unopposed_it_rolls_attack_and_one_success_is_enough_whatever_the_dv(bout):
    fight = bout().do("Mei", "custom", {"Mei.attack": 1, "Mei.damage": 2}, rule=HEADBUTT)
    assert (fight.targets["Mei.attack"], fight.fighter("Tor")["bashing"]) == (3 + 3 - 1, 2)


def test_a_difficulty_is_the_successes_that_it_needs(bout):
    def hurts(successes):
        rolls, hard = {"Mei.attack": successes, "Mei.damage": 1}, HEADBUTT | {"difficulty": 3}
        return bool(bout().do("Mei", "custom", rolls, rule=hard).of_type("injured"))

    assert (hurts(2), hurts(3)) == (False, True)


def test_its_damage_is_raw_so_soak_comes_off_and_extra_successes_add_nothing(bout):
    fight = bout(Tor={"stamina": 1}).do(
        "Mei", "custom", {"Mei.attack": 4, "Mei.damage": 0}, rule=HEADBUTT
    )
    assert fight.targets["Mei.damage"] == 3 + 2 - 1


def test_its_damage_may_be_a_number_lethal_and_piercing(bout):
    spike = {"roll": ["dexterity"], "on_success": {"damage": "9 lethal piercing"}}
    fight = bout(Tor={"armor": {"lethal": 4}})
    fight.do("Mei", "custom", {"Mei.attack": 1, "Mei.damage": 1}, rule=spike)
    assert (fight.targets["Mei.damage"], fight.fighter("Tor")["lethal"]) == (9 - 1 - 2, 1)


def test_opposed_both_roll_control_with_their_best_sum_and_wounds_and_stunts_count(bout):
    shove = {"roll": ["wits", "strength"], "against": ["stamina+martial_arts", "strength"]}
    fight = bout(Tor={"lethal": 2})
    fight.do("Mei", "custom", {"Mei.control": 1, "Tor.control": 1}, rule=shove, stunt=2)
    assert fight.targets == {"Mei.control": 3 + 2, "Tor.control": 3 + 2 - 1}


def test_effects_under_self_fall_on_the_mover(bout):
    leap = {"roll": ["dexterity"], "on_failure": {"self": {"posture": "prone"}}}
    fight = bout().do("Mei", "custom", {"Mei.attack": 0}, rule=leap)
    assert [fight.fighter(name)["posture"] for name in ("Mei", "Tor")] == ["prone", "standing"]


def test_outside_a_clinch_it_takes_five_ticks(bout):
    assert bout().do("Mei", "custom", {"Mei.attack": 0}, rule=HEADBUTT).fighter("Mei")["tick"] == 5


def test_for_a_holder_it_is_an_option_and_ends_a_pin(clinched, winning):
    assert clinched().refused_under("Mei", "custom", rule=HEADBUTT) == "turn"
    fight = winning({"state": "pinned"}).do("Mei", "custom", {"Mei.attack": 0}, rule=HEADBUTT)
    assert (fight.pairs, fight.up_next) == ({"Mei>Tor": "grappled"}, ("Tor", "struggle", 6))


def triggering(trigger):
    return {
        "rolls": {"Mei.attack": 1},
        "rule": {"roll": ["wits"], "on_success": {"trigger": trigger}},
    }


def test_a_trigger_may_start_a_clinch_on_the_usual_clock(bout):
    fight = bout().do("Mei", "custom", **triggering("clinch"))
    assert (fight.pairs, fight.up_next) == ({"Mei>Tor": "grappled"}, ("Tor", "struggle", 6))


def test_a_trigger_may_pin_at_once_and_the_pin_can_be_bound(winning):
    fight = winning().do("Mei", "custom", **triggering("second_hold"))
    assert fight.control(1, 0).do("Mei", "bound").pairs == {"Mei>Tor": "bound"}


def test_a_trigger_that_the_machine_lacks_from_here_is_refused_before_the_dice(winning):
    assert winning().refused_under("Mei", "custom", rule=triggering("bound")["rule"]) == "custom"


def test_no_trigger_stands_in_for_an_injury(winning):
    assert winning().refused_under("Mei", "custom", **triggering("death")) == "custom"


def test_this_game_has_no_stun(bout):
    with pytest.raises(BadInput, match="no `stun`"):
        bout().do("Mei", "custom", rule={"roll": ["wits"], "on_success": {"stun": True}})
