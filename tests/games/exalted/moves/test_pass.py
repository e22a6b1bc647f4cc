def test_passing_takes_three_ticks(bout):
    assert bout(tick=10).do("Mei", "pass").fighter("Mei")["tick"] == 13
