from tests.support.close_combat import (
    STURDY,
    dice,
    harm,
    hit,
    hp_lost,
    land,
    miss,
    passes,
    postures,
    refused,
    skilled,
)
from tests.support.gurps import (
    JUDOKA,
    LYING,
    SHIELD,
    SWORD,
    contest,
    contested,
    duel,
    grip,
    held,
    to_defend,
    to_hit,
)

QUICK = {"traits": ["extra_attack"], "dx": 12}
SWORDSMAN = {"items": {"sword": SWORD}}
STRICT = {"house_rules": {"all_out_resists": False}}


def after_committing(a=None, do="attack", **fields):
    """A's committed attack misses, and B's punch hits."""
    return hit(miss(duel(a), do, committed="determined", **fields), by="B")


def test_telegraphic_gives_4_to_hit_and_2_to_the_defence():
    bout = hit(duel(), telegraphic=True)
    assert (bout.targets["A.attack"], to_defend(bout)) == (14, 10)


def test_a_telegraphic_critical_is_judged_without_the_4():
    assert (
        duel({"dx": 14}).do("A", "grapple", dice(A_attack=5), telegraphic=True).state["turn"] == "B"
    )
    assert duel({"dx": 14}).do("A", "grapple", dice(A_attack=5), telegraphic=True).grips() == {}
    assert duel({"dx": 15}).do("A", "grapple", dice(A_attack=5), telegraphic=True).grips() != {}


def test_telegraphic_goes_with_all_out_but_not_with_deceptive():
    assert to_hit(duel(), telegraphic=True, all_out="determined") == 18
    assert refused(duel({"dx": 16}), "shove", telegraphic=True, deceptive=1) == "shove"


def test_telegraphic_gains_nothing_from_evaluate_or_a_feint():
    edge = {"target": "B", "value": 3}
    bout = hit(duel({"evaluate": edge, "feint": edge}), telegraphic=True)
    assert (bout.targets["A.attack"], to_defend(bout)) == (14, 10)


def test_committed_gives_2_to_hit_or_1_to_a_strikes_damage():
    assert to_hit(duel(), "grapple", committed="determined") == 12
    assert to_hit(duel(), committed="strong") == 10
    assert harm(duel({"st": 21}, STURDY), 5, committed="strong") == 5


def test_committed_strong_counts_when_a_defence_fails():
    bout = hit(duel({"st": 13}), committed="strong").do(
        "B", "defend", dice(A_damage=3), with_="none"
    )
    assert hp_lost(bout) == (0, 3)


def test_committed_and_extra_attack_do_not_go_with_all_out_even_on_the_second_attack():
    assert refused(duel(), "attack", committed="strong", all_out="determined") == "attack"
    assert refused(duel(QUICK), "grapple", extra_attack=True, all_out="strong") == "grapple"
    assert refused(miss(duel(), all_out="double"), "attack", committed="determined") == "attack"
    assert refused(miss(duel(QUICK), extra_attack=True), "attack", all_out="determined") == "attack"


def test_each_option_is_for_one_attack():
    assert (
        to_hit(miss(duel(QUICK), extra_attack=True, committed="determined", telegraphic=True)) == 12
    )


def test_the_committed_defend_at_minus_2_until_their_next_turn():
    bout = after_committing()
    assert to_defend(bout, by="A") == 6
    assert to_defend(hit(passes(bout, "A"), by="B"), by="A") == 8


def test_the_committed_cannot_retreat():
    assert refused(after_committing(), "defend", retreat=[1, 0]) == "defend"


def test_after_a_committed_attack_by_leg_there_is_no_dodge():
    assert refused(after_committing(with_="kick"), "defend", with_="dodge") == "defend"
    assert refused(after_committing(JUDOKA, "sweep"), "defend", with_="dodge") == "defend"
    assert to_defend(after_committing(with_="kick"), "parry", by="A") == 6


def test_the_item_that_made_a_committed_attack_cannot_parry():
    bout = after_committing(SWORDSMAN, with_="sword")
    assert refused(bout, "defend", with_="parry", item="sword") == "defend"
    assert to_defend(bout, "parry", by="A") == 6


def test_the_hands_that_made_it_cannot_parry():
    one_hand = {"items": {"shield": SHIELD}} | skilled(brawling=12)
    assert refused(after_committing(do="grapple"), "defend", with_="parry") == "defend"
    assert refused(after_committing(do="shove"), "defend", with_="parry") == "defend"
    assert refused(after_committing(one_hand), "defend", with_="parry") == "defend"
    assert (
        refused(after_committing(one_hand, "slam", tackle=True), "defend", with_="parry")
        == "defend"
    )


def test_a_punch_uses_one_hand_and_an_elbow_or_a_slam_none():
    one_hand = {"items": {"shield": SHIELD}} | skilled(brawling=12)
    assert to_defend(after_committing(), "parry", by="A") == 6
    assert to_defend(after_committing(one_hand, with_="elbow"), "parry", by="A") == 7
    assert to_defend(after_committing(one_hand, "slam"), "parry", by="A") == 7


def test_a_hand_that_now_grips_is_not_counted_out_twice():
    bout = land(duel(), "grapple", at="left_leg", hands=1, committed="determined")
    assert to_defend(hit(bout, by="B"), "parry", by="A") == 6


def test_extra_attack_gives_a_second_attack_or_follow_up_and_keeps_defences():
    bout = miss(duel(QUICK, {}, grip("left_arm", hands=1)), extra_attack=True)
    bout.do("A", "takedown", contest(12, 10))
    assert to_defend(hit(bout, by="B"), by="A") == 8


def test_extra_attack_needs_the_trait_and_comes_once_a_turn_and_not_with_rapid_strike():
    assert refused(duel(), "attack", extra_attack=True) == "attack"
    assert refused(miss(duel(QUICK), extra_attack=True), "attack", extra_attack=True) == "attack"
    assert refused(duel(QUICK), "attack", extra_attack=True, rapid_strike=True) == "attack"
    assert refused(miss(duel(QUICK), rapid_strike=True), "attack", extra_attack=True) == "attack"


def test_only_an_attack_a_follow_up_or_pass_can_come_second():
    bout = miss(duel(QUICK), extra_attack=True)
    assert refused(bout, "evaluate") == refused(bout, "all_out_defense", with_="dodge") == "turn"
    assert passes(bout, "A").state["turn"] == "B"


def test_determined_adds_4_to_the_dx_based_candidates_of_a_follow_up():
    assert (
        contested(
            duel({"st": 13}, {}, grip("neck")).do("A", "takedown", contest(), all_out="determined")
        )[0]
        == 14
    )
    assert (
        contested(duel({}, {}, grip("neck")).do("A", "cuff", contest(), all_out="determined"))[0]
        == 12
    )
    assert (
        contested(duel({}, {}, held()).do("A", "break_free", contest(), all_out="determined"))[0]
        == 10
    )


def test_strong_adds_2_to_the_st_based_ones():
    assert (
        contested(
            duel({"dx": 11}, {}, grip("neck")).do("A", "takedown", contest(), all_out="strong")
        )[0]
        == 12
    )
    assert (
        contested(duel({}, {}, grip("neck")).do("A", "choke", contest(14), all_out="strong"))[0]
        == 12
    )
    assert contested(duel({}, LYING, grip()).do("A", "pin", contest(), all_out="strong"))[0] == 12
    assert (
        contested(duel({}, {}, held()).do("A", "break_free", contest(), all_out="strong"))[0] == 12
    )
    assert (
        contested(duel({}, {}, grip("neck")).do("A", "cuff", contest(), all_out="strong"))[0] == 8
    )


def test_neck_snap_is_st_based():
    for all_out, level in {"strong": 11, "determined": 9}.items():
        bout = duel(skilled(neck_snap=9), {}, grip("neck")).do(
            "A", "twist", contest(16), all_out=all_out
        )
        assert contested(bout)[0] == level


def test_an_all_out_follow_up_costs_the_defence_and_cannot_be_double():
    assert (
        duel({}, {}, held())
        .do("A", "break_free", contest(), all_out="strong")
        .fighter("A")["all_out"]
    )
    assert refused(duel({}, {}, held()), "break_free", all_out="double") == "break_free"
    assert refused(duel({}, {}, grip()), "takedown", all_out="double") == "takedown"


def test_the_all_out_resist_as_usual_by_default():
    assert contested(duel({}, {"all_out": True}, grip()).do("A", "takedown", contest())) == (10, 10)


def test_without_all_out_resists_they_lose_a_takedown_pin_or_throw_with_no_roll():
    reckless = {"all_out": True}
    assert postures(duel({}, reckless, grip(), **STRICT).do("A", "takedown"))[1] == "lying"
    assert duel({}, reckless | LYING, grip(), **STRICT).do("A", "pin").grips() == {
        "A>B@torso": "pinned"
    }
    assert (
        postures(duel(JUDOKA, reckless, grip(), **STRICT).do("A", "judo_throw", dice(B_stun=9)))[1]
        == "lying"
    )


def test_without_all_out_resists_they_still_resist_a_choke_or_a_sweep():
    assert (
        "B.contest"
        in duel({}, {"all_out": True}, grip("neck"), **STRICT).do("A", "choke", contest()).targets
    )
    assert (
        "B.contest" in land(duel(JUDOKA, {"all_out": True}, **STRICT), "sweep", contest()).targets
    )


def test_without_all_out_resists_the_committed_resist_at_minus_2():
    for do in ("takedown", "judo_throw", "cuff"):
        bout = miss(
            duel(JUDOKA, {}, grip("left_arm"), turn="B", **STRICT), by="B", committed="determined"
        )
        assert contested(bout.do("A", do, contest(16, 4)))[1] == 8
