from tests.support.close_combat import (
    CRAWLING,
    FANGS,
    STURDY,
    cuffs,
    harm,
    hexes,
    hit,
    miss,
    refused,
    skilled,
)
from tests.support.gurps import BASIC, JUDOKA, KNIFE, LYING, duel, grip, held, to_defend, to_hit

# Thrust is 1d, and Brawling is too low to add damage.
BRAWLER = {"st": 13} | skilled(13, brawling=14)


def strong(dx=10, **skills):
    """Thrust is 2d."""
    return {"st": 21} | skilled(dx, **skills)


def bonus(attacker, with_="punch", **setup):
    """What the attacker's skills add to two dice."""
    plain = harm(duel(strong(brawling=10), {"hp": 40}), 6, with_=with_)
    return harm(duel(attacker, {"hp": 40}, **setup), 6, with_=with_) - plain


def test_an_elbow_is_at_minus_2_for_thrust_less_1():
    assert (to_hit(duel(BRAWLER), with_="elbow"), harm(duel(BRAWLER), 4, with_="elbow")) == (12, 3)


def test_an_elbow_takes_1_more_anywhere_but_the_torso():
    assert to_hit(duel(BRAWLER), with_="elbow", at="face") == 6
    assert to_hit(duel(BRAWLER), with_="elbow", at="vitals") == 8


def test_an_elbow_needs_a_sound_free_arm_but_no_free_hand():
    assert to_hit(duel(BRAWLER, {}, grip()), with_="elbow") == 12
    assert (
        refused(duel(BRAWLER, {}, held("left_hand")), "attack", with_="elbow", limb="left")
        == "held"
    )
    assert (
        refused(
            duel(BRAWLER | {"conditions": ["crippled:left_arm"]}),
            "attack",
            with_="elbow",
            limb="left",
        )
        == "attack"
    )
    assert refused(duel(BRAWLER | {"arms": 0}), "attack", with_="elbow") == "attack"


def test_a_knee_is_at_minus_1_for_thrust():
    assert (to_hit(duel(BRAWLER), with_="knee"), harm(duel(BRAWLER), 4, with_="knee")) == (13, 4)


def test_a_knee_or_a_stamp_needs_a_leg_that_could_kick():
    assert (
        refused(duel(BRAWLER, {}, held("left_foot")), "attack", with_="knee", limb="left") == "held"
    )
    assert (
        refused(duel(BRAWLER, LYING, held("right_leg")), "attack", with_="stamp", limb="right")
        == "held"
    )
    assert to_hit(duel(BRAWLER, {}, held("left_foot")), with_="knee") == 13


def test_a_gripped_foe_defends_against_a_knee_at_minus_2():
    assert to_defend(hit(duel(BRAWLER, {}, grip("neck")), with_="knee")) == 6
    assert to_defend(hit(duel(BRAWLER, {}, cuffs()), with_="knee")) == 8


def test_a_knee_to_a_gripped_foes_groin_has_no_penalty_from_the_front():
    assert to_hit(duel(BRAWLER, {}, grip()), with_="knee", at="groin") == 13
    assert to_hit(duel(BRAWLER, {}, grip()), with_="knee", at="groin", from_="side") == 10
    assert to_hit(duel(BRAWLER), with_="knee", at="groin") == 10


def test_a_head_butt_is_dx_less_2_or_a_skill_less_1():
    assert to_hit(duel({"dx": 13}), with_="head_butt") == 11
    assert to_hit(duel(skilled(karate=13)), with_="head_butt") == 12


def test_an_untrained_head_butt_does_1_less():
    assert harm(duel(BRAWLER), 5, with_="head_butt") == 4
    assert harm(duel({"st": 13} | skilled(head_butt=10)), 5, with_="head_butt") == 4
    assert harm(duel({"st": 13} | skilled(boxing=10)), 5, with_="head_butt") == 3


def test_a_head_butt_or_a_bite_needs_the_neck_face_and_skull_free():
    for part in ("neck", "face", "skull"):
        assert refused(duel({}, {}, held(part)), "attack", with_="head_butt") == "held"
        assert refused(duel({}, {}, held(part)), "attack", with_="bite") == "held"


def test_a_stamp_is_at_minus_3_for_thrust_plus_1():
    assert (
        to_hit(duel(BRAWLER, LYING), with_="stamp"),
        harm(duel(BRAWLER, LYING), 4, with_="stamp"),
    ) == (11, 5)


def test_a_stamp_needs_a_lying_foe_or_a_foot_or_leg():
    assert refused(duel(BRAWLER, CRAWLING), "attack", with_="stamp") == "attack"
    assert to_hit(duel(BRAWLER), with_="stamp", at="left_foot") == 7


def test_a_bite_rolls_dx_or_brawling_for_thrust_less_1():
    assert to_hit(duel(skilled(brawling=12, karate=16)), with_="bite") == 12
    assert harm(duel(BRAWLER), 4, with_="bite") == 3


def test_a_mouth_that_grips_cannot_bite():
    assert refused(duel({}, {}, grip(**{"with": "mouth"})), "attack", with_="bite") == "attack"


def test_only_a_larger_biter_can_reach_the_skull_or_vitals():
    assert refused(duel({"dx": 14}), "attack", with_="bite", at="skull") == "attack"
    assert refused(duel({"dx": 14}), "attack", with_="bite", at="vitals") == "attack"
    assert to_hit(duel({"dx": 14}, {"sm": -1}), with_="bite", at="vitals") == 11


def test_a_strike_without_dx_needs_a_skill_or_its_technique():
    for strike, technique in {
        "elbow": "elbow_strike",
        "knee": "knee_strike",
        "stamp": "stamp_kick",
    }.items():
        assert refused(duel(skilled(16, boxing=16), LYING), "attack", with_=strike) == "attack"
        assert to_hit(duel(skilled(**{technique: 13}), LYING), with_=strike) == 13


def test_reach_c_steps_in_and_a_stamp_does_not():
    apart = LYING | {"hex": [1, 0]}
    for strike in ("elbow", "knee", "head_butt", "bite"):
        assert hexes(miss(duel(BRAWLER, apart), with_=strike))[0] == (1, 0)
    assert hexes(miss(duel(BRAWLER, apart), with_="stamp"))[0] == (0, 0)


def test_a_natural_weapon_has_its_own_skill_damage_and_reach():
    beast = {"attacks": {"tail": {"skill": 13, "damage": "1d+1 cut", "reach": "1-2"}}}
    assert to_hit(duel(beast, {"hex": [2, 0]}), with_="tail") == 13
    assert harm(duel(beast, STURDY), 3, with_="tail") == 6
    assert (
        refused(duel({"attacks": {"fangs": FANGS}}, {"hex": [2, 0]}), "attack", with_="fangs")
        == "attack"
    )


def test_its_part_brings_the_needs_of_a_bite_a_punch_or_a_kick():
    beast = {
        "attacks": {part: FANGS | {"part": part} for part in ("mouth", "hand", "foot", "body")}
    }
    parts = [
        held(at, hands=1) for at in ("face", "left_arm", "right_hand", "left_leg", "right_foot")
    ]
    bout = duel(beast, {"arms": 5}, *parts)
    assert [refused(bout, "attack", with_=part) for part in ("mouth", "hand", "foot")] == [
        "held"
    ] * 3
    assert to_hit(bout, with_="body") == 14


def test_a_natural_weapon_is_unarmed_and_never_swung():
    beast = {"attacks": {"tail": {"skill": 15, "damage": "sw cr", "reach": 1}}}
    assert to_defend(hit(duel(beast, {}, held(hands=1)), with_="tail"), "parry") == 8


def test_an_item_wins_over_a_natural_weapon_which_wins_over_a_row():
    beast = {"attacks": {"bite": FANGS}}
    assert to_hit(duel(beast), with_="bite") == 14
    assert to_hit(duel(beast | {"items": {"bite": KNIFE}}), with_="bite") == 12
    assert to_hit(duel(beast | {"items": {"bite": KNIFE | {"hand": None}}}), with_="bite") == 14


def test_boxing_punches_and_does_not_kick():
    assert to_hit(duel(skilled(boxing=14))) == 14
    assert to_hit(duel(skilled(boxing=14)), with_="kick") == 8
    assert to_hit(duel(skilled(boxing=14), house_rules=BASIC)) == 10


def test_boxing_parries_a_leg_at_minus_2_and_gets_3_for_a_retreat():
    boxer = skilled(boxing=16)
    assert to_defend(hit(duel({}, boxer)), "parry", retreat=[1, 0]) == 14
    assert to_defend(hit(duel(BRAWLER, boxer), with_="knee"), "parry") == 9
    assert to_defend(hit(duel(JUDOKA, boxer), "sweep"), "parry") == 9
    assert to_defend(hit(duel({}, boxer), "grapple", with_="legs"), "parry") == 9
    assert to_defend(hit(duel({}, boxer, house_rules=BASIC)), "parry") == 8


def test_the_best_parry_is_chosen_after_boxings_penalty():
    assert to_defend(hit(duel({}, skilled(boxing=16, brawling=14)), with_="kick"), "parry") == 10


def test_the_techniques_kicking_and_back_kick_count_only_in_full_close_combat():
    kicker = skilled(karate=14, kicking=13, back_kick=11)
    assert (
        to_hit(duel(kicker), with_="kick"),
        to_hit(duel(kicker), with_="kick", back_kick=True),
    ) == (13, 11)
    assert (
        to_hit(duel(kicker, house_rules=BASIC), with_="kick"),
        to_hit(duel(kicker, house_rules=BASIC), with_="kick", back_kick=True),
    ) == (12, 10)


def test_each_striking_skill_adds_damage_per_die_by_how_far_it_is_above_dx():
    assert [bonus(strong(brawling=level)) for level in (11, 12, 16)] == [0, 2, 2]
    assert [bonus(strong(boxing=level)) for level in (10, 11, 12)] == [0, 2, 4]
    assert [bonus(strong(karate=level), "kick") for level in (9, 10, 11)] == [0, 2, 4]


def test_only_a_skill_that_ties_for_best_adds_damage():
    assert bonus(strong(brawling=14, karate=13)) == 2
    assert bonus(strong(brawling=14, karate=14)) == 4
    assert bonus(strong(karate=14), "bite") == 0


def test_with_a_technique_every_skill_of_that_roll_counts():
    assert bonus(strong(brawling=14, karate=11, knee_strike=14), "knee") == 4
    assert bonus(strong(boxing=14, kicking=10), "kick") == 0


def test_basic_close_combat_adds_no_damage_for_skill():
    assert bonus(strong(karate=14), "elbow", house_rules=BASIC) == 0


def test_skill_adds_nothing_to_a_natural_weapon():
    assert (
        harm(duel(skilled(brawling=14) | {"attacks": {"fangs": FANGS}}, STURDY), 3, with_="fangs")
        == 6
    )


def test_no_other_strike_can_be_a_back_kick():
    assert refused(duel(BRAWLER), "attack", with_="knee", back_kick=True) == "attack"
