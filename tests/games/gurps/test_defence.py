import pytest

from tests.support.gurps import BOW, HIT, JUDOKA, MISS, SWORD, duel, grip, held

SHIELD = {"items": {"shield": {"hand": "left_hand", "block": 11}}}
PARRY = {"with_": "parry"}
RETREAT = {"retreat": [1, 0]}
SAVED = {"B.defense": 3}


def attacked(b, *grapples, means="kick", blow=None, **setup):
    a = {"dx": 16, "arms": 6, "items": {"sword": SWORD, "bow": BOW}}
    return duel(a, b, *grapples, **setup).do("A", "attack", HIT, with_=means, **blow or {})


@pytest.mark.parametrize(
    ("b", "means", "fields", "target"),
    [
        ({}, "kick", {}, 8),
        ({}, "kick", RETREAT, 11),
        ({"traits": ["combat_reflexes"]}, "kick", {}, 9),
        ({"traits": ["combat_reflexes"], "dodge": 10}, "kick", {}, 10),
        ({"traits": ["combat_reflexes"]}, "kick", PARRY, 9),
        ({"dodge": 9, "hp_lost": 7}, "kick", RETREAT, 8),
        ({"dodge": 9, "hp_lost": 7, "fp_lost": 7}, "kick", {}, 3),
        ({"posture": "kneeling", "shock": 3}, "kick", {}, 6),
        ({"posture": "lying", "conditions": ["stunned"]}, "kick", {}, 1),
        ({"skills": {"brawling": 15}}, "kick", PARRY | RETREAT, 11),
        ({"skills": {"brawling": 15}}, "sword", PARRY, 7),
        ({"skills": {"brawling": 15, "karate": 12}}, "sword", PARRY, 9),
        ({"skills": {"brawling": 15, "judo": 12}}, "kick", PARRY | RETREAT, 12),
        ({"skills": {"brawling": 15, "judo": 12}}, "kick", PARRY | {"skill": "judo"}, 9),
        ({"items": {"sword": SWORD}}, "sword", PARRY | {"item": "sword"}, 10),
        (SHIELD, "bow", {"with_": "block"} | RETREAT, 12),
    ],
)
def test_a_defences_target(b, means, fields, target):
    assert (
        attacked(b, means=means).do("B", "defend", SAVED, **fields).targets["B.defense"] == target
    )


def test_deception_and_facing_lower_the_defence():
    bout = attacked({}, blow={"deceptive": 1, "from_": "side"})
    assert bout.do("B", "defend", SAVED).targets["B.defense"] == 5


@pytest.mark.parametrize(
    ("rule", "grapples", "defence", "target"),
    [
        ("unchanged", [grip()], "dodge", 8),
        ("reduced", [grip()], "dodge", 7),
        ("reduced", [grip()], "parry", 6),
        ("reduced", [grip("neck")], "parry", 8),
        ("reduced", [grip(), grip("left_arm", "locked")], "parry", 4),
    ],
)
def test_being_held_lowers_defences_only_by_house_rule(rule, grapples, defence, target):
    bout = attacked({}, *grapples, house_rules={"held_defense": rule})
    assert bout.do("B", "defend", SAVED, with_=defence).targets["B.defense"] == target


@pytest.mark.parametrize(
    ("b", "grapples", "means", "fields"),
    [
        ({}, [], "bow", PARRY),
        ({}, [], "kick", {"with_": "block"}),
        ({}, [], "kick", PARRY | {"skill": "judo"}),
        (SHIELD, [grip("right_arm")], "kick", PARRY),
        (SHIELD, [grip("left_hand")], "kick", {"with_": "block"}),
        ({}, [grip()], "kick", RETREAT),
        ({}, [held()], "kick", RETREAT),
        ({"posture": "kneeling"}, [], "kick", RETREAT),
        ({}, [], "kick", {"retreat": [2, 0]}),
    ],
)
def test_an_impossible_defence_is_refused_under_defend(b, grapples, means, fields):
    assert attacked(b, *grapples, means=means).refusal("B", "defend", **fields).rule == "defend"


@pytest.mark.parametrize(
    ("do", "roll", "hex"), [("grapple", 9, [1, 0]), ("grapple", 15, [0, 0]), ("attack", 15, [1, 0])]
)
def test_a_retreat_is_undone_only_by_a_grip_that_lands(do, roll, hex):
    bout = duel().do("A", do, HIT).do("B", "defend", {"B.defense": roll, "A.damage": 1}, **RETREAT)
    assert bout.fighter("B")["hex"] == hex


@pytest.mark.parametrize(
    ("b", "parried"),
    [
        ({"skills": {"wrestling": 14, "brawling": 14}}, ["A"]),
        ({"skills": {"wrestling": 14, "brawling": 16}}, []),
        ({**JUDOKA, **SHIELD}, []),
    ],
)
def test_only_a_two_handed_judo_or_wrestling_parry_opens_a_lock(b, parried):
    assert attacked(b).do("B", "defend", SAVED, **PARRY).fighter("B")["parried"] == parried


def test_the_opening_for_a_lock_lasts_one_turn():
    bout = attacked(JUDOKA).do("B", "defend", SAVED, **PARRY).do("B", "pass")
    assert bout.do("A", "attack", MISS, with_="kick").refusal("B", "arm_lock").rule == "arm_lock"
