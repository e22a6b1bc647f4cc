import pytest

from tests.support.gurps import JUDOKA, KNIFE, contest, contested, duel, grip, held

DOWN = {"posture": "lying"}
CHOKE_HOLD = {"at": "neck", "state": "choked", "choke_hold": True}


@pytest.mark.parametrize(
    ("rule", "roll", "postures", "holders"),
    [
        ("slips", 8, ["standing", "lying"], "AB"),
        ("slips", 10, ["standing", "standing"], "AB"),
        ("slips", 12, ["standing", "standing"], "B"),
        ("falls", 8, ["standing", "lying"], "A"),
        ("falls", 10, ["standing", "standing"], "AB"),
        ("falls", 12, ["lying", "standing"], "B"),
    ],
)
def test_what_a_takedown_costs_its_loser(rule, roll, postures, holders):
    bout = duel({}, {}, grip(), held(), house_rules={"takedown_loser": rule})
    bout.do("A", "takedown", contest(roll))
    assert [bout.fighter(name)["posture"] for name in "AB"] == postures
    assert "".join(key[0] for key in bout.grips()) == holders


def test_a_takedown_uses_legs_and_shock_hinders_only_the_attacker():
    nimble = {"dx": 18, "shock": 2}
    bout = duel({**nimble, "posture": "kneeling"}, nimble, grip("left_foot"), held("right_arm"))
    assert contested(bout.do("A", "takedown", contest())) == (14, 14)


@pytest.mark.parametrize(
    ("a", "b", "targets"),
    [
        ({"sm": 1}, {}, (13, 10)),
        ({}, {"sm": 2, "arms": 3}, (10, 19)),
        ({}, {"items": {"k": KNIFE}}, (13, 10)),
    ],
)
def test_size_and_free_hands_help_in_a_pin(a, b, targets):
    assert contested(duel(a, b | DOWN, grip()).do("A", "pin", contest())) == targets


def test_a_pin_ends_its_own_choke_and_the_victims_grips():
    bout = duel({}, {"posture": "kneeling"}, grip(**CHOKE_HOLD), held()).do(
        "A", "pin", contest(9, 11)
    )
    assert bout.grips() == {"A>B@neck": "pinned"}
    assert (bout.fighter("B")["posture"], bout.fighter("B")["conditions"]) == ("lying", [])


def test_the_unconscious_are_pinned_without_a_roll():
    bout = duel({}, {"conditions": ["unconscious"]}, grip("neck")).do("A", "pin")
    assert bout.grips() == {"A>B@neck": "pinned"}


def test_pin_grip_decides_which_grips_fit():
    grips = grip("neck", hands=1), grip(hands=1)
    assert duel({}, DOWN, *grips).refusal("A", "pin").rule == "pin"
    bout = duel({}, DOWN, *grips, house_rules={"pin_grip": "torso"})
    assert bout.refusal("A", "pin", at="neck").rule == "pin"
    assert bout.do("A", "pin", contest(9, 11)).grips()["A>B@torso"] == "pinned"


@pytest.mark.parametrize(
    ("grapples", "do"),
    [
        ([], "takedown"),
        ([grip()], "pin"),
        ([grip()], "choke"),
        ([grip("face")], "choke"),
        ([grip("neck", "pinned")], "choke"),
        ([grip()], "twist"),
        ([grip("left_arm")], "disarm"),
        ([grip("left_arm")], "lock_damage"),
        ([grip()], "bind"),
        ([], "break_free"),
    ],
)
def test_a_follow_up_needs_the_right_grip(grapples, do):
    assert duel({}, {}, *grapples).refusal("A", do).rule == do


@pytest.mark.parametrize(
    ("a", "grapple", "do", "target"),
    [
        ({}, grip("neck", hands=1), "choke", 5),
        ({"arms": 4}, grip("neck", hands=4), "choke", 14),
        ({"sm": 1}, grip(), "choke", 5),
        ({"sm": 1, "traits": ["constriction"]}, grip(), "choke", 10),
        ({}, grip(**CHOKE_HOLD), "choke", 13),
        ({"st": 15, "lifting_st": 1, "fp_lost": 7}, grip("neck"), "choke", 9),
        ({"skills": {"neck_snap": 9}}, grip("skull"), "twist", 9),
        ({"skills": {"neck_snap": 9}}, grip("left_leg"), "twist", 6),
        ({**JUDOKA, "shock": 1}, grip("left_arm", "locked"), "lock_damage", 13),
        ({**JUDOKA, "st": 12, "shock": 4}, grip("left_arm", "locked"), "lock_damage", 12),
    ],
)
def test_squeezes_roll_against_the_better_of_st_and_ht(a, grapple, do, target):
    assert contested(duel(a, {"ht": 12}, grapple).do("A", do, contest(16, 5))) == (target, 12)


@pytest.mark.parametrize(("dr", "hp", "state"), [(1, 7, "choked"), (3, 10, "grappled")])
def test_a_choke_takes_hold_only_if_it_injures(dr, hp, state):
    bout = duel({}, {"dr": {"neck": {"flexible": dr}}}, grip("neck")).do("A", "choke", contest(7))
    assert (bout.fighter("B")["hp"], bout.grips()["A>B@neck"]) == (hp, state)


def test_twisting_a_head_hurts_the_neck():
    bout = duel({}, {}, grip("skull")).do("A", "twist", contest(5, 12, A_damage=3))
    assert bout.fighter("B")["hp"] == 6


def test_a_lock_ignores_flexible_armour_and_works_once_a_turn():
    dr = {"arm": {"natural": 1, "rigid": 1, "flexible": 5}}
    bout = duel(JUDOKA, {"dr": dr}, grip("left_arm", "locked")).do("A", "lock_damage", contest(9))
    assert (bout.fighter("B")["hp"], bout.state["turn"]) == (7, "A")
    assert bout.refusal("A", "lock_damage").rule == "lock_damage"


def test_a_crippled_arm_in_a_lock_still_shocks_and_stuns():
    bout = duel(JUDOKA, {"conditions": ["crippled:left_arm"]}, grip("left_arm", "locked"))
    victim = bout.do("A", "lock_damage", contest(8, B_knockdown=11)).fighter("B")
    assert (victim["hp"], victim["shock"], victim["conditions"][-1]) == (10, 4, "stunned")


def test_a_disarm_takes_no_training_bonus_and_the_item_falls():
    bout = duel({"skills": {"wrestling": 14}}, {"items": {"knife": KNIFE}}, grip("right_hand"))
    assert contested(bout.do("A", "disarm", contest(9, 11))) == (10, 10)
    assert bout.fighter("A")["items"] == bout.fighter("B")["items"] == {}


def test_the_dead_do_not_resist():
    bout = duel({}, {"conditions": ["dead"]}, grip("neck")).do("A", "choke", {"A.contest": 8})
    assert (bout.targets, bout.fighter("B")["hp"]) == ({"A.contest": 10}, 7)


@pytest.mark.parametrize(
    ("b", "grapples", "house_rules", "target"),
    [
        ({}, [held(hands=1)], {}, 10),
        ({}, [held(hands=1), held("neck", hands=1)], {}, 15),
        ({}, [held(state="pinned", hands=1)], {}, 15),
        ({}, [held(state="pinned", hands=1), held("neck", hands=1)], {}, 20),
        ({}, [held("left_arm", "locked")], {"lock_bonus": "stacks"}, 19),
        ({}, [held("left_arm", "locked")], {"lock_bonus": "replaces"}, 14),
        ({}, [held(**CHOKE_HOLD)], {"choke_hold_bonus": "included"}, 15),
        ({}, [held(**CHOKE_HOLD)], {"choke_hold_bonus": "stacks"}, 20),
        ({"conditions": ["stunned"], "arms": 5}, [held()], {}, 17),
    ],
)
def test_what_a_holder_gets_against_an_escape(b, grapples, house_rules, target):
    bout = duel({}, b, *grapples, house_rules=house_rules)
    assert contested(bout.do("A", "break_free", contest())) == (10, target)


@pytest.mark.parametrize(("holders_roll", "next_target"), [(12, 10), (11, 9)])
def test_only_a_lost_attempt_tightens_a_lock(holders_roll, next_target):
    bout = duel({}, {}, held("left_arm", "locked")).do("A", "break_free", contest(3, holders_roll))
    assert contested(bout.do("B", "pass").do("A", "break_free", contest()))[0] == next_target


@pytest.mark.parametrize(("others", "hex"), [([], [0, 1]), ([grip()], [0, 0])])
def test_an_escape_steps_away_only_if_nothing_else_holds(others, hex):
    bout = duel({}, {}, held(), *others).do("A", "break_free", contest(3, 16), to=[0, 1])
    assert ("B>A@torso" in bout.grips(), bout.fighter("A")["hex"]) == (False, hex)


def test_the_pinned_try_once_in_ten_seconds_but_only_while_pinned():
    bout = duel({}, {}, held(state="pinned"), turns="free").do("A", "break_free", contest())
    assert bout.refusal("A", "break_free", time=10).rule == "break_free"
    assert bout.do("A", "break_free", contest(), time=11).fighter("A")["next_escape"] == 21
    assert contested(bout.do("B", "ease").do("A", "break_free", contest())) == (10, 15)


def test_a_bond_frees_the_hands_and_bars_that_place_until_it_is_untied():
    bout = duel({}, {}, grip(state="pinned", hands=1), grip("neck", hands=1), c={"hex": [2, 0]})
    assert bout.do("A", "bind").grips() == {"A>B@torso": "bound"}
    assert bout.do("B", "ready", advantage="flight").refusal("C", "untie").rule == "bind"
    assert bout.do("C", "pass").refusal("A", "grapple", target="B").rule == "grapple"
    assert bout.refusal("A", "release").rule == "holding"
    assert bout.do("A", "untie").grips() == {}


def test_free_actions_change_a_grip_and_keep_the_turn():
    bout = duel(
        {}, {}, grip("left_arm", "locked", lost_attempts=2), house_rules={"close_combat": "basic"}
    )
    assert bout.refusal("A", "regrip", hands=1).rule == "holding"
    eased = bout.do("A", "ease").do("A", "regrip", hands=1).state["grapples"][0]
    assert (eased["state"], eased["hands"], eased["lost_attempts"]) == ("grappled", 1, 0)
    for do, fields in [("ease", {}), ("regrip", {"hands": 3}), ("regrip", {"hands": 0})]:
        assert bout.refusal("A", do, **fields).rule == "holding"
    assert (bout.do("A", "release").grips(), bout.state["turn"]) == ({}, "A")
