import pytest

from tests.support.gurps import KNIFE, duel, grip, held

ROPE = {"rope": {}}


@pytest.mark.parametrize(
    ("a", "yards"),
    [
        ({"load": 20}, 10),
        ({"load": 21}, 8),
        ({"load": 60}, 6),
        ({"load": 120}, 4),
        ({"load": 200}, 2),
        ({"load": 300}, 1),
        ({"load": 45, "lifting_st": 5}, 10),
        ({"load": 40, "posture": "kneeling"}, 2),
        ({"posture": "lying"}, 1),
        ({"hp_lost": 7, "fp_lost": 7, "load": 20}, 3),
    ],
)
def test_load_posture_and_wounds_limit_move(a, yards):
    bout = duel({"move": 10, **a})
    assert bout.refusal("A", "move", to=[0, yards + 1]).rule == "move"
    assert bout.do("A", "move", to=[0, yards]).fighter("A")["hex"] == [0, yards]


def test_nobody_shifts_more_than_fifteen_times_basic_lift():
    bout = duel({}, {"weight": 290, "load": 11}, grip(state="pinned"))
    assert bout.refusal("A", "move", to=[1, 0]).rule == "move"


@pytest.mark.parametrize(("rule", "st"), [("double", 20), ("over_double", 21)])
def test_the_strong_drag_their_holder(rule, st):
    def hauling(st):
        return duel({"st": st}, {}, held(), house_rules={"drag_holder_at": rule})

    assert hauling(st - 1).refusal("A", "move", to=[1, 0]).rule == "held"
    assert hauling(st).do("A", "move", to=[1, 0]).fighter("B")["hex"] == [1, 0]


def test_a_drag_may_not_part_another_grip():
    bout = duel({}, {}, grip(state="pinned"), grip(holder="C"), c={})
    assert bout.refusal("A", "move", to=[1, 0]).rule == "move"


def test_a_pin_frees_the_holder_even_with_a_second_grip():
    bout = duel({}, {}, grip(state="pinned", hands=1), grip("neck", hands=1))
    assert bout.do("A", "aim").state["turn"] == "B"


def test_rising_takes_a_step_at_a_time_and_the_held_can_only_go_down():
    assert duel({"posture": "lying"}).refusal("A", "posture", to="standing").rule == "move"
    bout = duel({"posture": "kneeling"}, {}, held())
    assert bout.refusal("A", "posture", to="standing").rule == "held"
    assert bout.do("A", "posture", to="lying").fighter("A")["posture"] == "lying"


@pytest.mark.parametrize(
    ("a", "hand"),
    [
        ({"items": ROPE}, "right_hand"),
        ({"items": ROPE | {"knife": KNIFE}}, "left_hand"),
        ({"items": ROPE | {"staff": {"hand": "both"}}, "arms": 3}, "extra_hand"),
    ],
)
def test_ready_fills_the_first_free_hand(a, hand):
    assert duel(a).do("A", "ready", item="rope").fighter("A")["items"]["rope"]["hand"] == hand


def test_the_held_need_a_free_hand_and_a_roll_to_ready():
    full = duel({"items": ROPE | {"knife": KNIFE}}, {}, held("left_arm"))
    assert full.refusal("A", "ready", item="rope").rule == "held"
    bout = duel({"items": ROPE}, {}, held()).do("A", "ready", {"A.ready": 7}, item="rope")
    assert (bout.targets, bout.fighter("A")["items"]) == ({"A.ready": 6}, {})


def test_without_positions_distance_is_no_obstacle():
    bout = duel({}, {"hex": [50, 0]}, positions=False).do("A", "move", to=[0, 90])
    assert bout.do("B", "grapple", {"B.attack": 4}).grips() == {"B>A@torso": "grappled"}
