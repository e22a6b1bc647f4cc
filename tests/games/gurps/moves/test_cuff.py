from tests.support.close_combat import cuffs, hexes, hit, land, passes, postures, refused, skilled
from tests.support.gurps import (
    KNEELING,
    KNIFE,
    LYING,
    contest,
    contested,
    duel,
    grip,
    held,
    to_defend,
    to_hit,
)

ARM = grip("right_arm")
ONE_WRIST = grip("right_arm", wrists=1)
WON, LOST = contest(5, 14), contest(14, 5)


def cuff(bout, rolls=WON, **fields):
    return bout.do("A", "cuff", rolls, **fields)


def cuffed(a=None, b=None, *others, **setup):
    """A wears B's cuffs."""
    return duel(a, b, cuffs("B", "A"), *others, **setup)


def test_cuffing_is_the_best_of_dx_less_2_judo_less_1_wrestling_less_2_and_the_technique():
    assert contested(cuff(duel(skilled(13) | {"st": 18}, {}, ARM)))[0] == 11
    assert contested(cuff(duel(skilled(judo=14, wrestling=14, sumo=18), {}, ARM)))[0] == 13
    assert contested(cuff(duel(skilled(wrestling=16), {}, ARM)))[0] == 14
    assert contested(cuff(duel(skilled(judo=13, handcuffing=15), {}, ARM)))[0] == 15


def test_they_resist_with_dx_or_a_grappling_skill_and_never_st():
    assert contested(cuff(duel({}, {"st": 18} | skilled(sumo=12), ARM)))[1] == 12


def test_both_take_the_modifiers_of_a_takedown():
    assert contested(
        cuff(duel({"dx": 16, "shock": 1} | KNEELING, {"shock": 3} | LYING, grip()))
    ) == (11, 6)
    assert contested(cuff(duel({"dx": 16}, {}, ARM, held("left_leg", hands=1)))) == (10, 10)


def test_it_needs_a_grip_by_hands_from_an_earlier_turn():
    assert refused(duel(), "cuff") == "cuff"
    assert refused(duel({}, {}, grip(**{"with": "legs"})), "cuff") == "cuff"
    assert refused(land(duel(), "grapple", all_out="double"), "cuff") == "cuff"


def test_any_pin_will_do():
    assert cuff(duel({}, {}, grip(state="pinned", **{"with": "legs"})), {}).grips() == {
        "A>B@torso": "bound"
    }


def test_it_needs_a_free_hand_or_two_hands_in_the_grip():
    assert refused(duel({"items": {"knife": KNIFE}}, {}, grip(hands=1)), "cuff") == "cuff"
    assert contested(cuff(duel({}, {}, grip("left_arm", hands=1)))) == (8, 10)


def test_nobody_is_cuffed_twice():
    assert refused(duel({}, {}, grip(), cuffs("C"), c={}), "cuff", target="B") == "cuff"


def test_the_first_win_cuffs_one_wrist():
    (grapple,) = cuff(duel({}, {}, ARM)).state["grapples"]
    assert (grapple["state"], grapple["wrists"]) == ("grappled", 1)


def test_a_tie_or_a_loss_changes_nothing():
    for rolls in (contest(8, 10), LOST):
        (grapple,) = cuff(duel({}, {}, ONE_WRIST), rolls).state["grapples"]
        assert (grapple["state"], grapple["wrists"]) == ("grappled", 1)


def test_the_one_wrist_lasts_only_as_long_as_the_grip():
    bout = land(duel({}, {}, ONE_WRIST).do("A", "release"), "grapple", at="right_arm")
    assert bout.state["grapples"][0]["wrists"] == 0


def test_the_one_wrist_outlasts_a_change_of_the_grips_state():
    bout = land(duel(skilled(judo=14), {}, ONE_WRIST), "arm_lock")
    assert cuff(passes(bout, "B")).grips() == {"A>B@right_arm": "bound"}


def test_the_second_win_binds_them_in_cuffs_and_ends_the_holders_other_grips():
    bout = duel({"arms": 3}, {}, ONE_WRIST | {"hands": 2}, grip("neck", hands=1))
    (bond,) = cuff(bout, at="right_arm").state["grapples"]
    assert (bond["at"], bond["state"], bond["bond"], bond["hands"]) == (
        "right_arm",
        "bound",
        "cuffs",
        0,
    )


def test_a_choke_or_a_lock_can_become_cuffs():
    assert cuff(duel({}, {}, grip("neck", "choked", wrists=1))).fighter("B")["conditions"] == []
    assert cuff(duel({}, {}, grip("left_leg", "locked", wrists=1))).grips() == {
        "A>B@left_leg": "bound"
    }


def test_the_pinned_and_the_unconscious_are_cuffed_at_once_with_no_roll():
    for bout in (
        duel({}, {}, grip(state="pinned")),
        duel({}, {"conditions": ["unconscious"]}, grip()),
    ):
        assert cuff(bout, {}).grips() == {"A>B@torso": "bound"}


def test_a_foe_whom_somebody_else_pins_does_not_resist():
    bout = cuff(duel({}, {}, ARM, grip(state="pinned", holder="C"), c={}), {}, target="B")
    assert bout.grips()["A>B@right_arm"] == "bound"


def test_an_all_out_foe_who_may_not_resist_loses_only_one_wrist():
    bout = cuff(duel({}, {"all_out": True}, ARM, house_rules={"all_out_resists": False}), {})
    assert (bout.grips(), bout.state["grapples"][0]["wrists"]) == ({"A>B@right_arm": "grappled"}, 1)


def test_the_cuffed_drop_what_they_hold_and_lose_their_grips_by_hands():
    bout = duel(
        {"dx": 16},
        {"items": {"knife": KNIFE}},
        grip(wrists=1),
        held("neck", hands=1),
        held("left_arm", **{"with": "mouth"}),
    )
    cuff(bout)
    assert bout.fighter("B")["holding"] == []
    assert bout.grips() == {"A>B@torso": "bound", "B>A@left_arm": "grappled"}


def test_the_cuffed_have_no_free_hands_or_elbows():
    bout = cuffed(skilled(brawling=14) | {"items": {"knife": KNIFE | {"hand": None}}})
    assert refused(bout, "attack") == refused(bout, "attack", with_="elbow") == "attack"
    assert refused(bout, "grapple") == "grapple"
    assert refused(bout, "ready", item="knife") == "move"
    assert refused(bout, "feint", with_="punch") == "maneuver"
    assert refused(hit(cuffed(turn="B"), by="B"), "defend", with_="parry") == "defend"


def test_the_cuffed_take_1_off_dx_based_rolls_and_no_more():
    assert to_hit(cuffed(), with_="kick") == 7
    assert to_hit(duel({}, {}, cuffs("B", "A", "torso")), with_="head_butt") == 7
    assert to_hit(cuffed(), "grapple", with_="mouth") == 9


def test_the_cuffed_move_and_rise_and_aim_as_free_fighters():
    assert hexes(cuffed().do("A", "move", to=[5, 0])) == ((5, 0), (0, 0))
    assert postures(cuffed(LYING).do("A", "posture", to="kneeling"))[0] == "kneeling"
    assert cuffed().do("A", "evaluate").state["turn"] == "B"


def test_the_cuffed_dodge_and_retreat_unhindered():
    assert to_defend(hit(duel({}, {}, cuffs())), retreat=[1, 0]) == 11


def test_the_cuffed_resist_a_pin_and_can_break_free_of_a_grip():
    assert "B.contest" in duel({}, LYING, cuffs(), grip()).do("A", "pin", contest()).targets
    bout = cuffed({}, {}, held()).do("A", "break_free", contest(3, 17))
    assert bout.grips() == {"B>A@right_arm": "bound"}


def test_cuffs_cannot_be_broken_out_of():
    assert refused(cuffed(), "break_free") == "break_free"


def test_untie_removes_cuffs_but_not_by_their_wearer():
    assert duel({}, {}, cuffs()).do("A", "untie").grips() == {}
    assert refused(cuffed(), "untie", target="A") == "bind"


def test_a_pinned_foe_in_cuffs_can_be_roped_as_well():
    bout = duel({}, {}, cuffs(), grip(state="pinned")).do("A", "bind")
    assert bout.grips() == {"A>B@right_arm": "bound", "A>B@torso": "bound"}
    assert refused(bout, "move", by="B", to=[1, 0]) == "held"
