def test_breaking_frees_both(winning):
    fight = winning().do("Mei", "break")
    assert (fight.pairs, fight.fighter("Tor")["conditions"]) == ({}, [])


def test_a_clinch_ends_on_the_tick_it_would_have_come_up(winning):
    fight = winning(Tor={"tick": 20}).do("Mei", "break")
    assert [fight.fighter(name)["tick"] for name in ("Mei", "Tor")] == [6, 6]
