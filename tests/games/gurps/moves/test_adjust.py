from tests.support.gurps import ARMED, CRITICAL_HIT, HIT, UNCONSCIOUS, duel, held


def hit():
    """A's grapple has hit B, who owes a defence. C acts third."""
    return duel(c={}).do("A", "grapple", HIT, target="B")


def test_an_attribute_moves_what_followed_from_it_but_not_hp_or_what_was_stated():
    a = duel({"move": 2}).do("gm", "adjust", target="A", set={"st": 15, "dx": 14}).fighter("A")
    assert (a["dodge"], a["hp"], a["move"]) == (9, 10, 2)


def test_a_snake_grapples_once_it_has_something_to_grip_with():
    bout = duel({"arms": 0}).do("gm", "adjust", target="A", set={"arms": 2})
    assert bout.do("A", "grapple", CRITICAL_HIT).grips() == {"A>B@torso": "grappled"}


def test_a_holder_who_is_made_unconscious_lets_go():
    assert duel({}, {}, held()).do("gm", "adjust", target="B", set=UNCONSCIOUS).grips() == {}


def test_full_healing_clears_the_tally_of_a_limbs_wounds():
    bout = duel({}, {"hp_lost": 4, "wounds": {"left_leg": 4}})
    assert bout.do("gm", "adjust", target="B", set={"hp_lost": 0}).fighter("B")["wounds"] == {}


def test_a_limb_that_is_made_sound_keeps_no_tally_and_the_others_do():
    wounds = {"left_arm": 6, "right_leg": 2}
    bout = duel({}, {"hp_lost": 8, "wounds": wounds, "conditions": ["crippled:left_arm"]})
    bout.do("gm", "adjust", target="B", set={"conditions": []})
    assert bout.fighter("B")["wounds"] == {"right_leg": 2}


def test_a_hit_lands_if_its_target_is_made_unconscious():
    bout = hit().do("gm", "adjust", target="B", set=UNCONSCIOUS)
    assert (bout.state["turn"], bout.state["owed"]) == ("C", None)
    assert bout.grips() == {"A>B@torso": "grappled"}


def test_a_hit_comes_to_nothing_if_the_attacker_is_made_unconscious():
    bout = hit().do("gm", "adjust", target="A", set=UNCONSCIOUS)
    assert (bout.state["turn"], bout.state["owed"], bout.grips()) == ("B", None, {})


def test_a_grapple_comes_to_nothing_if_one_of_its_hands_is_filled():
    bout = hit().do("gm", "adjust", target="A", set=ARMED)
    assert (bout.state["turn"], bout.state["owed"], bout.grips()) == ("B", None, {})
