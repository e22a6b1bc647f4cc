from tests.support.close_combat import (
    CRAWLING,
    SITTING,
    STURDY,
    dice,
    hexes,
    hit,
    hp_lost,
    passes,
    refused,
    skilled,
)
from tests.support.gurps import (
    BASIC,
    JUDOKA,
    KNEELING,
    KNIFE,
    LYING,
    SHIELD,
    SWORD,
    duel,
    grip,
    held,
    to_defend,
    to_hit,
)

SWORDSMAN = {"items": {"sword": SWORD}}
BUCKLER = {"items": {"shield": SHIELD | {"db": 2}}}
AWAY = {"retreat": [1, 0]}


def twice(b, **setup):
    """A's first kick has hit, and another is to come."""
    return hit(duel({"dx": 14}, b, **setup), with_="kick", all_out="double")


def again(bout):
    return hit(bout, with_="kick")


def struck_back(bout, attack=9, damage=1, **rolls):
    return bout.do(
        "B",
        "defend",
        dice(B_defense=4, B_attack=attack, B_damage=damage, **rolls),
        with_="parry",
        item="sword",
        strike=True,
    )


def test_a_stated_parry_replaces_half_the_skill_and_comes_before_combat_reflexes():
    fencer = {"items": {"sword": SWORD | {"parry": 12}}}
    assert to_defend(hit(duel({}, fencer)), "parry", item="sword") == 12
    assert (
        to_defend(hit(duel({}, fencer | {"traits": ["combat_reflexes"]})), "parry", item="sword")
        == 13
    )


def test_the_highest_db_adds_to_every_defence():
    knight = {"dodge": 9, "items": {"sword": SWORD | {"db": 1}, "shield": SHIELD | {"db": 2}}}
    assert to_defend(hit(duel({}, knight))) == 11
    assert to_defend(hit(duel({}, knight)), "parry", item="sword") == 12
    assert to_defend(hit(duel({}, knight)), "block") == 13


def test_db_counts_from_the_front_or_side_but_not_from_behind():
    assert to_defend(hit(duel({}, BUCKLER), from_="side")) == 8
    assert to_defend(hit(duel({}, BUCKLER), from_="behind")) == 6


def test_db_needs_the_item_in_a_hand_whose_arm_is_not_gripped():
    assert to_defend(hit(duel({}, BUCKLER, grip("left_arm")), with_="kick")) == 8
    assert to_defend(hit(duel({}, BUCKLER, grip("right_arm")), with_="kick")) == 10
    assert to_defend(hit(duel({}, {"items": {"shield": {"block": 9, "db": 2}}}))) == 8


def test_a_striking_parry_rolls_the_weapons_skill_with_no_other_modifier():
    bout = struck_back(hit(duel(STURDY, SWORDSMAN | KNEELING | {"shock": 3})), attack=15)
    assert (bout.targets["B.attack"], hp_lost(bout)) == (14, (0, 0))


def test_it_is_at_minus_4_against_judo_or_karate_when_that_was_rolled():
    assert struck_back(hit(duel(skilled(karate=12), SWORDSMAN)), 16).targets["B.attack"] == 10
    assert struck_back(hit(duel(JUDOKA, SWORDSMAN), "grapple"), 16).targets["B.attack"] == 10
    assert struck_back(hit(duel(JUDOKA, SWORDSMAN)), 16).targets["B.attack"] == 14
    assert (
        struck_back(hit(duel(skilled(karate=12, brawling=13), SWORDSMAN)), 16).targets["B.attack"]
        == 14
    )


def test_it_wounds_the_right_arm_or_for_a_leg_the_right_leg():
    assert struck_back(hit(duel(STURDY, SWORDSMAN), limb="left")).fighter("A")["wounds"] == {
        "right_arm": 3
    }
    assert struck_back(hit(duel(STURDY, SWORDSMAN), "grapple", with_="legs")).fighter("A")[
        "wounds"
    ] == {"right_leg": 3}


def test_it_wounds_the_face_of_a_biter_or_a_butter():
    masked = STURDY | {"dr": {"all": 9, "face": 0}}
    for do, means in (("attack", "head_butt"), ("attack", "bite"), ("grapple", "mouth")):
        assert hp_lost(
            struck_back(hit(duel(masked, SWORDSMAN), do, with_=means), A_knockdown=9)
        ) == (
            3,
            0,
        )


def test_only_a_weapons_parry_of_an_attack_without_an_item_can_strike():
    assert (
        refused(
            hit(duel(SWORDSMAN, SWORDSMAN), with_="sword"),
            "defend",
            by="B",
            with_="parry",
            item="sword",
            strike=True,
        )
        == "defend"
    )
    assert refused(hit(duel()), "defend", by="B", with_="parry", strike=True) == "defend"
    assert (
        refused(hit(duel({}, SWORDSMAN)), "defend", by="B", with_="dodge", strike=True) == "defend"
    )


def test_a_failed_parry_does_not_strike():
    bout = hit(duel({}, SWORDSMAN), "grapple").do(
        "B", "defend", dice(B_defense=15), with_="parry", item="sword", strike=True
    )
    assert list(bout.targets) == ["B.defense"]


def test_shock_from_a_striking_parry_waits_for_the_attackers_next_turn():
    bout = struck_back(hit(duel(STURDY, SWORDSMAN), all_out="double"))
    assert to_hit(bout) == 10
    assert to_hit(passes(bout, "B")) == 7
    assert to_hit(passes(bout, "B")) == 10


def test_that_shock_also_comes_after_a_single_attack():
    assert to_hit(passes(struck_back(hit(duel(STURDY, SWORDSMAN))), "B")) == 7


def test_being_stunned_by_it_costs_the_second_attack():
    bout = struck_back(hit(duel({}, SWORDSMAN), all_out="double"), damage=6, A_knockdown=12)
    assert bout.state["turn"] == "B"
    assert refused(bout, "attack") == "turn"


def test_the_lying_and_crawling_may_retreat_but_not_the_kneeling_or_sitting():
    for posture in (LYING, CRAWLING):
        assert to_defend(hit(duel({}, posture)), **AWAY) == 8
        assert (
            refused(hit(duel({}, posture, house_rules=BASIC)), "defend", by="B", **AWAY) == "defend"
        )
    for posture in (KNEELING, SITTING):
        assert refused(hit(duel({}, posture)), "defend", by="B", **AWAY) == "defend"


def test_one_retreat_is_allowed_between_turns_and_its_bonus_lasts_against_that_foe():
    bout = twice(skilled(brawling=12))
    assert to_defend(bout, **AWAY) == 11
    assert refused(again(bout), "defend", by="B", retreat=[2, 0]) == "defend"
    assert to_defend(bout, "parry") == 10
    assert hexes(bout)[1] == (1, 0)
    assert to_defend(again(passes(bout, "B"))) == 8


def test_a_retreat_is_no_help_against_another_foe():
    bout = hit(duel(c={}, order=["A", "C", "B"]), target="B")
    to_defend(bout, **AWAY)
    assert refused(hit(bout, by="C", target="B"), "defend", by="B", retreat=[2, 0]) == "defend"
    assert to_defend(bout) == 8


def test_a_retreat_that_failed_still_counts():
    bout = twice({}).do("B", "defend", dice(B_defense=16, A_damage=1), **AWAY)
    assert to_defend(again(bout)) == 11


def test_basic_close_combat_allows_any_number_of_retreats_each_for_one_defence():
    bout = twice({}, house_rules=BASIC)
    to_defend(bout, **AWAY)
    assert to_defend(again(bout), retreat=[2, 0]) == 11
    bout = twice({}, house_rules=BASIC)
    to_defend(bout, **AWAY)
    assert to_defend(again(bout)) == 8


def test_each_further_parry_with_the_same_item_is_at_4_less():
    bout = duel({}, SWORDSMAN, c={}, order=["A", "C", "B"])
    assert to_defend(hit(bout, target="B", all_out="double"), "parry", item="sword") == 10
    assert to_defend(hit(bout, target="B"), "parry", item="sword") == 6
    assert to_defend(hit(bout, by="C", target="B"), "parry", item="sword") == 2
    assert to_defend(hit(passes(bout, "B"), target="B"), "parry", item="sword") == 10


def test_another_item_or_a_bare_hand_has_its_own_count():
    bout = twice(SWORDSMAN)
    to_defend(bout, "parry", item="sword")
    assert to_defend(again(bout), "parry") == 8


def test_two_free_hands_parry_twice_before_the_penalty_and_one_hand_once():
    bout = duel(c={}, order=["A", "C", "B"])
    assert to_defend(hit(bout, target="B", all_out="double"), "parry") == 8
    assert to_defend(hit(bout, target="B"), "parry") == 8
    assert to_defend(hit(bout, by="C", target="B"), "parry") == 4
    bout = twice({"arms": 1})
    assert (to_defend(bout, "parry"), to_defend(again(bout), "parry")) == (8, 4)


def test_one_block_is_allowed_between_turns_even_if_it_failed():
    bout = twice(BUCKLER).do("B", "defend", dice(B_defense=17, A_damage=1), with_="block")
    assert refused(again(bout), "defend", by="B", with_="block") == "defend"


def test_basic_close_combat_counts_neither_parries_nor_blocks():
    bout = twice(SWORDSMAN, house_rules=BASIC)
    assert (
        to_defend(bout, "parry", item="sword")
        == to_defend(again(bout), "parry", item="sword")
        == 10
    )
    bout = twice(BUCKLER, house_rules=BASIC)
    assert to_defend(bout, "block") == to_defend(again(bout), "block") == 13


def test_in_a_grip_with_the_attacker_there_is_no_block_and_no_parry_with_a_long_weapon():
    knight = {"arms": 3, "items": {"sword": SWORD, "shield": SHIELD}}
    for grapple in (grip("left_leg"), held("left_arm", hands=1)):
        bout = again(duel({"dx": 14}, knight, grapple))
        assert refused(bout, "defend", by="B", with_="block") == "defend"
        assert refused(bout, "defend", by="B", with_="parry", item="sword") == "defend"
        assert to_defend(again(duel({"dx": 14}, knight, grapple, house_rules=BASIC)), "block") == 11


def test_a_close_weapon_parries_in_a_grip_and_any_weapon_parries_a_third_fighter():
    assert (
        to_defend(again(duel({}, {"items": {"knife": KNIFE}}, grip())), "parry", item="knife") == 9
    )
    assert (
        to_defend(
            hit(duel({}, SWORDSMAN, grip(holder="C"), c={}), target="B"), "parry", item="sword"
        )
        == 10
    )


def test_dodge_loses_1_for_each_step_of_load():
    loads = (20, 21, 40, 41, 61, 120, 121, 300)
    assert [to_defend(hit(duel({}, {"load": load, "dodge": 9}))) for load in loads] == [
        9,
        8,
        8,
        7,
        6,
        6,
        5,
        5,
    ]
    assert to_defend(hit(duel({}, {"load": 121}, house_rules=BASIC))) == 8


def test_load_comes_off_after_the_halving_and_leaves_at_least_1():
    assert to_defend(hit(duel({}, {"load": 41, "hp_lost": 7}))) == 2
    assert to_defend(hit(duel({}, {"load": 121, "hp_lost": 7, "fp_lost": 7})), **AWAY) == 4


def test_a_foe_who_is_dragged_is_no_load_on_dodge():
    assert (
        to_defend(hit(duel({}, {}, grip(state="pinned", holder="B", held="C"), c={}), target="B"))
        == 8
    )


def test_with_free_turns_the_counts_start_again_at_the_defenders_own_turn():
    bout = duel({}, {"arms": 1}, turns="free")
    assert [to_defend(hit(bout), "parry") for _ in range(3)] == [8, 4, 0]
    assert to_defend(hit(passes(bout, "B")), "parry") == 8
