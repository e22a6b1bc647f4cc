import pytest

from grapple_fsm.files.moves import move_from
from tests.support.gurps import duel


def typed(**fields):
    bout = duel()
    return move_from(bout.rules, bout.fight, {"by": "A", **fields})


@pytest.mark.parametrize("part", ["arm", "hand", "leg", "foot"])
def test_a_limb_with_no_side_is_the_right_one(part):
    assert typed(do="grapple", at=part).at == f"right_{part}"


def test_the_head_is_the_face():
    assert typed(do="attack", at="head").at == "face"


@pytest.mark.parametrize("name", ["neck_snap", "wrench_limb"])
def test_a_neck_snap_and_a_wrench_are_both_a_twist(name):
    assert typed(do=name).do == "twist"
