import pytest

from grapple_fsm.games.gurps.mechanics.damage import swing, thrust
from grapple_fsm.games.gurps.mechanics.rolls import critical, margin
from tests.support.gurps import contest, contested, duel, grip


@pytest.mark.parametrize(
    ("target", "roll", "by", "is_critical"),
    [
        (10, 10, 0, False),
        (1, 4, 0, True),
        (-8, 3, 0, True),
        (14, 5, 9, False),
        (15, 5, 10, True),
        (15, 6, 9, False),
        (16, 6, 10, True),
        (15, 17, -2, True),
        (16, 17, -1, False),
        (25, 17, -1, False),
        (25, 18, -1, True),
        (5, 14, -9, False),
        (5, 15, -10, True),
    ],
)
def test_margins_and_criticals(target, roll, by, is_critical):
    assert (margin(target, roll), critical(target, roll)) == (by, is_critical)


@pytest.mark.parametrize(
    ("st", "dice"),
    [
        (1, "1d−6 1d−5"),
        (9, "1d−2 1d−1"),
        (13, "1d 2d−1"),
        (19, "2d−1 3d+1"),
        (27, "3d−1 5d+1"),
        (40, "4d+1 7d−1"),
        (60, "7d−1 9d"),
        (80, "9d 11d"),
        (100, "11d 13d"),
    ],
)
def test_thrust_and_swing_follow_the_table(st, dice):
    assert f"{thrust(st)} {swing(st)}" == dice


@pytest.mark.parametrize(
    ("strengths", "targets"),
    [
        ((13, 19), (13, 19)),
        ((14, 19), (10, 15)),
        ((20, 30), (10, 20)),
        ((21, 50), (10, 23)),
        ((6, 2), (14, 10)),
        ((7, 2), (7, 2)),
    ],
)
def test_a_regular_contest_rescales_extreme_targets(strengths, targets):
    bout = duel({"st": strengths[0]}, {"st": strengths[1], "posture": "lying"}, grip())
    assert contested(bout.do("A", "pin", contest())) == targets


def test_the_game_masters_modifiers_count_before_rescaling():
    bout = duel({"st": 13}, {"st": 16, "posture": "lying"}, grip())
    bout.do("A", "pin", contest(), modifiers=[{"roll": "A.contest", "value": 2}])
    assert contested(bout) == (10, 11)


@pytest.mark.parametrize(
    ("rule", "state"), [("one_exchange", "grappled"), ("until_decided", "pinned")]
)
def test_a_tied_regular_contest_goes_on_only_by_house_rule(rule, state):
    bout = duel({}, {"posture": "lying"}, grip(), house_rules={"pin_contest": rule})
    bout.do("A", "pin", contest(A_contest2=8, B_contest2=12))
    assert bout.grips() == {"A>B@torso": state}


@pytest.mark.parametrize(
    ("skills", "bonus", "do", "target"),
    [
        ({"wrestling": 10}, True, "takedown", 15),
        ({"wrestling": 11}, True, "takedown", 16),
        ({"wrestling": 13, "sumo": 12}, True, "takedown", 17),
        ({"sumo": 12}, True, "takedown", 17),
        ({"sumo": 12}, True, "choke", 15),
        ({"wrestling": 12}, True, "choke", 17),
        ({"wrestling": 12}, False, "choke", 15),
    ],
)
def test_training_adds_to_strength(skills, bonus, do, target):
    fighter = {"st": 13, "lifting_st": 2, "skills": skills}
    bout = duel(fighter, fighter, grip("neck"), house_rules={"training_bonus": bonus})
    assert contested(bout.do("A", do, contest())) == (target, target)
