from tests.support.close_combat import hexes, hit, passes, refused, skilled
from tests.support.gurps import (
    BOW,
    KNEELING,
    KNIFE,
    LYING,
    SWORD,
    contest,
    contested,
    duel,
    grip,
    held,
    to_defend,
)

BOXER = skilled(11, brawling=14, wrestling=13)
SWORDSMAN = {"items": {"sword": SWORD}}


def feint(bout, a=10, b=10, with_="punch", **fields):
    return bout.do("A", "feint", contest(a, b), with_=with_, **fields)


def dodge_after(a, b):
    """Brawling 14 feints against DX 10, and then hits."""
    return to_defend(hit(passes(feint(duel(BOXER), a, b), "B")))


def test_a_feint_rolls_the_skill_of_the_attack_that_it_mimics():
    assert contested(feint(duel(BOXER)))[0] == 14
    assert contested(feint(duel(BOXER), with_="grapple"))[0] == 13
    assert contested(feint(duel({"items": {"knife": KNIFE}}), with_="knife"))[0] == 12


def test_it_takes_the_attacks_posture_penalty_and_shock():
    assert contested(feint(duel(BOXER | KNEELING | {"shock": 1}, LYING | {"shock": 2}))) == (11, 10)


def test_they_resist_with_the_best_of_dx_unarmed_skills_and_melee_weapons_in_hand():
    assert contested(feint(duel({}, skilled(boxing=13, acrobatics=18))))[1] == 13
    assert contested(feint(duel({}, SWORDSMAN)))[1] == 14
    assert (
        contested(feint(duel({}, {"items": {"bow": BOW, "sword": SWORD | {"hand": None}}})))[1]
        == 10
    )


def test_it_needs_that_attacks_free_hand_or_melee_weapon():
    bout = duel({"items": {"bow": BOW, "sword": SWORD, "knife": KNIFE | {"hand": None}}})
    for means in ("punch", "grapple", "bow", "knife"):
        assert refused(bout, "feint", with_=means) == "maneuver"


def test_it_needs_the_foe_within_reach_and_takes_no_step():
    assert hexes(feint(duel(SWORDSMAN, {"hex": [1, 0]}), with_="sword")) == ((0, 0), (1, 0))
    assert refused(duel(SWORDSMAN, {"hex": [2, 0]}), "feint", with_="sword") == "maneuver"
    assert refused(duel({}, {"hex": [2, 0]}), "feint", with_="punch") == "maneuver"


def test_it_is_refused_when_held_or_holding():
    assert refused(duel({}, {}, held("left_leg")), "feint", with_="punch") == "held"
    assert refused(duel({}, {}, grip(hands=1)), "feint", with_="punch") == "holding"


def test_a_failed_feint_does_nothing_however_badly_they_fail():
    assert dodge_after(15, 18) == 8


def test_if_only_the_feinter_succeeds_the_penalty_is_their_margin():
    assert dodge_after(11, 16) == 5


def test_if_both_succeed_the_penalty_is_what_the_feinter_wins_by():
    assert dodge_after(9, 7) == 6
    assert dodge_after(13, 5) == 8


def test_it_comes_off_defences_against_both_attacks_of_the_next_turn_and_no_later_one():
    bout = passes(feint(duel(BOXER), 11, 16), "B")
    assert to_defend(hit(bout, all_out="double")) == to_defend(hit(bout, "grapple"), "parry") == 5
    assert to_defend(hit(passes(bout, "B"))) == 8


def test_it_helps_nobody_else_and_against_nobody_else():
    bout = passes(feint(duel(BOXER, c={}), 11, 16, target="B"), "B")
    assert to_defend(hit(bout, by="C", target="B")) == 8
    assert to_defend(hit(bout, target="C"), by="C") == 8


def test_a_feint_with_nothing_only_spends_the_turn():
    bout = duel().do("A", "feint")
    assert (bout.targets, bout.state["turn"]) == ({}, "B")


def test_ground_fighting_eases_the_posture_penalty_of_an_unarmed_feint():
    wrestler = LYING | SWORDSMAN | skilled(wrestling=14, ground_fighting=13)
    assert contested(feint(duel(wrestler), with_="grapple"))[0] == 13
    assert contested(feint(duel(wrestler), with_="sword"))[0] == 10
