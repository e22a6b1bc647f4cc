from tests.support.gurps import ARMED, CRITICAL_HIT, HIT, JUDOKA, MISS, SHIELD, duel, grip, to_hit

PARRIED = {"parried": ["B"]}


def parried(b, means="kick"):
    """B has just parried A's attack barehanded."""
    bout = duel({"dx": 16}, b).do("A", "attack", HIT, with_=means)
    return bout.do("B", "defend", {"B.defense": 3}, with_="parry")


def test_an_undefended_hit_locks_the_right_arm_with_two_hands():
    bout = duel(JUDOKA | PARRIED).do("A", "arm_lock", HIT).do("B", "defend", with_="none")
    assert (bout.grips(), bout.state["grapples"][0]["hands"]) == ({"A>B@right_arm": "locked"}, 2)


def test_it_rolls_the_better_of_judo_and_wrestling_with_no_penalty_for_the_arm():
    bout = duel({"skills": {"judo": 14, "wrestling": 16}}, {}, grip("neck"))
    assert to_hit(bout, "arm_lock") == 16


def test_the_technique_is_enough_by_itself():
    assert to_hit(duel({"skills": {"arm_lock": 17}}, {}, grip("neck")), "arm_lock") == 17


def test_it_needs_judo_wrestling_or_the_technique():
    assert duel(PARRIED).refusal("A", "arm_lock").rule == "arm_lock"


def test_it_needs_a_parry_or_a_grip():
    assert duel(JUDOKA).refusal("A", "arm_lock").rule == "arm_lock"


def test_a_grip_made_this_turn_is_no_opening():
    bout = duel(JUDOKA).do("A", "grapple", CRITICAL_HIT, all_out="double")
    assert bout.refusal("A", "arm_lock").rule == "arm_lock"


def test_a_parry_of_someone_else_is_no_opening():
    bout = duel(JUDOKA | {"parried": ["C"]}, c={})
    assert bout.refusal("A", "arm_lock", target="B").rule == "arm_lock"


def test_it_needs_two_hands():
    assert duel(JUDOKA | PARRIED | ARMED).refusal("A", "arm_lock").rule == "arm_lock"


def test_a_hand_that_grips_someone_else_does_not_count():
    bout = duel(JUDOKA, {}, grip(hands=1), grip(held="C", hands=1), c={})
    assert bout.refusal("A", "arm_lock", target="B").rule == "arm_lock"


def test_only_an_arm_can_be_locked():
    assert duel(JUDOKA | PARRIED).refusal("A", "arm_lock", at="neck").rule == "arm_lock"


def test_an_arm_that_is_locked_cannot_be_locked_again():
    bout = duel(JUDOKA, {}, grip("left_arm", "locked"))
    assert bout.refusal("A", "arm_lock").rule == "arm_lock"


def test_a_parry_with_wrestling_opens_a_lock_even_if_another_skill_ties():
    bout = parried({"skills": {"wrestling": 14, "brawling": 14}})
    assert bout.fighter("B")["parried"] == ["A"]


def test_a_parry_with_a_better_skill_opens_none():
    assert parried({"skills": {"wrestling": 14, "brawling": 16}}).fighter("B")["parried"] == []


def test_a_parry_with_one_hand_full_opens_none():
    assert parried(JUDOKA | {"items": {"shield": SHIELD}}).fighter("B")["parried"] == []


def test_a_dodge_opens_none():
    bout = duel({}, JUDOKA).do("A", "attack", HIT).do("B", "defend", {"B.defense": 3})
    assert bout.fighter("B")["parried"] == []


def test_a_parried_grapple_opens_a_lock_too():
    bout = (
        duel({}, JUDOKA).do("A", "grapple", HIT).do("B", "defend", {"B.defense": 9}, with_="parry")
    )
    assert bout.do("B", "arm_lock", {"B.attack": 4}).grips() == {"B>A@right_arm": "locked"}


def test_the_opening_lasts_one_turn():
    bout = parried(JUDOKA).do("B", "pass").do("A", "attack", MISS, with_="kick")
    assert bout.refusal("B", "arm_lock").rule == "arm_lock"


def test_short_of_hands_it_ends_the_other_grips_on_that_foe():
    bout = duel(JUDOKA, {}, grip(hands=1), grip("left_arm", hands=1))
    bout.do("A", "arm_lock", HIT).do("B", "defend", with_="none")
    assert bout.grips() == {"A>B@left_arm": "locked"}


def test_with_a_hand_to_spare_it_keeps_the_other_grips():
    bout = duel(JUDOKA | {"arms": 3}, {}, grip(hands=1), grip("left_arm", hands=1))
    bout.do("A", "arm_lock", HIT).do("B", "defend", with_="none")
    assert bout.grips() == {"A>B@left_arm": "locked", "A>B@torso": "grappled"}


def test_it_never_ends_a_grip_on_someone_else():
    bout = duel(JUDOKA | {"arms": 3}, {}, grip(), grip(held="C", hands=1), c={})
    bout.do("A", "arm_lock", CRITICAL_HIT, target="B")
    assert bout.grips() == {"A>B@right_arm": "locked", "A>C@torso": "grappled"}


def test_an_attempt_that_is_dodged_leaves_the_grips_as_they_were():
    bout = duel(JUDOKA, {}, grip()).do("A", "arm_lock", HIT).do("B", "defend", {"B.defense": 8})
    assert bout.grips() == {"A>B@torso": "grappled"}
