from tests.support.close_combat import SHIELD, cuffs, defence, hit, passes, refused, skilled
from tests.support.gurps import duel, grip, held


def guarded(with_, b=None, *grapples, **setup):
    """B goes on the defensive, and A's kick hits."""
    bout = duel({"dx": 13}, b, *grapples, turn="B", **setup).do("B", "all_out_defense", with_=with_)
    return hit(bout, with_="kick")


def test_it_gives_2_to_the_defence_that_is_named():
    assert defence(guarded("dodge")) == 10
    assert defence(guarded("parry", skilled(karate=14)), "parry") == 12
    assert defence(guarded("block", {"items": {"shield": SHIELD}}), "block") == 13


def test_it_gives_nothing_to_the_others():
    assert defence(guarded("parry"), "dodge") == defence(guarded("dodge"), "parry") == 8


def test_it_lasts_through_every_attack_until_the_fighters_next_turn():
    bout = duel({}, {"all_out_defense": "dodge"})
    assert defence(hit(bout, all_out="double")) == defence(hit(bout)) == 10
    assert defence(hit(passes(bout, "B"))) == 8


def test_it_is_allowed_while_held_or_holding():
    assert defence(guarded("dodge", {}, grip())) == 10
    assert defence(guarded("dodge", {}, held("left_arm"))) == 10


def test_it_is_refused_when_pinned_or_in_ropes_but_not_in_cuffs():
    assert refused(duel({}, {}, held(state="pinned")), "all_out_defense", with_="dodge") == "held"
    assert refused(duel({}, {}, held(state="bound")), "all_out_defense", with_="dodge") == "held"
    assert defence(guarded("dodge", {}, cuffs())) == 10


def test_with_free_turns_it_lasts_until_the_fighters_own_next_turn():
    bout = duel(turns="free").do("B", "all_out_defense", with_="dodge")
    assert defence(hit(passes(bout, "AA"))) == 10
    assert defence(hit(passes(bout, "B"))) == 8
