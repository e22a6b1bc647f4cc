import pytest

from grapple_fsm.games.gurps.mechanics.damage import swing, thrust


@pytest.mark.parametrize(
    ("st", "thr", "sw"),
    [
        (1, "1d−6", "1d−5"),
        (9, "1d−2", "1d−1"),
        (10, "1d−2", "1d"),
        (13, "1d", "2d−1"),
        (18, "1d+2", "3d"),
        (19, "2d−1", "3d+1"),
        (20, "2d−1", "3d+2"),
        (27, "3d−1", "5d+1"),
        (28, "3d−1", "5d+1"),
        (40, "4d+1", "7d−1"),
        (50, "5d+2", "8d−1"),
        (60, "7d−1", "9d"),
        (80, "9d", "11d"),
        (100, "11d", "13d"),
    ],
)
def test_thrust_and_swing_follow_the_table(st, thr, sw):
    assert (str(thrust(st)), str(swing(st))) == (thr, sw)
