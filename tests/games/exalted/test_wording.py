"""A ruling gives the number or the threshold that decided it."""

import pytest

from grapple_fsm.review.ruling import narrated


def test_a_miss_says_that_matching_the_dv_is_not_enough(bout):
    fight = bout().do("Mei", "clinch").do("Tor", "defend", {"Mei.attack": 3}, with_="dodge")
    assert "needs more successes than DV 3" in fight.notes
    [roll], _ = narrated(fight.of_type("rolled"))
    assert roll.reading == "missed on a tie"


@pytest.mark.parametrize(("earlier", "cost"), [(0, "−1"), (1, "−1"), (2, "−3")])
def test_a_hold_says_what_it_costs(winning, earlier, cost):
    assert f": {cost} to the successes" in winning({"holds": earlier}).do("Mei", "hold").notes


@pytest.mark.parametrize("successes", [1, 3])
@pytest.mark.parametrize(("careless", "limit"), [(False, "half of DV 5"), (True, "DV 4")])
def test_an_attack_on_cover_says_what_hits_the_cover(winning, careless, limit, successes):
    fight = winning(Pip={}).do("Mei", "cover").do("Pip", "attack", target="Mei", careless=careless)
    fight.do("Mei", "defend", {"Pip.attack": successes, "Pip.damage": 0}, with_="cover")
    assert f"fewer than {limit}" in fight.notes


def test_naming_flow_like_blood_in_a_charm_points_to_its_own_move(bout):
    fight = bout().do("Mei", "charm", name="Flow Like Blood", type="simple")
    assert "`do: flow_like_blood`" in fight.notes


def test_withdrawing_says_when_the_helper_acts_and_who_cannot(clinched):
    fight = clinched({"dogpile": ["Mei", "Pip"]}, Pip={})
    assert "Tor is alone" in fight.refusal("Tor", "withdraw").message
    assert "Mei leads" in fight.refusal("Mei", "withdraw").message
    assert "6 ticks from now" in fight.do("Pip", "withdraw").notes


def test_one_yard_is_singular(winning):
    assert "1 yard," in winning(Mei={"strength": 1}).refusal("Mei", "throw", to=[2, 0]).message
