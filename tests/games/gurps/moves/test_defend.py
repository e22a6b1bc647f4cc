import pytest

from tests.support.gurps import (
    ARMED,
    BASIC,
    BOW,
    CHOKE_HOLD,
    HIT,
    JUDOKA,
    KNEELING,
    LYING,
    SHIELD,
    STUNNED,
    SWORD,
    duel,
    grip,
    held,
    notes,
    to_defend,
)

SHIELDED = {"items": {"shield": SHIELD}}
SWORDSMAN = {"items": {"sword": SWORD}}
REFLEXES = {"traits": ["combat_reflexes"]}
BACK = [1, 0]


def attacked(b, *grapples, means="kick", **setup):
    """A, who has hands for everything, has hit B. B's Dodge and parry are 8 by default."""
    a = {"dx": 16, "arms": 6, "items": {"sword": SWORD, "bow": BOW}}
    return duel(a, b, *grapples, **setup).do("A", "attack", HIT, with_=means)


def test_a_success_stops_the_attack_and_the_defenders_turn_comes():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", {"B.defense": 8})
    assert (bout.grips(), bout.state["turn"], bout.state["owed"]) == ({}, "B", None)


def test_a_failure_lets_it_land():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", {"B.defense": 9})
    assert bout.grips() == {"A>B@torso": "grappled"}


def test_a_dodge_rolls_the_fighters_dodge():
    assert to_defend(attacked({})) == 8


def test_combat_reflexes_add_one_to_a_dodge():
    assert to_defend(attacked(REFLEXES)) == 8 + 1


def test_a_stated_dodge_has_combat_reflexes_in_it_already():
    assert to_defend(attacked(REFLEXES | {"dodge": 10})) == 10


def test_combat_reflexes_add_one_to_a_parry_and_a_block():
    assert to_defend(attacked(REFLEXES), with_="parry") == 8 + 1
    assert to_defend(attacked(REFLEXES | SHIELDED), with_="block") == 11 + 1


@pytest.mark.parametrize("skill", ["judo", "wrestling", "sumo", "brawling", "karate"])
def test_a_barehanded_parry_is_three_and_half_the_skill_rounded_down(skill):
    assert to_defend(attacked({"skills": {skill: 15}}), with_="parry") == 3 + 7


def test_bare_hands_parry_a_swung_weapon_at_minus_three():
    bout = attacked({"skills": {"brawling": 15}}, means="sword")
    assert to_defend(bout, with_="parry") == 10 - 3


def test_bare_hands_parry_a_thrust_at_no_penalty():
    bout = duel(ARMED).do("A", "attack", HIT, with_="knife")
    assert to_defend(bout, with_="parry") == 8


@pytest.mark.parametrize("skill", ["judo", "karate"])
def test_judo_and_karate_parry_a_swing_at_no_penalty_and_so_beat_a_higher_skill(skill):
    bout = attacked({"skills": {"brawling": 15, skill: 12}}, means="sword")
    assert to_defend(bout, with_="parry") == 9


def test_the_defender_can_choose_a_lesser_skill():
    bout = attacked({"skills": {"brawling": 15, "judo": 12}})
    assert to_defend(bout, with_="parry", skill="judo") == 9


def test_the_defender_cannot_choose_a_skill_that_they_lack():
    assert attacked({}).refusal("B", "defend", with_="parry", skill="judo").rule == "defend"


def test_a_dodge_takes_neither_a_skill_nor_an_item():
    assert attacked(JUDOKA).refusal("B", "defend", skill="judo").rule == "defend"
    assert attacked(SWORDSMAN).refusal("B", "defend", item="sword").rule == "defend"


def test_a_barehanded_parry_needs_a_free_hand():
    bout = attacked(SHIELDED, grip("right_arm"))
    assert bout.refusal("B", "defend", with_="parry").rule == "defend"


def test_a_weapon_parries_at_three_and_half_its_skill():
    assert to_defend(attacked(SWORDSMAN, means="sword"), with_="parry", item="sword") == 3 + 7


def test_a_weapon_on_a_gripped_arm_cannot_parry():
    bout = attacked(ARMED, grip("right_arm"))
    assert bout.refusal("B", "defend", with_="parry", item="knife").rule == "defend"


def test_a_ranged_attack_cannot_be_parried():
    assert attacked({}, means="bow").refusal("B", "defend", with_="parry").rule == "defend"


def test_a_shield_blocks_even_a_ranged_attack():
    assert to_defend(attacked(SHIELDED, means="bow"), with_="block") == 11


def test_of_two_shields_the_better_blocks():
    shields = {"buckler": {"hand": "right_hand", "block": 9}, "shield": SHIELD}
    assert to_defend(attacked({"items": shields}), with_="block") == 11


def test_a_block_needs_a_shield():
    assert attacked({}).refusal("B", "defend", with_="block").rule == "defend"


@pytest.mark.parametrize("close_combat", ["full", "basic"])
def test_a_shield_in_a_gripped_hand_cannot_block(close_combat):
    bout = attacked(SHIELDED, grip("left_hand"), house_rules={"close_combat": close_combat})
    assert bout.refusal("B", "defend", with_="block").rule == "defend"


def test_kneeling_costs_two_and_shock_nothing():
    assert to_defend(attacked(KNEELING | {"shock": 3})) == 8 - 2


def test_lying_costs_three_and_stun_four():
    assert to_defend(attacked(LYING)) == 8 - 3
    assert to_defend(attacked(LYING | STUNNED)) == 8 - 3 - 4


def test_an_arm_lock_costs_four_against_its_holder():
    assert to_defend(attacked({}, grip("left_arm", "locked"))) == 8 - 4


def test_an_arm_lock_costs_nothing_against_anyone_else():
    bout = duel({}, {}, grip("left_arm", "locked", holder="C"), c={})
    assert to_defend(bout.do("A", "attack", HIT, target="B")) == 8


def test_being_held_changes_no_defence():
    assert to_defend(attacked({}, grip(), house_rules={"held_defense": "unchanged"})) == 8


REDUCED = {"held_defense": "reduced"}


def test_by_house_rule_a_torso_grip_costs_a_dodge_one():
    assert to_defend(attacked({}, grip(), house_rules=REDUCED)) == 8 - 1


def test_by_house_rule_a_torso_grip_costs_a_parry_or_a_block_two():
    assert to_defend(attacked({}, grip(), house_rules=REDUCED), with_="parry") == 8 - 2
    assert (
        to_defend(attacked(SHIELDED, grip(), house_rules=REDUCED | BASIC), with_="block") == 11 - 2
    )


def test_by_house_rule_a_choke_hold_counts_but_a_plain_neck_grip_does_not():
    assert to_defend(attacked({}, grip(**CHOKE_HOLD), house_rules=REDUCED), with_="parry") == 8 - 2
    assert to_defend(attacked({}, grip("neck"), house_rules=REDUCED), with_="parry") == 8


def test_by_house_rule_an_arm_locks_four_replaces_the_cost_of_a_torso_grip():
    bout = attacked({}, grip(), grip("left_arm", "locked"), house_rules=REDUCED)
    assert to_defend(bout, with_="parry") == 8 - 4


def test_a_retreat_adds_three_to_a_dodge():
    assert to_defend(attacked({}), retreat=BACK) == 8 + 3


@pytest.mark.parametrize("skill", ["judo", "karate"])
def test_a_retreat_adds_three_to_judo_and_karate_which_then_beat_a_higher_skill(skill):
    bout = attacked({"skills": {"brawling": 15, skill: 12}})
    assert to_defend(bout, with_="parry", retreat=BACK) == 9 + 3


def test_a_retreat_adds_one_to_any_other_parry():
    assert to_defend(attacked({"skills": {"brawling": 15}}), with_="parry", retreat=BACK) == 10 + 1


def test_a_retreat_adds_one_to_a_block():
    assert to_defend(attacked(SHIELDED, means="bow"), with_="block", retreat=BACK) == 11 + 1


@pytest.mark.parametrize("yards", [0, 2])
def test_a_retreat_is_exactly_one_yard(yards):
    assert attacked({}).refusal("B", "defend", retreat=[yards, 0]).rule == "defend"


def test_the_held_cannot_retreat():
    assert attacked({}, grip()).refusal("B", "defend", retreat=BACK).rule == "defend"


def test_a_holder_cannot_retreat():
    assert attacked({}, held()).refusal("B", "defend", retreat=BACK).rule == "defend"


def test_the_stunned_cannot_retreat():
    assert attacked(STUNNED).refusal("B", "defend", retreat=BACK).rule == "defend"


def test_the_kneeling_cannot_retreat():
    assert attacked(KNEELING).refusal("B", "defend", retreat=BACK).rule == "defend"


def test_under_basic_close_combat_the_lying_cannot_retreat():
    assert attacked(LYING, house_rules=BASIC).refusal("B", "defend", retreat=BACK).rule == "defend"


def test_a_retreat_from_a_grapple_that_is_dodged_stands():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", {"B.defense": 9}, retreat=BACK)
    assert bout.fighter("B")["hex"] == BACK


def test_a_grip_that_lands_undoes_the_retreat_and_says_so():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", {"B.defense": 15}, retreat=BACK)
    assert bout.fighter("B")["hex"] == [0, 0]
    assert notes(bout) == ["B is caught before the step, and does not retreat."]


def test_a_blow_that_lands_does_not_undo_the_retreat():
    bout = duel().do("A", "attack", HIT)
    bout.do("B", "defend", {"B.defense": 15, "A.damage": 1}, retreat=BACK)
    assert bout.fighter("B")["hex"] == BACK
