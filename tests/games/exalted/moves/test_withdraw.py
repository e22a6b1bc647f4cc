PILE = {"dogpile": ["Mei", "Pip"]}


def test_a_helper_withdraws_only_while_the_struggle_is_owed(clinched, winning):
    assert winning(PILE, Pip={}).refused_under("Pip", "withdraw") == "join"
    fight = clinched(PILE, Pip={}, tick=4)
    for leader in ("Mei", "Tor"):
        assert fight.refused_under(leader, "withdraw") == "join"
    fight.do("Pip", "withdraw")
    assert (fight.fighter("Pip")["tick"], fight.up_next) == (10, ("Tor", "struggle", 4))
    assert fight.control(0, 0).targets["Mei.control"] == 7


def test_withdrawing_says_when_the_helper_acts_and_who_cannot(clinched):
    fight = clinched({"dogpile": ["Mei", "Pip"]}, Pip={})
    assert "Tor is alone" in fight.refusal("Tor", "withdraw").message
    assert "Mei leads" in fight.refusal("Mei", "withdraw").message
    assert "6 ticks from now" in fight.do("Pip", "withdraw").notes


def test_it_takes_six_ticks_however_fast_the_clinch_is(clinched):
    fight = clinched(PILE, Mei={"clinch_weapon": {"speed": 3}}, Pip={})
    assert fight.do("Pip", "withdraw").fighter("Pip")["tick"] == 6
