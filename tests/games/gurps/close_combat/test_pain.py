from tests.support.close_combat import hit, hp_lost, passes, refused, skilled
from tests.support.gurps import contest, contested, duel, grip, to_defend, to_hit

JUDO = skilled(judo=16)
LOCK = grip("left_arm", "locked")


def hurt(margin, b=None, a=JUDO, **setup):
    """A wins the contest by `margin`."""
    return duel(a, b, LOCK, **setup).do("A", "lock_damage", contest(16 - margin, 10), pain=True)


def pain(bout):
    return bout.state["grapples"][0]["pain"]


def test_pain_is_the_same_contest_and_does_no_injury():
    bout = hurt(9)
    assert (contested(bout), hp_lost(bout)) == ((16, 10), (0, 0))


def test_a_win_by_2_4_or_6_gives_that_much_pain():
    assert [pain(hurt(margin)) for margin in (1, 2, 3, 4, 5, 6, 11)] == [0, 2, 2, 4, 4, 6, 6]


def test_dr_that_protects_against_the_lock_comes_off_the_margin():
    assert pain(hurt(6, {"dr": {"arm": {"natural": 1, "rigid": 2, "flexible": 4}}})) == 2


def test_high_pain_threshold_halves_it():
    assert pain(hurt(6, {"traits": ["high_pain_threshold"]})) == 3


def test_it_uses_up_the_turns_lock_damage():
    assert refused(hurt(4), "lock_damage") == "lock_damage"


def test_pain_goes_on_dx_based_rolls_on_top_of_shock():
    assert to_hit(passes(hurt(4, {"dx": 15, "shock": 1}), "A"), by="B") == 10


def test_pain_goes_on_resisting_too():
    assert contested(hurt(4, {"dx": 16}).do("A", "takedown", contest())) == (16, 12)


def test_pain_touches_neither_st_nor_a_defence():
    assert contested(passes(hurt(6), "A").do("B", "break_free", contest())) == (19, 10)
    assert to_defend(hit(hurt(6), with_="kick")) == 4


def test_only_the_worst_pain_counts():
    locks = LOCK | {"pain": 2}, grip("left_leg", "locked", holder="C", pain=4)
    assert to_hit(duel({}, {"dx": 15}, *locks, c={}, turn="B"), by="B", target="A") == 11


def test_pain_ends_as_the_holders_next_turn_starts():
    bout = passes(hurt(4), "A")
    assert pain(bout) == 4
    assert pain(passes(bout, "B")) == 0


def test_pain_ends_with_the_lock():
    assert to_hit(passes(hurt(4).do("A", "ease"), "A"), by="B") == 10


def test_with_free_turns_pain_lasts_until_the_holder_moves_again():
    bout = passes(hurt(4, {"dx": 15}, turns="free"), "AB")
    assert to_hit(bout, by="B") == 11
    assert contested(bout.do("A", "takedown", contest())) == (16, 15)
