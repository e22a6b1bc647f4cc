from tests.support.close_combat import miss, passes, refused
from tests.support.gurps import contest, contested, duel, grip, held, to_hit


def evaluated(turns, a=None, **setup):
    bout = duel(a, **setup)
    for _ in range(turns):
        passes(bout.do("A", "evaluate", target="B"), bout.state["order"][1:])
    return bout


def test_each_consecutive_turn_of_evaluate_gives_1_up_to_3():
    assert [to_hit(evaluated(turns)) for turns in (1, 2, 3, 4)] == [11, 12, 13, 13]


def test_it_helps_any_attack_roll_and_a_feint():
    assert to_hit(evaluated(2), "grapple") == to_hit(evaluated(2), "shove") == 12
    assert contested(evaluated(2).do("A", "feint", contest(), with_="punch")) == (12, 10)


def test_it_helps_only_against_that_foe():
    assert to_hit(evaluated(2, c={}), target="C") == 10


def test_evaluating_another_foe_starts_again():
    bout = passes(evaluated(2, c={}).do("A", "evaluate", target="C"), "BC")
    assert to_hit(bout, target="C") == 11


def test_it_lapses_after_the_next_turn():
    assert to_hit(passes(evaluated(3), "AB")) == 10


def test_it_covers_both_attacks_of_that_turn():
    assert to_hit(miss(evaluated(1), all_out="double")) == 11


def test_it_does_not_help_a_contest_of_another_kind():
    assert contested(evaluated(2).do("A", "evade", contest())) == (5, 10)


def test_it_is_refused_where_aim_is():
    assert refused(duel({}, {}, held("left_foot")), "evaluate") == "held"
    assert refused(duel({}, {}, grip()), "evaluate") == "holding"
    assert duel({}, {}, grip(state="pinned")).do("A", "evaluate").state["turn"] == "B"


def test_with_free_turns_it_lasts_until_the_fighters_own_next_turn():
    bout = duel(turns="free").do("A", "evaluate")
    assert to_hit(passes(bout, "BB")) == 11
