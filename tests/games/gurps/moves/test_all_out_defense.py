from tests.support.close_combat import cuffs, hit, passes, refused, skilled
from tests.support.gurps import SHIELD, duel, grip, held, to_defend


def guarded(with_, b=None, *grapples, **setup):
    """B goes on the defensive, and A's kick hits."""
    bout = duel({"dx": 13}, b, *grapples, turn="B", **setup).do("B", "all_out_defense", with_=with_)
    return hit(bout, with_="kick")


def test_it_gives_2_to_the_defence_that_is_named():
    assert to_defend(guarded("dodge")) == 10
    assert to_defend(guarded("parry", skilled(karate=14)), "parry") == 12
    assert to_defend(guarded("block", {"items": {"shield": SHIELD}}), "block") == 13


def test_it_gives_nothing_to_the_others():
    assert to_defend(guarded("parry"), "dodge") == to_defend(guarded("dodge"), "parry") == 8


def test_it_lasts_through_every_attack_until_the_fighters_next_turn():
    bout = duel({}, {"all_out_defense": "dodge"})
    assert to_defend(hit(bout, all_out="double")) == to_defend(hit(bout)) == 10
    assert to_defend(hit(passes(bout, "B"))) == 8


def test_it_is_allowed_while_held_or_holding():
    assert to_defend(guarded("dodge", {}, grip())) == 10
    assert to_defend(guarded("dodge", {}, held("left_arm"))) == 10


def test_it_is_refused_when_pinned_or_in_ropes_but_not_in_cuffs():
    assert refused(duel({}, {}, held(state="pinned")), "all_out_defense", with_="dodge") == "held"
    assert refused(duel({}, {}, held(state="bound")), "all_out_defense", with_="dodge") == "held"
    assert to_defend(guarded("dodge", {}, cuffs())) == 10


def test_with_free_turns_it_lasts_until_the_fighters_own_next_turn():
    bout = duel(turns="free").do("B", "all_out_defense", with_="dodge")
    assert to_defend(hit(passes(bout, "AA"))) == 10
    assert to_defend(hit(passes(bout, "B"))) == 8
