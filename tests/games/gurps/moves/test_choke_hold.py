import pytest

from tests.support.gurps import (
    ARMED,
    CRITICAL_HIT,
    HIT,
    JUDOKA,
    MISS,
    duel,
    grip,
    to_defend,
    to_hit,
)


def test_an_undefended_hit_chokes_the_neck_with_two_hands_and_does_no_damage():
    bout = duel(JUDOKA).do("A", "choke_hold", HIT).do("B", "defend", with_="none")
    assert bout.grips() == {"A>B@neck": "choked"}
    assert (bout.state["grapples"][0]["hands"], bout.fighter("B")["hp"]) == (2, 10)


def test_it_rolls_judo_less_two_with_no_penalty_for_the_neck():
    assert to_hit(duel(JUDOKA), "choke_hold") == 14 - 2


def test_it_rolls_wrestling_less_three_when_that_is_better():
    bout = duel({"skills": {"judo": 14, "wrestling": 16}}, {}, grip("neck"))
    assert to_hit(bout, "choke_hold") == 16 - 3


def test_the_better_skill_is_judged_after_its_penalty():
    assert to_hit(duel({"skills": {"judo": 14, "wrestling": 14}}), "choke_hold") == 14 - 2


def test_the_technique_replaces_the_default():
    bout = duel({"skills": {"judo": 14, "choke_hold": 14}}, {}, grip("neck"))
    assert to_hit(bout, "choke_hold") == 14


def test_it_needs_judo_wrestling_or_the_technique():
    assert duel().refusal("A", "choke_hold").rule == "choke_hold"
    assert duel({"skills": {"sumo": 16}}).refusal("A", "choke_hold").rule == "choke_hold"


def test_it_comes_from_behind_so_the_defence_is_at_minus_two():
    assert to_defend(duel(JUDOKA).do("A", "choke_hold", HIT)) == 8 - 2


def test_unseen_it_meets_no_defence():
    bout = duel(JUDOKA).do("A", "choke_hold", HIT, from_="unseen")
    assert bout.grips() == {"A>B@neck": "choked"}


@pytest.mark.parametrize("side", ["front", "side"])
def test_it_cannot_come_from_the_front_or_the_side(side):
    assert duel(JUDOKA).refusal("A", "choke_hold", from_=side).rule == "choke_hold"


def test_it_needs_two_hands():
    assert duel(JUDOKA | ARMED).refusal("A", "choke_hold").rule == "choke_hold"


def test_a_hand_that_is_on_the_neck_already_counts():
    bout = duel(JUDOKA, {}, grip("neck", hands=1)).do("A", "choke_hold", CRITICAL_HIT)
    assert (bout.grips(), bout.state["grapples"][0]["hands"]) == ({"A>B@neck": "choked"}, 2)


def test_a_hand_that_grips_elsewhere_does_not_count():
    assert duel(JUDOKA, {}, grip(hands=1)).refusal("A", "choke_hold").rule == "choke_hold"


def test_a_neck_that_is_choked_already_cannot_take_one():
    assert duel(JUDOKA, {}, grip("neck", "choked")).refusal("A", "choke_hold").rule == "choke_hold"


def test_it_steps_in_from_a_yard_away_and_no_further():
    assert duel(JUDOKA, {"hex": [2, 0]}).refusal("A", "choke_hold").rule == "choke_hold"
    assert duel(JUDOKA, {"hex": [1, 0]}).do("A", "choke_hold", MISS).fighter("A")["hex"] == [1, 0]
