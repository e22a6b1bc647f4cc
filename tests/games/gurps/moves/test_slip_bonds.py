from tests.support.close_combat import cuffs, dice, passes, refused, skilled
from tests.support.gurps import duel, grip, held

ROPES = held(state="bound")
CUFFS = cuffs("B", "A")


def slip(bout, roll=17, **fields):
    return bout.do("A", "slip_bonds", dice(A_escape=roll), **fields)


def test_escape_defaults_to_dx_less_6():
    assert slip(duel({"dx": 13}, {}, ROPES)).targets == dice(A_escape=7)
    assert slip(duel(skilled(escape=12), {}, ROPES)).targets == dice(A_escape=12)


def test_cuffs_give_minus_5_in_place_of_their_minus_1():
    assert slip(duel(skilled(escape=15), {}, CUFFS)).targets == dice(A_escape=10)


def test_escape_takes_shock_and_the_penalty_for_being_held():
    assert slip(duel(skilled(escape=18) | {"shock": 2}, {}, CUFFS, held())).targets == dice(
        A_escape=7
    )


def test_a_success_ends_every_bond_and_no_grip():
    bout = duel({}, {}, ROPES, cuffs("C", "A"), grip("neck", holder="C", held="A"), c={})
    assert slip(bout, 4).grips() == {"C>A@neck": "grappled"}
    assert bout.state["turn"] == "B"


def test_it_needs_a_bond():
    assert refused(duel({}, {}, held()), "slip_bonds") == "escape"


def test_the_pinned_cannot_try():
    assert refused(duel({}, {}, CUFFS, held(state="pinned")), "slip_bonds") == "held"


def test_a_new_bond_cannot_be_tried_for_a_minute():
    for do in ("bind", "cuff"):
        bout = duel({}, {}, held(state="pinned"), turn="B", time=7).do("B", do)
        assert bout.fighter("A")["escape_at"] == 67
        assert refused(bout, "slip_bonds") == "escape"


def test_a_failure_costs_ten_minutes():
    assert slip(duel({}, {}, ROPES, time=4)).fighter("A")["escape_at"] == 604


def test_it_is_allowed_from_the_very_second_of_escape_at():
    bout = duel({"escape_at": 2}, {}, ROPES)
    assert refused(bout, "slip_bonds") == "escape"
    assert slip(passes(bout, "AB"), 4).grips() == {}


def test_the_game_master_may_allow_it_sooner():
    assert (
        slip(duel({"escape_at": 90}, {}, ROPES), 4, allow="escape", reason="left alone").grips()
        == {}
    )


def test_other_ways_out_of_a_bond_are_refused_with_a_pointer_to_this_one():
    for bond in (ROPES, CUFFS):
        for do in ("break_free", "untie"):
            assert "`slip_bonds`" in duel({}, {}, bond).refusal("A", do).message
