import pytest

from grapple_fsm.engine.events import Reckoned
from tests.support.gurps import KNEELING, LYING, duel, grip


def assert_goes_at_most(yards, a):
    """A has Move 10 and Basic Lift 20."""
    bout = duel({"move": 10, **a})
    assert bout.refusal("A", "move", to=[0, yards + 1]).rule == "move"
    assert bout.do("A", "move", to=[0, yards]).fighter("A")["hex"] == [0, yards]


@pytest.mark.parametrize(
    ("pounds", "yards"),
    [
        (20, 10),
        (21, 8),
        (40, 8),
        (41, 6),
        (60, 6),
        (61, 4),
        (120, 4),
        (121, 2),
        (200, 2),
        (201, 1),
        (300, 1),
    ],
)
def test_load_cuts_move_at_one_two_three_six_and_ten_times_basic_lift(pounds, yards):
    assert_goes_at_most(yards, {"load": pounds})


def test_what_load_leaves_is_rounded_down_but_at_least_one():
    assert_goes_at_most(5, {"move": 7, "load": 40})
    assert_goes_at_most(1, {"move": 3, "load": 200})


def test_lifting_st_raises_basic_lift():
    assert_goes_at_most(10, {"load": 45, "lifting_st": 5})


def test_kneeling_leaves_a_third_of_what_load_leaves():
    assert_goes_at_most(2, KNEELING | {"load": 40})


def test_kneeling_leaves_at_least_one():
    assert_goes_at_most(1, KNEELING | {"move": 2})


def test_lying_leaves_one():
    assert_goes_at_most(1, LYING)


def test_low_hp_and_low_fp_each_halve_move_but_not_basic_lift():
    assert_goes_at_most(3, {"hp_lost": 7, "fp_lost": 7, "load": 20})


def test_move_is_halved_before_load_cuts_it():
    assert_goes_at_most(1, {"move": 5, "hp_lost": 7, "load": 60})


def test_a_pinned_foe_comes_along_as_load():
    bout = duel({"move": 10}, {"weight": 100, "load": 20}, grip(state="pinned"))
    assert bout.refusal("A", "move", to=[5, 0]).rule == "move"
    assert bout.do("A", "move", to=[4, 0]).fighter("B")["hex"] == [4, 0]


def test_nobody_shifts_more_than_fifteen_times_basic_lift():
    bout = duel({}, {"weight": 290, "load": 11}, grip(state="pinned"))
    assert bout.refusal("A", "move", to=[1, 0]).rule == "move"


def test_a_drag_may_not_part_another_grip():
    bout = duel({}, {}, grip(state="pinned"), grip(holder="C"), c={})
    assert bout.refusal("A", "move", to=[1, 0]).rule == "move"


def test_a_move_must_say_where():
    assert duel().refusal("A", "move").rule == "move"


def test_without_positions_distance_is_no_obstacle():
    bout = duel({}, {"hex": [50, 0]}, positions=False).do("A", "move", to=[0, 90])
    assert bout.do("B", "grapple", {"B.attack": 4}).grips() == {"B>A@torso": "grappled"}


def test_a_refusal_shows_how_move_was_worked_out():
    assert "1 (Move 5, −4 kneeling)" in duel(KNEELING).refusal("A", "move", to=[2, 0]).message


def test_a_ruling_works_move_out_only_when_something_lowers_it():
    def worked_out(load):
        events = duel({"load": load}).do("A", "move", to=[1, 0]).events
        return any(isinstance(event, Reckoned) for event in events)

    assert worked_out(load=30)
    assert not worked_out(load=0)
