def test_whoever_enters_starts_at_the_present_tick_and_last_in_order(bout):
    fight = bout(tick=7).do("gm", "enter", target="Zed", fighter={"kind": "mortal"})
    assert (fight.fighter("Zed")["tick"], fight.fighter("Zed")["essence"]) == (7, 1)
    assert fight.do("Mei", "pass").do("Tor", "pass").up_next == ("Zed", None, 7)
