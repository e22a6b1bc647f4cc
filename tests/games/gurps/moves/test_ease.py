import pytest

from tests.support.gurps import CHOKE_HOLD, duel, grip, to_contest


@pytest.mark.parametrize(
    ("at", "state"), [("neck", "choked"), ("left_arm", "locked"), ("torso", "pinned")]
)
def test_it_returns_a_choke_lock_or_pin_to_a_plain_grip_as_a_free_action(at, state):
    bout = duel({}, {}, grip(at, state)).do("A", "ease")
    assert (bout.grips(), bout.state["turn"]) == ({f"A>B@{at}": "grappled"}, "A")


def test_a_plain_grip_cannot_be_eased():
    assert duel({}, {}, grip()).refusal("A", "ease").rule == "holding"


def test_an_eased_lock_forgets_the_attempts_that_were_lost_against_it():
    bout = duel({}, {}, grip("left_arm", "locked", lost_attempts=2)).do("A", "ease")
    assert bout.state["grapples"][0]["lost_attempts"] == 0


def test_an_eased_choke_hold_gives_no_more_bonus_to_choke():
    assert to_contest(duel({}, {}, grip(**CHOKE_HOLD)).do("A", "ease"), "choke") == (10, 10)
