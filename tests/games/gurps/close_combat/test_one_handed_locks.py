from tests.support.close_combat import dice, hit, passes, refused, skilled
from tests.support.gurps import BASIC, contest, contested, duel, grip, to_defend

ARM = grip("left_arm", "locked")


def one_handed(a=None, lock=ARM):
    return duel(a, {}, lock).do("A", "regrip", hands=1)


def maimed(**setup):
    return duel({}, {}, ARM, **setup).do(
        "gm", "injure", dice(A_knockdown=9), target="A", damage=4, at="left_hand"
    )


def pressed(bout):
    return contested(bout.do("A", "lock_damage", contest(16, 5)))[0]


def test_any_lock_can_be_kept_with_one_hand_in_full_close_combat_only():
    assert one_handed().grips() == {"A>B@left_arm": "locked"}
    assert one_handed(lock=grip("right_leg", "locked")).grips() == {"A>B@right_leg": "locked"}
    assert refused(duel({}, {}, ARM, house_rules=BASIC), "regrip", hands=1) == "holding"


def test_a_choke_hold_still_needs_two():
    assert (
        refused(duel({}, {}, grip("neck", "choked", choke_hold=True)), "regrip", hands=1)
        == "holding"
    )


def test_a_lock_that_shrinks_to_one_hand_stays_locked_in_full_close_combat_only():
    assert maimed().grips() == {"A>B@left_arm": "locked"}
    assert maimed(house_rules=BASIC).grips() == {"A>B@left_arm": "grappled"}


def test_break_free_counts_neither_the_lock_nor_lost_attempts_against_one_hand():
    bout = passes(one_handed(lock=ARM | {"lost_attempts": 2}), "A")
    assert contested(bout.do("B", "break_free", contest())) == (10, 10)


def test_attempts_lost_against_one_hand_still_add_up():
    bout = passes(one_handed(), "A").do("B", "break_free", contest(5, 15))
    passes(bout.do("A", "regrip", hands=2), "A")
    assert contested(bout.do("B", "break_free", contest())) == (19, 9)


def test_one_hand_takes_4_from_skills_and_technique_in_lock_damage():
    assert pressed(one_handed(skilled(judo=15))) == 11
    assert pressed(one_handed(skilled(judo=15, arm_lock=17))) == 13


def test_one_hand_halves_st_after_fp_and_before_anything_is_added():
    assert pressed(one_handed({"st": 19})) == 9
    assert (
        pressed(one_handed({"st": 21, "fp_lost": 8, "lifting_st": 3} | skilled(wrestling=12))) == 10
    )


def test_the_foe_still_defends_at_minus_4():
    assert to_defend(hit(one_handed())) == 4
