from tests.support.gurps import duel


def test_concentrating_spends_the_turn_with_no_roll():
    bout = duel().do("A", "concentrate")
    assert (bout.targets, bout.state["turn"]) == ({}, "B")
