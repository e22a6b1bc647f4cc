def test_only_the_prone_can_rise(bout):
    assert bout().refused_under("Mei", "rise") == "turn"
    fight = bout(Mei={"posture": "prone"}).do("Mei", "rise")
    assert fight.fighter("Mei")["posture"] == "standing"


def test_rising_takes_five_ticks(bout):
    assert bout(Mei={"posture": "prone"}, tick=10).do("Mei", "rise").fighter("Mei")["tick"] == 15
