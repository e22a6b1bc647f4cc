from tests.support.gurps import duel


def test_a_newcomer_takes_a_place_by_speed():
    bout = duel({"dx": 14}).do("gm", "enter", target="C", fighter={"dx": 12})
    assert bout.do("A", "pass").state["turn"] == "C"


def test_a_newcomer_who_ties_acts_after_those_who_were_there():
    assert duel().do("gm", "enter", target="C").fight.order == ("A", "B", "C")
