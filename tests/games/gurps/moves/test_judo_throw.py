from tests.support.close_combat import (
    STURDY,
    cuffs,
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
    KNEELING,
    KNIFE,
    SWORD,
    contest,
    contested,
    duel,
    grip,
    held,
    notes,
    to_defend,
    to_hit,
)

JUDO = skilled(12, judo=15)
WON = contest(8, 12, B_stun=9)
LOST = contest(14, 5)


def gripping(a=JUDO, b=None, *others, **setup):
    return duel(a, b, grip("left_arm"), *others, **setup)


def parried(a=JUDO, b=None, **parry):
    """A has parried B's kick from a yard away."""
    bout = hit(duel(a, {"dx": 13, "hex": [1, 0]} | (b or {}), turn="B"), by="B", with_="kick")
    to_defend(bout, "parry", by="A", **parry)
    return bout


def throw(bout, rolls=WON, **fields):
    return bout.do("A", "judo_throw", rolls, **fields)


def test_a_throw_needs_judo_or_the_technique():
    assert refused(gripping(skilled(wrestling=16)), "judo_throw") == "judo_throw"
    assert contested(throw(gripping(skilled(judo_throw=13)))) == (13, 10)


def test_the_technique_replaces_judo_even_when_it_is_lower():
    assert contested(throw(gripping(skilled(judo=15, judo_throw=13)))) == (13, 10)


def test_a_throw_needs_a_standing_foe():
    assert refused(gripping(b=KNEELING), "judo_throw") == "judo_throw"


def test_a_throw_needs_a_hand_that_is_free_or_grips_the_foe():
    armed = JUDO | {"items": {"sword": SWORD | {"hand": "both"}}}
    assert refused(duel(armed, {}, grip(**{"with": "mouth"})), "judo_throw") == "judo_throw"


def test_a_throw_needs_an_earlier_grip_or_a_parry():
    assert refused(duel(JUDO), "judo_throw") == "judo_throw"


def test_a_grip_made_in_this_turn_is_too_new_to_throw_from():
    bout = land(duel(JUDO), "grapple", all_out="double")
    assert refused(bout, "judo_throw") == "judo_throw"


def test_from_a_grip_it_is_judo_against_their_best_of_st_dx_and_the_grappling_skills():
    assert contested(throw(gripping(b={"st": 13}))) == (15, 13)
    assert contested(throw(gripping(b=skilled(11, sumo=14, karate=18)))) == (15, 14)


def test_the_throwers_st_never_counts():
    assert contested(throw(gripping(JUDO | {"st": 20}))) == (15, 10)


def test_they_resist_as_they_would_a_takedown():
    wrestler = {"st": 13} | skilled(wrestling=12)
    assert contested(throw(gripping(b=wrestler))) == (15, 15)
    assert contested(throw(duel(JUDO, {"dx": 16}, grip("left_leg")))) == (15, 12)


def test_the_contest_takes_every_modifier_of_an_attack_roll():
    assert contested(throw(gripping(JUDO | KNEELING | {"shock": 1}))) == (12, 10)
    assert contested(throw(gripping(JUDO, {}, held()))) == (11, 10)
    assert contested(throw(gripping(), all_out="determined")) == (19, 10)
    assert contested(throw(gripping(), committed="determined")) == (17, 10)
    assert contested(throw(gripping(), LOST, rapid_strike=True)) == (9, 10)


def test_a_tie_or_a_loss_throws_nobody_and_keeps_the_grip():
    for rolls in (contest(13, 8), LOST):
        bout = throw(gripping(), rolls)
        assert postures(bout) == ("standing", "standing")
        assert bout.grips() == {"A>B@left_arm": "grappled"}


def test_a_critical_failure_ends_the_throwers_grips_on_them():
    assert throw(gripping(JUDO, {}, held("face")), contest(18, 9)).grips() == {
        "B>A@face": "grappled"
    }


def test_the_contest_cannot_be_deceptive_or_telegraphic():
    assert refused(gripping(), "judo_throw", deceptive=1) == "judo_throw"
    assert refused(gripping(), "judo_throw", telegraphic=True) == "judo_throw"


def test_after_a_judo_parry_it_steps_in_and_rolls_to_hit_with_no_location_penalty():
    bout = parried()
    assert to_hit(bout, "judo_throw") == 15
    assert hexes(bout) == ((1, 0), (1, 0))


def test_judo_wins_a_tie_for_the_parry():
    assert to_hit(parried(skilled(judo=14, wrestling=14, karate=14)), "judo_throw") == 14


def test_a_parry_with_another_skill_sets_up_no_throw():
    wrestler = skilled(judo=12, wrestling=16)
    assert refused(parried(wrestler), "judo_throw") == "judo_throw"
    assert to_hit(parried(wrestler, skill="judo"), "judo_throw") == 12


def test_a_one_handed_judo_parry_sets_up_a_throw():
    assert to_hit(parried(JUDO | {"items": {"knife": KNIFE}}, skill="judo"), "judo_throw") == 15


def test_the_chance_from_a_parry_lasts_one_turn():
    assert refused(passes(parried(), "AB"), "judo_throw") == "judo_throw"


def test_a_retreat_can_take_the_foe_out_of_reach():
    assert refused(parried(retreat=[-1, 0]), "judo_throw") == "judo_throw"


def test_a_throw_after_a_parry_can_be_defended():
    bout = hit(parried(), "judo_throw", deceptive=2)
    assert to_defend(bout) == 6
    assert postures(bout) == ("standing", "standing")


def test_a_throw_that_is_not_defended_undoes_the_retreat():
    bout = hit(parried(), "judo_throw").do(
        "B", "defend", dice(B_defense=16, B_stun=9), retreat=[2, 0]
    )
    assert (postures(bout), hexes(bout)) == (("standing", "lying"), ((1, 0), (1, 0)))


def test_the_foe_lies_in_the_throwers_hex_or_within_a_yard_of_it():
    assert hexes(throw(gripping(b={"hex": [0, 1]}))) == ((0, 0), (0, 0))
    assert hexes(throw(gripping(), to=[-1, 1])) == ((0, 0), (-1, 1))
    assert refused(gripping(), "judo_throw", to=[1, 1]) == "judo_throw"


def test_all_grips_by_the_thrown_and_on_them_end_but_bonds_stay():
    others = grip("neck", holder="C"), cuffs("C")
    assert throw(gripping(JUDO, {}, *others, c={}), target="B").grips() == {
        "C>B@right_arm": "bound"
    }
    assert (
        throw(gripping(JUDO, {}, grip(holder="B", held="C", hands=1), c={}), target="B").grips()
        == {}
    )


def test_keep_grip_keeps_only_the_throwers():
    bout = throw(gripping(JUDO, {}, grip("neck", holder="C"), c={}), target="B", keep_grip=True)
    assert bout.grips() == {"A>B@left_arm": "grappled"}


def test_a_foe_who_is_kept_hold_of_lands_in_the_throwers_hex_whatever_to_says():
    assert hexes(throw(gripping(), keep_grip=True, to=[1, 0])) == ((0, 0), (0, 0))


def test_the_thrown_roll_ht_or_are_stunned_but_drop_nothing():
    bout = throw(gripping(b={"ht": 12, "items": {"knife": KNIFE}}), WON | dice(B_stun=13))
    assert bout.targets["B.stun"] == 12
    assert (bout.fighter("B")["conditions"], bout.fighter("B")["holding"]) == (
        ["stunned"],
        ["knife"],
    )


def test_a_damaging_throw_takes_1_and_the_full_penalty_of_its_location():
    assert contested(throw(gripping(), LOST, damaging=True)) == (14, 10)
    assert contested(throw(gripping(), LOST, damaging=True, at="neck")) == (9, 10)
    assert to_hit(parried(), "judo_throw", damaging=True, at="left_arm") == 12


def test_a_damaging_throw_does_thrust_less_1():
    bout = throw(gripping(JUDO | {"st": 13}, STURDY), WON | dice(A_damage=5), damaging=True)
    assert hp_lost(bout) == (0, 4)
    assert list(bout.targets)[2:] == ["A.damage", "B.stun"]


def test_a_damaging_throw_cannot_aim_at_the_vitals_or_groin():
    assert refused(gripping(), "judo_throw", damaging=True, at="vitals") == "judo_throw"
    assert refused(gripping(), "judo_throw", damaging=True, at="groin") == "judo_throw"


def test_whoever_the_damage_stuns_does_not_roll_stun():
    rolls = WON | dice(A_damage=6, B_knockdown=12)
    bout = throw(gripping(JUDO | {"st": 15}), rolls, damaging=True)
    assert "B.stun" not in bout.targets
    assert bout.fighter("B")["conditions"] == ["stunned"]


def test_a_sacrifice_throw_gets_2_in_the_contest_or_takes_1_off_the_defence():
    assert contested(throw(gripping(), sacrifice=True)) == (17, 10)
    assert to_hit(parried(), "judo_throw", sacrifice=True) == 15
    assert to_defend(hit(parried(), "judo_throw", sacrifice=True)) == 7


def test_a_sacrifice_leaves_the_thrower_lying_and_all_out_whatever_happens():
    for bout in (
        throw(gripping(), LOST, sacrifice=True),
        miss(parried(), "judo_throw", sacrifice=True),
    ):
        assert postures(bout) == ("lying", "standing")
        assert bout.fighter("A")["all_out"]


def test_the_technique_for_a_sacrifice_comes_before_that_for_a_throw():
    expert = skilled(judo=12, judo_throw=14, sacrifice_throw=13)
    assert contested(throw(gripping(expert), sacrifice=True)) == (15, 10)
    assert contested(throw(gripping(expert))) == (14, 10)


def test_a_sacrifice_goes_with_no_option():
    options = {
        "all_out": "strong",
        "rapid_strike": True,
        "deceptive": 1,
        "wild_swing": True,
        "from_": "side",
        "telegraphic": True,
        "committed": "determined",
        "extra_attack": True,
    }
    bout = parried(JUDO | {"traits": ["extra_attack"]})
    for option, value in options.items():
        assert refused(bout, "judo_throw", sacrifice=True, **{option: value}) == "judo_throw"


def test_a_sacrifice_cannot_be_the_second_half_of_a_rapid_strike():
    bout = throw(gripping(), LOST, rapid_strike=True)
    assert refused(bout, "judo_throw", sacrifice=True) == "judo_throw"


def test_a_throw_can_be_the_second_attack_of_a_turn():
    bout = miss(gripping(), with_="kick", all_out="double")
    assert postures(throw(bout)) == ("standing", "lying")
    assert bout.state["turn"] == "B"


def test_a_fighter_in_cuffs_has_no_hand_to_throw_with():
    assert (
        refused(duel(JUDO | {"throwable": ["B"]}, {}, cuffs("B", "A")), "judo_throw")
        == "judo_throw"
    )


def test_a_critical_failure_that_wins_throws_them_and_keeps_no_grip():
    bout = throw(gripping(), contest(17, 16, B_stun=9), keep_grip=True)
    assert (postures(bout), bout.grips()) == (("standing", "lying"), {})


def test_the_ruling_says_when_to_or_at_is_passed_over():
    assert notes(throw(gripping(), keep_grip=True, to=[1, 0], at="face")) == [
        "With `keep_grip`, B lands in A's hex.",
        "The throw is not `damaging`, so its `at` changes nothing.",
    ]
