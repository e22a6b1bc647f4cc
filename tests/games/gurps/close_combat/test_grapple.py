from tests.support.close_combat import (
    FANGS,
    STURDY,
    dice,
    hexes,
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
    BASIC,
    BOW,
    JUDOKA,
    KNEELING,
    KNIFE,
    LYING,
    SWORD,
    contest,
    contested,
    duel,
    grip,
    held,
    to_hit,
)

SNAKE = {"arms": 0, "st": 15, "traits": ["constriction"]}
WOLF = {"arms": 0, "attacks": {"fangs": FANGS, "tusk": FANGS | {"skill": 16}}}
SWORDSMAN = {"items": {"sword": SWORD}}


def by(means, at="torso", **fields):
    return grip(at, **{"with": means}, **fields)


def made(bout):
    return [(each["at"], each["with"], each["hands"]) for each in bout.state["grapples"]]


def test_legs_mouth_and_body_use_no_hands_and_count_as_two_one_and_two():
    assert made(land(duel({"arms": 0}), "grapple", with_="legs")) == [("torso", "legs", 2)]
    assert made(land(duel({"arms": 0}), "grapple", with_="mouth")) == [("torso", "mouth", 1)]
    assert made(land(duel(SNAKE), "grapple", with_="body")) == [("torso", "body", 2)]
    assert made(land(duel({}, {}, by("legs")), "grapple", at="neck"))[1] == ("neck", "hands", 2)


def test_a_larger_fighters_mouth_counts_as_two():
    assert made(land(duel({}, {"sm": -1}), "grapple", with_="mouth")) == [("torso", "mouth", 2)]


def test_each_makes_one_grip_at_a_time():
    for means in ("legs", "mouth", "body"):
        assert (
            refused(duel(SNAKE, {}, by(means)), "grapple", with_=means, at="left_arm") == "grapple"
        )


def test_what_they_count_as_goes_into_a_choke_and_against_break_free():
    assert contested(duel({}, {}, by("mouth", "neck")).do("A", "choke", contest())) == (5, 10)
    assert contested(duel(SNAKE, {}, by("body"), turn="B").do("B", "break_free", contest())) == (
        20,
        10,
    )
    both = by("mouth", "left_arm"), grip(hands=1)
    assert contested(duel({}, {}, *both, turn="B").do("B", "break_free", contest())) == (15, 10)


def test_they_are_never_free_hands_in_a_pin():
    assert contested(duel(SNAKE | {"st": 12}, LYING, by("body")).do("A", "pin", contest())) == (
        12,
        13,
    )


def test_they_cannot_be_regripped_or_become_a_lock_or_choke_hold():
    assert refused(duel({}, {}, by("legs")), "regrip", hands=1) == "holding"
    assert (
        refused(duel(JUDOKA, {}, by("mouth", "left_arm")), "arm_lock", at="left_arm") == "arm_lock"
    )
    assert refused(duel(JUDOKA, {}, by("legs", "neck")), "choke_hold") == "choke_hold"


def test_they_stay_when_hands_run_short():
    lame = {"conditions": ["crippled:left_arm", "crippled:right_arm"]}
    assert made(duel({}, {}, by("legs")).do("gm", "adjust", target="A", set=lame)) == [
        ("torso", "legs", 2)
    ]


def test_legs_grab_at_minus_2():
    assert to_hit(duel(JUDOKA), "grapple", with_="legs", at="neck") == 9


def test_scissors_hold_replaces_that_level_at_a_leg_only():
    expert = skilled(judo=14, scissors_hold=14)
    assert to_hit(duel(expert), "grapple", with_="legs", at="left_leg") == 13
    assert to_hit(duel(expert), "grapple", with_="legs") == 12


def test_legs_must_both_be_sound_and_free():
    assert refused(duel({}, {}, held("left_foot")), "grapple", with_="legs") == "held"
    assert (
        refused(duel({"conditions": ["crippled:right_foot"]}), "grapple", with_="legs") == "grapple"
    )


def test_posture_hinders_a_grab_by_legs_only_against_a_standing_foe():
    assert to_hit(duel(JUDOKA | LYING), "grapple", with_="legs") == 8
    assert to_hit(duel(JUDOKA | LYING, KNEELING), "grapple", with_="legs") == 12


def test_a_grab_by_legs_leaves_the_grabber_lying_hit_or_miss():
    assert postures(miss(duel(), "grapple", with_="legs")) == ("lying", "standing")
    assert postures(land(duel(), "grapple", with_="legs")) == ("lying", "standing")


def test_legs_add_2_to_st_in_follow_ups_and_against_break_free():
    assert contested(duel({}, {}, by("legs", "neck")).do("A", "choke", contest(14)))[0] == 12
    assert contested(duel({}, {}, by("legs", "left_arm")).do("A", "twist", contest(14)))[0] == 8
    assert contested(duel({}, LYING, by("legs")).do("A", "pin", contest()))[0] == 12
    assert contested(duel({}, {}, by("legs"), turn="B").do("B", "break_free", contest()))[0] == 17


def test_legs_take_2_from_dx_and_skills_in_follow_ups():
    assert (
        contested(duel(LYING | skilled(judo=18), {}, by("legs")).do("A", "takedown", contest()))[0]
        == 12
    )


def test_legs_do_nothing_for_the_follow_up_of_another_grip():
    assert (
        contested(duel({}, {}, by("legs"), grip("neck")).do("A", "choke", contest(), at="neck"))[0]
        == 10
    )


def test_while_the_legs_grip_there_is_no_rising_and_no_attack_by_leg():
    bout = duel(LYING | skilled(karate=18), {}, by("legs"))
    assert refused(bout, "posture", to="sitting") == "move"
    assert (
        refused(bout, "attack", with_="kick") == refused(bout, "attack", with_="knee") == "attack"
    )
    assert refused(bout, "sweep") == "sweep"


def test_a_crippled_leg_ends_a_grip_by_legs():
    bout = duel(LYING, {}, by("legs")).do(
        "gm", "injure", dice(A_knockdown=9), target="A", damage=4, at="left_foot"
    )
    assert bout.grips() == {}


def test_a_mouth_rolls_dx_or_brawling_with_the_locations_full_penalty():
    assert to_hit(duel(skilled(brawling=13, judo=17)), "grapple", with_="mouth", at="neck") == 8


def test_a_mouth_rolls_its_first_natural_weapon_instead():
    assert to_hit(duel(WOLF | {"dx": 17}), "grapple", with_="mouth", at="left_arm") == 12


def test_a_grip_by_mouth_has_the_needs_of_a_bite():
    assert refused(duel({}, {}, held("face")), "grapple", with_="mouth") == "held"
    assert refused(duel({"dx": 16}), "grapple", with_="mouth", at="skull") == "grapple"


def test_a_grip_by_body_needs_constriction():
    assert refused(duel(), "grapple", with_="body") == "grapple"


def test_a_bite_that_holds_grips_where_it_wounds():
    bout = land(
        duel(WOLF, STURDY), "attack", dice(A_damage=1), with_="fangs", at="left_leg", hold=True
    )
    assert (made(bout), hp_lost(bout)) == ([("left_leg", "mouth", 1)], (0, 3))


def test_it_holds_even_if_it_does_no_injury_and_the_torso_for_the_groin():
    assert made(land(duel(), "attack", dice(A_damage=1), with_="bite", at="groin", hold=True)) == [
        ("torso", "mouth", 1)
    ]


def test_it_makes_no_grip_where_the_biter_has_one():
    bout = land(duel({}, {}, grip()), "attack", dice(A_damage=1), with_="bite", hold=True)
    assert made(bout) == [("torso", "hands", 2)]


def test_a_bite_that_holds_undoes_a_retreat():
    bout = hit(duel(), with_="bite", hold=True).do(
        "B", "defend", dice(B_defense=16, A_damage=1), retreat=[1, 0]
    )
    assert hexes(bout) == ((0, 0), (0, 0))


def test_only_a_bite_can_hold():
    assert refused(duel(), "attack", hold=True) == "attack"


def test_a_constrictor_squeezes_a_torso_of_its_own_size_only_in_full_close_combat():
    assert contested(duel(SNAKE, {}, by("body")).do("A", "choke", contest(16))) == (15, 10)
    assert refused(duel(SNAKE, {}, by("body"), house_rules=BASIC), "choke") == "choke"
    assert refused(duel(SNAKE, {"sm": 1}, by("body")), "choke") == "choke"


def test_a_weapon_is_grabbed_at_minus_4_by_the_hand_that_holds_it():
    assert to_hit(duel(JUDOKA, SWORDSMAN), "grapple", item="sword") == 10
    assert land(duel({}, {"items": {"bow": BOW}}), "grapple", item="bow").grips() == {
        "A>B@left_hand": "grappled"
    }
    assert made(
        land(duel({}, {"items": {"axe": SWORD | {"hand": "both"}}}), "grapple", item="axe")
    ) == [("right_hand", "hands", 2)]


def test_only_hands_can_grab_it_and_only_from_the_foes_hand():
    assert refused(duel({}, SWORDSMAN), "grapple", item="sword", with_="mouth") == "grapple"
    assert (
        refused(duel({}, {"items": {"sword": SWORD | {"hand": None}}}), "grapple", item="sword")
        == "grapple"
    )


def test_a_won_disarm_through_that_grip_takes_the_weapon_and_ends_the_grip():
    bout = duel({}, SWORDSMAN, grip("right_hand", item="sword")).do("A", "disarm", contest(5, 16))
    assert (bout.grips(), bout.fighter("B")["items"], bout.fighter("A")["holding"]) == ({}, {}, [])
    assert (
        to_hit(passes(passes(bout, "B").do("A", "ready", item="sword"), "B"), with_="sword") == 14
    )


def test_a_lost_disarm_ends_the_grip_and_a_tie_keeps_it():
    tug = grip("right_hand", item="sword")
    assert duel({}, SWORDSMAN, tug).do("A", "disarm", contest(16, 5)).grips() == {}
    assert duel({}, SWORDSMAN, tug).do("A", "disarm", contest()).grips() == {
        "A>B@right_hand": "grappled"
    }


def test_a_weapon_that_is_taken_does_not_replace_one_of_the_same_name():
    bout = duel({"items": {"sword": KNIFE}}, SWORDSMAN, grip("right_hand", item="sword"))
    items = bout.do("A", "disarm", contest(5, 16)).fighter("A")["items"]
    assert sorted(item["skill"] for item in items.values()) == [12, 14]


def test_a_beast_without_hands_is_told_what_it_can_use():
    assert "`with: fangs`" in duel(WOLF).refusal("A", "attack").message
    assert "`with: body`" in duel(SNAKE).refusal("A", "grapple").message
