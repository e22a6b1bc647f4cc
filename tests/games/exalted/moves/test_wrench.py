def test_a_wrench_is_one_lethal_die_past_soak_and_hardness(winning):
    fight = winning(Tor={"armor": {"lethal": 20, "hardness": 20}})
    assert fight.do("Mei", "wrench", {"Mei.damage": [7]}).fighter("Tor")["lethal"] == 1


def test_a_killing_option_frees_the_holder_for_the_clinchs_next_tick(clinched):
    fight = clinched(Tor={"lethal": 7}).do("Tor", "struggle", {"Mei.control": 1})
    assert fight.do("Mei", "wrench", {"Mei.damage": 1}).up_next == ("Mei", None, 6)
