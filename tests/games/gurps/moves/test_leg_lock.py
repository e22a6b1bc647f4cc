from tests.support.close_combat import hit, hp_lost, land, passes, postures, refused, skilled
from tests.support.gurps import contest, contested, duel, grip, to_defend, to_hit

WRESTLER = skilled(wrestling=14)
LOCK = grip("left_leg", "locked")


def test_a_leg_lock_rolls_the_better_of_judo_and_wrestling_with_no_location_penalty():
    assert to_hit(duel(skilled(judo=13, wrestling=12), {}, grip("left_leg")), "leg_lock") == 13


def test_it_needs_one_of_those_skills_or_its_own_technique():
    assert (
        refused(duel(skilled(sumo=15, arm_lock=15), {}, grip("left_leg")), "leg_lock") == "leg_lock"
    )
    assert to_hit(duel(skilled(leg_lock=12), {}, grip("left_leg")), "leg_lock") == 12


def test_it_needs_two_hands_on_that_leg():
    assert refused(duel(WRESTLER, {}, grip("left_leg", hands=1)), "leg_lock") == "leg_lock"
    assert refused(duel(WRESTLER, {}, grip("left_leg")), "leg_lock", at="right_leg") == "leg_lock"
    assert refused(duel(WRESTLER, {}, grip("left_foot")), "leg_lock") == "leg_lock"
    assert (
        refused(duel(WRESTLER, {}, grip("left_leg", **{"with": "legs"})), "leg_lock") == "leg_lock"
    )


def test_the_grip_must_be_grappled_and_from_an_earlier_turn():
    assert refused(duel(WRESTLER, {}, LOCK), "leg_lock") == "leg_lock"
    assert (
        refused(land(duel(WRESTLER), "grapple", at="left_leg", all_out="double"), "leg_lock")
        == "leg_lock"
    )


def test_a_parry_sets_up_no_leg_lock():
    assert refused(duel(WRESTLER | {"parried": ["B"]}), "leg_lock") == "leg_lock"


def test_a_hit_that_is_not_defended_locks_the_leg():
    bout = hit(duel(WRESTLER, {}, grip("left_leg")), "leg_lock").do("B", "defend", with_="none")
    assert bout.grips() == {"A>B@left_leg": "locked"}


def test_a_defended_attempt_leaves_the_grip_as_it_was():
    bout = hit(duel(WRESTLER, {}, grip("left_leg")), "leg_lock")
    assert to_defend(bout) == 8
    assert bout.grips() == {"A>B@left_leg": "grappled"}


def test_the_locked_defend_at_minus_4_against_the_holder_only():
    assert to_defend(hit(duel(WRESTLER, {}, LOCK), with_="kick")) == 4
    assert to_defend(hit(duel(WRESTLER, {}, LOCK, c={}, turn="C"), by="C", target="B")) == 8


def test_the_foe_resists_lock_damage_at_plus_4():
    bout = duel(WRESTLER, {"st": 11, "ht": 12}, LOCK).do("A", "lock_damage", contest(5, 10))
    assert (contested(bout), hp_lost(bout)) == ((14, 16), (0, 3))


def test_lock_damage_uses_the_technique_of_the_limb_that_is_locked():
    expert = skilled(judo=12, arm_lock=16, leg_lock=14)
    assert contested(duel(expert, {}, LOCK).do("A", "lock_damage", contest())) == (14, 14)
    assert contested(
        duel(expert, {}, grip("left_arm", "locked")).do("A", "lock_damage", contest(16))
    ) == (16, 10)


def test_lock_damage_waits_for_the_turn_after_the_lock():
    bout = land(duel(WRESTLER, {}, grip("left_leg")), "leg_lock")
    assert contested(passes(bout, "B").do("A", "lock_damage", contest())) == (14, 14)


def test_against_break_free_it_has_the_two_hand_bonus_and_never_a_locks():
    for lock_bonus in ("stacks", "replaces"):
        bout = duel({}, {}, LOCK, turn="B", house_rules={"lock_bonus": lock_bonus})
        assert contested(bout.do("B", "break_free", contest())) == (15, 10)


def test_each_lost_attempt_to_break_it_costs_1():
    bout = duel({}, {}, LOCK, turn="B").do("B", "break_free", contest())
    assert contested(passes(bout, "A").do("B", "break_free", contest())) == (15, 9)


def test_a_lock_that_cripples_the_leg_lays_the_foe_down():
    bout = duel(skilled(judo=18), {}, LOCK).do("A", "lock_damage", contest(4, 14, B_knockdown=9))
    assert bout.fighter("B")["conditions"] == ["crippled:left_leg"]
    assert (postures(bout), hp_lost(bout)) == (("standing", "lying"), (0, 6))


def test_no_lock_is_made_of_a_grip_that_the_game_master_has_ended_meanwhile():
    bout = hit(duel(WRESTLER, {}, grip("left_leg")), "leg_lock").do(
        "gm", "release", holder="A", target="B"
    )
    if bout.state["owed"]:
        bout.do("B", "defend", with_="none")
    assert bout.grips() == {}


def test_a_refusal_names_the_next_step_towards_a_leg_lock():
    bout = duel(WRESTLER, {}, grip("left_leg", hands=1))
    assert "`regrip`" in bout.refusal("A", "leg_lock").message
    assert "`leg_lock`" in bout.refusal("A", "lock_damage").message
