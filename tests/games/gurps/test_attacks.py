import pytest

from tests.support.gurps import BOW, HIT, JUDOKA, KNIFE, MISS, SWORD, duel, grip, held


@pytest.mark.parametrize(
    ("a", "fields", "target"),
    [
        ({"skills": {"sumo": 15, "karate": 18}}, {}, 15),
        ({}, {"at": "left_leg"}, 13),
        ({}, {"at": "left_foot"}, 12),
        ({}, {"at": "face"}, 11),
        ({}, {"at": "skull"}, 10),
        ({"sm": 2}, {}, 16),
        ({"sm": -2}, {}, 14),
        ({"arms": 4}, {"hands": 4}, 18),
        ({"posture": "kneeling", "shock": 1}, {}, 11),
        ({"posture": "lying"}, {"all_out": "determined"}, 14),
        ({}, {"rapid_strike": True}, 8),
        ({}, {"deceptive": 2}, 10),
        ({"sm": 3}, {"wild_swing": True}, 9),
        ({"shock": 2}, {"wild_swing": True}, 7),
    ],
)
def test_a_grapples_target(a, fields, target):
    assert duel({"dx": 14, **a}).do("A", "grapple", MISS, **fields).targets == {"A.attack": target}


@pytest.mark.parametrize(("rounding", "target"), [("against_attacker", 7), ("for_attacker", 8)])
def test_half_a_location_penalty_rounds_by_house_rule(rounding, target):
    bout = duel(house_rules={"location_rounding": rounding})
    assert bout.do("A", "grapple", MISS, at="neck").targets == {"A.attack": target}


@pytest.mark.parametrize(
    ("a", "b", "do", "fields"),
    [
        ({}, {"hex": [2, 0]}, "grapple", {}),
        ({}, {}, "grapple", {"hands": 3}),
        ({}, {}, "grapple", {"hands": 0}),
        ({}, {}, "grapple", {"target": "A"}),
        ({"arms": 0}, {}, "grapple", {}),
        ({}, {}, "grapple", {"deceptive": 1}),
        ({"dx": 6}, {}, "grapple", {"at": "skull"}),
        ({}, {}, "grapple", {"all_out": "double", "rapid_strike": True}),
        ({}, {}, "choke_hold", {}),
        (JUDOKA, {}, "choke_hold", {"from_": "side"}),
        ({**JUDOKA, "items": {"knife": KNIFE}}, {}, "choke_hold", {}),
        (JUDOKA, {}, "arm_lock", {}),
        ({**JUDOKA, "parried": ["B"]}, {}, "arm_lock", {"at": "neck"}),
        ({"parried": ["B"]}, {}, "arm_lock", {}),
        ({"items": {"staff": {"hand": "both"}}}, {}, "attack", {}),
        ({"items": {"knife": KNIFE}}, {}, "attack", {"limb": "right"}),
        ({"items": {"sword": {**SWORD, "hand": None}}}, {}, "attack", {"with_": "sword"}),
        ({"items": {"sword": SWORD}}, {"hex": [2, 0]}, "attack", {"with_": "sword"}),
        ({"conditions": ["crippled:left_foot"]}, {}, "attack", {"with_": "kick", "limb": "left"}),
    ],
)
def test_an_impossible_attack_is_refused_under_its_own_rule_before_any_dice(a, b, do, fields):
    assert duel(a, b).refusal("A", do, **fields).rule == do


def test_a_grapple_uses_the_hands_that_are_free():
    bout = duel({"items": {"knife": KNIFE}}).do("A", "grapple", {"A.attack": 4})
    assert bout.state["grapples"][0]["hands"] == 1


@pytest.mark.parametrize(
    ("means", "target", "hex"),
    [
        ("punch", 13, [1, 0]),
        ("kick", 11, [0, 0]),
        ("back_kick", 9, [0, 0]),
        ("Back Kick", 9, [0, 0]),
        ("knife", 12, [1, 0]),
        ("dirk", 12, [0, 0]),
    ],
)
def test_only_close_blows_step_in(means, target, hex):
    items = {"knife": KNIFE, "dirk": {**KNIFE, "hand": "left_hand", "reach": "C,1"}}
    bout = duel({"arms": 3, "skills": {"karate": 13}, "items": items}, {"hex": [1, 0]})
    bout.do("A", "attack", MISS, with_=means)
    assert (bout.targets["A.attack"], bout.fighter("A")["hex"]) == (target, hex)


@pytest.mark.parametrize(
    ("a", "fields", "rolled", "injury"),
    [
        ({}, {}, 5, 2),
        ({}, {}, 2, 0),
        ({}, {"with_": "kick"}, 5, 3),
        ({"thrust": "1d+2"}, {}, 5, 6),
        ({}, {"all_out": "strong"}, 5, 4),
        ({"thrust": "3d"}, {"all_out": "strong"}, 5, 7),
        ({"items": {"knife": KNIFE}}, {"with_": "knife"}, 1, 2),
        ({"items": {"sword": SWORD}}, {"with_": "sword"}, 4, 7),
        ({}, {"modifiers": [{"roll": "A.damage", "value": 3}]}, 2, 2),
    ],
)
def test_a_blows_damage(a, fields, rolled, injury):
    bout = duel(a, {"hp": 19}).do(
        "A", "attack", HIT | {"A.damage": rolled}, from_="unseen", **fields
    )
    assert bout.fighter("B")["hp_lost"] == injury


@pytest.mark.parametrize(
    ("b", "grapples", "roll"),
    [
        ({}, [], 4),
        ({"all_out": True}, [], 9),
        ({"conditions": ["unconscious"]}, [], 9),
        ({}, [grip(state="pinned", hands=1)], 9),
        ({}, [grip(state="bound")], 9),
    ],
)
def test_no_defence_is_owed_after_a_critical_hit_or_by_the_helpless(b, grapples, roll):
    bout = duel({}, b, *grapples).do("A", "grapple", {"A.attack": roll}, at="left_arm")
    assert (bout.state["owed"], bout.grips()["A>B@left_arm"]) == (None, "grappled")


def test_the_first_attacks_options_cover_the_second():
    bout = duel({"dx": 14}).do("A", "attack", MISS, all_out="determined", rapid_strike=True)
    assert bout.refusal("A", "grapple", rapid_strike=True).rule == "grapple"
    assert bout.refusal("A", "takedown").rule == "turn"
    assert bout.do("A", "grapple", MISS).targets == {"A.attack": 12}
    assert (bout.state["turn"], bout.fighter("A")["all_out"]) == ("B", True)
    assert not bout.do("B", "pass").fighter("A")["all_out"]


def test_a_double_attack_can_follow_up_only_an_earlier_grip():
    bout = duel({}, {}, grip(hands=1)).do("A", "grapple", HIT, at="neck", all_out="double")
    bout.do("B", "defend", with_="none")
    assert bout.refusal("A", "choke", at="neck").rule == "choke"
    assert bout.refusal("A", "release", at="neck").rule == "turn"
    assert bout.do("A", "takedown", {"A.contest": 5, "B.contest": 10}).state["turn"] == "B"
    assert not any(each["new"] for each in bout.state["grapples"])


@pytest.mark.parametrize(
    ("skills", "do", "target"),
    [
        ({"judo": 14, "wrestling": 16}, "choke_hold", 13),
        ({"judo": 14, "choke_hold": 14}, "choke_hold", 14),
        ({"judo": 14, "wrestling": 16}, "arm_lock", 16),
        ({"arm_lock": 17}, "arm_lock", 17),
    ],
)
def test_holds_roll_their_skill_or_technique(skills, do, target):
    assert (
        duel({"skills": skills}, {}, grip("neck")).do("A", do, MISS).targets["A.attack"] == target
    )


@pytest.mark.parametrize(
    ("arms", "grips"),
    [(2, {"A>B@left_arm": "locked"}), (3, {"A>B@left_arm": "locked", "A>B@torso": "grappled"})],
)
def test_an_arm_lock_takes_hands_from_other_grips_only_if_it_must(arms, grips):
    bout = duel({**JUDOKA, "arms": arms}, {}, grip(hands=1), grip("left_arm", hands=1))
    assert bout.do("A", "arm_lock", HIT).do("B", "defend", with_="none").grips() == grips


@pytest.mark.parametrize(
    ("a", "grapple", "do", "fields", "rule"),
    [
        ({}, held(), "aim", {}, "held"),
        ({}, grip(), "wait", {}, "holding"),
        ({"items": {"bow": BOW}}, held(), "attack", {"with_": "bow", "target": "B"}, "held"),
        ({"items": {"bow": BOW}}, grip(), "attack", {"with_": "bow", "target": "B"}, "holding"),
        ({"items": {"sword": SWORD}}, held(), "attack", {"with_": "sword"}, "held"),
        ({"items": {"knife": KNIFE}}, held("right_hand"), "attack", {"with_": "knife"}, "held"),
        ({"items": {"knife": KNIFE}}, held("left_arm"), "attack", {"target": "B"}, "held"),
        ({}, held("left_leg"), "attack", {"with_": "kick", "limb": "left"}, "held"),
        ({}, held(), "grapple", {"target": "C"}, "held"),
        ({}, grip(), "grapple", {"target": "C"}, "holding"),
        ({}, held(state="pinned"), "takedown", {}, "held"),
        ({}, held(state="pinned"), "other", {"note": "kneels"}, "held"),
        ({}, held(state="bound"), "break_free", {}, "held"),
        ({"conditions": ["stunned"]}, held(), "aim", {}, "turn"),
    ],
)
def test_a_grapple_restricts_both_sides(a, grapple, do, fields, rule):
    assert duel(a, {}, grapple, c={"hex": [1, 0]}).refusal("A", do, **fields).rule == rule


@pytest.mark.parametrize(
    ("grapples", "target"),
    [
        ([held()], 6),
        ([held("neck")], 10),
        ([held("neck", "choked", choke_hold=True)], 6),
        ([held("neck", "choked", choke_hold=True), held()], 6),
    ],
)
def test_a_body_grip_costs_four_dx_once(grapples, target):
    assert duel({}, {"arms": 4}, *grapples).do("A", "attack", MISS).targets["A.attack"] == target


def test_an_attack_with_no_target_passes_over_the_dead():
    bout = duel({}, {"conditions": ["dead"]}, c={})
    assert bout.do("A", "grapple", {"A.attack": 3}).grips() == {"A>C@torso": "grappled"}
    bout = duel({}, {"conditions": ["dead"]})
    assert bout.do("A", "grapple", {"A.attack": 3}).grips() == {"A>B@torso": "grappled"}
