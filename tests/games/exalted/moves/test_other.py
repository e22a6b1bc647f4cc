def test_anything_else_takes_five_ticks(bout):
    assert bout(tick=10).do("Mei", "other", note="shouts").fighter("Mei")["tick"] == 15
