import pytest

from grapple_fsm.games.gurps.mechanics.rolls import critical, margin
from tests.support.gurps import ARMED, DEAD, LYING, contest, duel, grip, to_contest

UNTIL_DECIDED = {"pin_contest": "until_decided"}


def rescaled(a, b):
    """What these two ST scores roll against in a Regular Contest."""
    return to_contest(duel({"st": a}, LYING | {"st": b}, grip()), "pin")


def test_the_margin_is_the_target_less_the_roll():
    assert margin(target=10, result=10) == 0
    assert margin(target=14, result=5) == 9
    assert margin(target=5, result=15) == -10


def test_three_and_four_always_succeed_by_at_least_nothing():
    assert margin(target=-8, result=3) == margin(target=1, result=4) == 0


def test_seventeen_and_eighteen_always_fail_by_at_least_one():
    assert margin(target=25, result=17) == margin(target=25, result=18) == -1
    assert margin(target=15, result=17) == -2


@pytest.mark.parametrize(
    ("target", "succeeds_up_to", "fails_from"),
    [
        (-8, 4, 5),
        (1, 4, 11),
        (5, 4, 15),
        (6, 4, 16),
        (10, 4, 17),
        (14, 4, 17),
        (15, 5, 17),
        (16, 6, 18),
        (25, 6, 18),
    ],
)
def test_which_rolls_are_critical_depends_on_the_target(target, succeeds_up_to, fails_from):
    criticals = [roll for roll in range(3, 19) if critical(target, roll)]
    assert criticals == [*range(3, succeeds_up_to + 1), *range(fails_from, 19)]


def test_a_quick_contest_goes_to_the_higher_margin_even_if_both_fail():
    bout = duel({}, {}, grip("left_arm", "locked")).do("A", "lock_damage", contest(a=12, b=15))
    assert bout.fighter("B")["hp_lost"] == 3


def test_the_dead_do_not_resist():
    bout = duel({}, DEAD, grip("neck")).do("A", "choke", {"A.contest": 8})
    assert (bout.targets, bout.fighter("B")["hp"]) == ({"A.contest": 10}, 7)


@pytest.mark.parametrize(("a", "b"), [(5, 10), (11, 16)], ids=["both succeed", "both fail"])
def test_a_regular_contest_is_tied_unless_exactly_one_succeeds(a, b):
    bout = duel({}, LYING, grip()).do("A", "pin", contest(a, b))
    assert bout.grips() == {"A>B@torso": "grappled"}


def test_targets_of_fourteen_or_more_shift_until_the_lower_is_ten():
    assert rescaled(14, 19) == (10, 15)
    assert rescaled(20, 30) == (10, 20)


def test_targets_of_six_or_less_shift_until_the_lower_is_ten():
    assert rescaled(6, 2) == (14, 10)


def test_targets_above_twenty_are_scaled_until_the_lower_is_ten():
    assert rescaled(21, 50) == (10, 23)


def test_one_extreme_target_is_left_alone():
    assert rescaled(13, 19) == (13, 19)
    assert rescaled(7, 2) == (7, 2)


def test_the_game_masters_modifiers_count_before_rescaling():
    bout = duel({"st": 13}, LYING | {"st": 16}, grip())
    assert to_contest(bout, "pin", modifiers=[{"roll": "A.contest", "value": 2}]) == (10, 11)


def test_a_tied_regular_contest_ends_the_turn():
    bout = duel({}, LYING, grip(), house_rules={"pin_contest": "one_exchange"})
    bout.do("A", "pin", contest(A_contest2=8, B_contest2=12))
    assert (bout.grips(), bout.state["turn"]) == ({"A>B@torso": "grappled"}, "B")


def test_by_house_rule_a_tied_pin_is_rolled_again():
    bout = duel({}, LYING, grip(), house_rules=UNTIL_DECIDED)
    bout.do("A", "pin", contest(A_contest2=8, B_contest2=12))
    assert bout.grips() == {"A>B@torso": "pinned"}


def test_by_house_rule_a_tied_disarm_is_rolled_again():
    bout = duel({}, ARMED, grip("right_hand"), house_rules=UNTIL_DECIDED)
    bout.do("A", "disarm", contest(A_contest2=8, B_contest2=12))
    assert bout.fighter("B")["holding"] == []


def test_by_house_rule_the_hundredth_tie_stands():
    ties = {f"{name}.contest{n}": 10 for name in "AB" for n in ("", *range(2, 101))}
    bout = duel({}, LYING, grip(), house_rules=UNTIL_DECIDED).do("A", "pin", ties)
    assert (len(bout.targets), bout.grips()) == (200, {"A>B@torso": "grappled"})
