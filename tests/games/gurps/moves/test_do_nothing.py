import pytest

from tests.support.gurps import MISS, STUNNED, duel, held


def test_a_pass_ends_the_turn_with_no_roll():
    bout = duel().do("A", "pass")
    assert (bout.targets, bout.state["turn"]) == ({}, "B")


def test_the_stunned_recover_on_a_roll_against_ht_and_the_turn_is_spent():
    bout = duel(STUNNED | {"ht": 12}).do("A", "pass", {"A.recover": 12})
    assert (bout.fighter("A")["conditions"], bout.state["turn"]) == ([], "B")


def test_the_stunned_stay_so_on_a_failure():
    bout = duel(STUNNED).do("A", "pass", {"A.recover": 11})
    assert bout.fighter("A")["conditions"] == ["stunned"]


def test_a_pass_forgoes_a_second_attack():
    bout = duel().do("A", "attack", MISS, all_out="double").do("A", "pass")
    assert bout.state["turn"] == "B"


@pytest.mark.parametrize("state", ["pinned", "bound"])
def test_the_pinned_and_the_bound_can_pass(state):
    assert duel({}, {}, held(state=state)).do("A", "pass").state["turn"] == "B"
