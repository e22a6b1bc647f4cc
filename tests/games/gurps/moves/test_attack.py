import pytest

from tests.support.gurps import (
    ARMED,
    BOW,
    CRITICAL_HIT,
    HIT,
    KNIFE,
    MISS,
    SWORD,
    duel,
    to_hit,
)


def injury_from(a, rolled, **fields):
    """What B loses to A's blow, if the damage dice show this much."""
    bout = duel(a, {"hp": 19}).do(
        "A", "attack", HIT | {"A.damage": rolled}, from_="unseen", **fields
    )
    return bout.fighter("B")["hp_lost"]


def ends_in(a, means):
    """Where A stands after a miss at B, who is a yard away."""
    return duel(a, {"hex": [1, 0]}).do("A", "attack", MISS, with_=means).fighter("A")["hex"]


KARATEKA = {"skills": {"karate": 13}}
DIRK = {**KNIFE, "hand": "left_hand", "reach": "C,1"}


@pytest.mark.parametrize("skill", ["brawling", "karate"])
def test_a_punch_rolls_a_striking_skill_but_never_judo(skill):
    assert to_hit(duel({"skills": {skill: 13, "judo": 16}}), "attack") == 13


def test_a_kick_is_at_minus_two():
    assert to_hit(duel(KARATEKA), "attack", with_="kick") == 13 - 2


@pytest.mark.parametrize(
    "fields", [{"with_": "back_kick"}, {"with_": "Back Kick"}, {"back_kick": True}], ids=str
)
def test_a_back_kick_is_at_minus_four_however_it_is_written(fields):
    assert to_hit(duel(KARATEKA), "attack", **fields) == 13 - 4


def test_a_weapon_rolls_its_own_skill():
    assert to_hit(duel(KARATEKA | ARMED), "attack", with_="knife") == 12
    assert to_hit(duel(KARATEKA | {"items": {"dirk": DIRK}}), "attack", with_="dirk") == 12


@pytest.mark.parametrize(
    ("at", "penalty"),
    [
        ("left_arm", -2),
        ("right_leg", -2),
        ("left_hand", -4),
        ("right_foot", -4),
        ("neck", -5),
        ("face", -5),
        ("skull", -7),
    ],
)
def test_a_blow_takes_the_full_penalty_of_the_location(at, penalty):
    assert to_hit(duel({"dx": 14}), "attack", at=at) == 14 + penalty


def test_a_punch_steps_in():
    assert ends_in({}, "punch") == [1, 0]


def test_a_weapon_of_reach_c_alone_steps_in():
    assert ends_in(ARMED, "knife") == [1, 0]


@pytest.mark.parametrize("kick", ["kick", "back_kick"])
def test_a_kick_takes_no_step(kick):
    assert ends_in({}, kick) == [0, 0]


def test_a_weapon_that_also_reaches_a_yard_takes_no_step():
    assert ends_in({"items": {"dirk": DIRK}}, "dirk") == [0, 0]


def test_a_weapon_cannot_hit_beyond_its_reach():
    bout = duel({"items": {"sword": SWORD}}, {"hex": [2, 0]})
    assert bout.refusal("A", "attack", with_="sword").rule == "attack"


def test_a_kick_cannot_hit_beyond_a_yard():
    assert duel({}, {"hex": [2, 0]}).refusal("A", "attack", with_="kick").rule == "attack"


def test_a_ranged_weapon_hits_at_any_distance():
    assert to_hit(duel({"items": {"bow": BOW}}, {"hex": [40, 0]}), "attack", with_="bow") == 12


def test_a_punch_needs_a_free_hand():
    assert duel({"items": {"staff": {"hand": "both"}}}).refusal("A", "attack").rule == "attack"


def test_a_hand_that_holds_a_knife_cannot_punch():
    assert duel(ARMED).refusal("A", "attack", limb="right").rule == "attack"


def test_a_weapon_must_be_in_hand():
    bout = duel({"items": {"sword": {**SWORD, "hand": None}}})
    assert bout.refusal("A", "attack", with_="sword").rule == "attack"


def test_an_item_with_no_skill_or_damage_is_no_weapon():
    bout = duel({"items": {"rope": {"hand": "right_hand"}}})
    assert "no weapon" in bout.refusal("A", "attack", with_="rope").message


def test_a_crippled_foot_cannot_kick():
    bout = duel({"conditions": ["crippled:left_foot"]})
    assert bout.refusal("A", "attack", with_="kick", limb="left").rule == "attack"


def test_a_punch_does_thrust_less_one():
    assert injury_from({}, rolled=5) == 5 - 2 - 1


def test_crushing_damage_can_come_to_nothing():
    assert injury_from({}, rolled=2) == 0


@pytest.mark.parametrize("kick", ["kick", "back_kick"])
def test_a_kick_does_thrust(kick):
    assert injury_from({"dx": 12}, rolled=5, with_=kick) == 5 - 2


def test_a_stated_thrust_replaces_the_table():
    assert injury_from({"thrust": "1d+2"}, rolled=5) == 5 + 2 - 1


def test_lifting_st_adds_no_damage():
    assert injury_from({"lifting_st": 6}, rolled=5) == 5 - 2 - 1


def test_all_out_strong_adds_two():
    assert injury_from({}, rolled=5, all_out="strong") == 5 - 2 - 1 + 2


def test_all_out_strong_adds_one_a_die_if_that_is_more():
    assert injury_from({"thrust": "3d"}, rolled=5, all_out="strong") == 5 - 1 + 3


def test_all_out_strong_covers_the_second_blow_of_a_rapid_strike():
    bout = duel({"dx": 16}).do("A", "attack", MISS, all_out="strong", rapid_strike=True)
    bout.do("A", "attack", CRITICAL_HIT | {"A.damage": 5})
    assert bout.fighter("B")["hp_lost"] == 5 - 2 - 1 + 2


def test_a_weapon_does_its_own_damage():
    assert injury_from({"items": {"sword": SWORD}}, rolled=4, with_="sword") == (4 + 1) * 3 // 2


def test_damage_that_is_not_crushing_is_at_least_one():
    assert injury_from(ARMED, rolled=1, with_="knife") == 1 * 2


def test_the_game_masters_modifier_counts_before_damage_is_raised_to_zero():
    bonus = [{"roll": "A.damage", "value": 3}]
    assert injury_from({}, rolled=2, modifiers=bonus) == 2 - 2 - 1 + 3


def test_damage_is_rolled_in_the_move_that_settles_the_hit():
    bout = duel().do("A", "attack", HIT).do("B", "defend", {"B.defense": 9, "A.damage": 6})
    assert (bout.targets, bout.fighter("B")["hp"]) == ({"B.defense": 8, "A.damage": None}, 7)
