import pytest

from tests.support.gurps import duel, grip


@pytest.mark.parametrize(
    ("at", "state"),
    [("torso", "grappled"), ("torso", "pinned"), ("neck", "choked"), ("left_arm", "locked")],
)
def test_it_ends_any_grip_as_a_free_action(at, state):
    bout = duel({}, {}, grip(at, state)).do("A", "release")
    assert (bout.grips(), bout.state["turn"]) == ({}, "A")


def test_of_two_grips_one_must_be_named_and_the_other_stays():
    bout = duel({}, {}, grip(hands=1), grip("neck", hands=1))
    assert bout.refusal("A", "release").rule == "holding"
    assert bout.do("A", "release", at="neck").grips() == {"A>B@torso": "grappled"}


def test_a_fighter_cannot_end_someone_elses_grip():
    bout = duel({}, {}, grip(), grip(holder="C"), c={})
    assert bout.refusal("A", "release", holder="C").rule == "holding"


def test_the_game_master_ends_one_grip_and_is_asked_which():
    bout = duel({}, {}, grip(hands=1), grip("neck", hands=1))
    assert "`at`" in bout.refusal("gm", "release", holder="A").message
    assert bout.do("gm", "release", at="neck").grips() == {"A>B@torso": "grappled"}
