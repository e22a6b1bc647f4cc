"""Wrestling's and Sumo's bonus to ST."""

from tests.support.gurps import LYING, duel, grip, held, to_contest


def bonus(do, *grapples, on=True, **skills):
    """What these skills add, for either side, to ST 13 with Lifting ST 2 and DX 10."""
    fighter = {"st": 13, "lifting_st": 2, "skills": skills}
    bout = duel(fighter, fighter, *grapples or [grip("neck")], house_rules={"training_bonus": on})
    ours, theirs = to_contest(bout, do)
    assert ours == theirs
    return ours - 15


def test_wrestling_at_dx_adds_nothing():
    assert bonus("takedown", wrestling=10) == 0


def test_wrestling_at_dx_plus_one_adds_one():
    assert bonus("takedown", wrestling=11) == 1


def test_wrestling_adds_two_at_most_and_sumo_does_not_stack_with_it():
    assert bonus("takedown", wrestling=13, sumo=12) == 2


def test_wrestling_helps_to_choke_and_to_resist_a_choke():
    assert bonus("choke", wrestling=12) == 2


def test_wrestling_helps_in_a_pin_a_twist_and_a_lock():
    wrestler = {"st": 11, "skills": {"wrestling": 11}}
    assert to_contest(duel(wrestler, wrestler | LYING, grip()), "pin") == (12, 12)
    assert to_contest(duel(wrestler, wrestler, grip("neck")), "twist") == (12 - 4, 12)
    assert to_contest(duel(wrestler, wrestler, grip("left_arm", "locked")), "lock_damage") == (
        12,
        12,
    )


def test_sumo_helps_in_a_takedown_and_in_breaking_free():
    assert bonus("takedown", sumo=12) == 2
    assert bonus("break_free", held(hands=1), sumo=12) == 2


def test_sumo_helps_in_nothing_else():
    assert bonus("choke", sumo=12) == 0
    assert to_contest(duel({"skills": {"sumo": 12}}, LYING, grip()), "pin") == (10, 10)


def test_training_never_adds_to_ht():
    bout = duel({}, {"ht": 14, "skills": {"wrestling": 12}}, grip("neck"))
    assert to_contest(bout, "choke") == (10, 14)


def test_by_house_rule_training_adds_nothing():
    assert bonus("choke", on=False, wrestling=12) == 0
