from tests.support.close_combat import STURDY, dice, hp_lost, passes, refused
from tests.support.gurps import duel, to_hit


def wounded(damage, at, kind="cr", b=STURDY):
    return duel({}, b).do(
        "gm", "injure", dice(B_knockdown=3), target="B", damage=damage, at=at, type=kind
    )


def lost(*args, **fields):
    return hp_lost(wounded(*args, **fields))[1]


def shock(bout):
    return 16 - to_hit(passes(bout.do("gm", "adjust", target="B", set={"dx": 16}), "A"), by="B")


def test_the_vitals_and_groin_are_struck_at_minus_3():
    assert to_hit(duel(), at="vitals") == to_hit(duel(), at="groin") == 7


def test_neither_can_be_gripped():
    assert refused(duel(), "grapple", at="vitals") == "grapple"
    assert refused(duel(), "grapple", at="groin", with_="mouth") == "grapple"


def test_they_have_the_torsos_dr_unless_it_names_them():
    armoured = {"dr": {"all": 1, "torso": 3, "groin": 2}}
    assert (lost(5, "vitals", b=armoured), lost(5, "groin", b=armoured)) == (2, 3)
    assert lost(5, "vitals", b={"dr": {"all": 1}}) == 4


def test_impaling_and_all_piercing_are_tripled_on_the_vitals():
    assert [lost(2, "vitals", kind) for kind in ("imp", "pi-", "pi", "pi+", "pi++")] == [6] * 5
    assert [lost(2, "vitals", kind) for kind in ("cr", "cut", "burn")] == [2, 3, 2]
    assert lost(2, "groin", "imp") == 4


def test_a_major_wound_to_either_rolls_knockdown_at_minus_5():
    assert wounded(10, "vitals").targets == wounded(10, "groin").targets == dice(B_knockdown=5)


def test_a_lesser_injury_that_causes_shock_rolls_unmodified_on_the_vitals_alone():
    assert wounded(1, "vitals").targets == dice(B_knockdown=10)
    assert wounded(9, "groin").targets == {}


def test_an_injury_too_slight_for_shock_needs_no_roll():
    assert wounded(2, "vitals", b={"hp": 30}).targets == {}
    assert wounded(2, "vitals", b={"traits": ["high_pain_threshold"]}).targets == {}


def test_crushing_the_groin_counts_for_shock_twice_each_with_its_own_limit():
    assert [shock(wounded(damage, "groin")) for damage in (1, 3, 7)] == [2, 6, 8]
    assert shock(wounded(2, "groin", "cut")) == 3


def test_other_wounds_fill_only_the_first_limit():
    assert shock(wounded(1, "groin").do("gm", "injure", target="B", damage=6)) == 5


def test_high_pain_threshold_feels_neither():
    assert shock(wounded(3, "groin", b={"traits": ["high_pain_threshold"]})) == 0


def test_with_no_groin_it_means_the_torso():
    golem = STURDY | {"traits": ["no_groin"], "dr": {"groin": 2}}
    assert shock(wounded(3, "groin", b=golem)) == 3
    assert wounded(10, "groin", b=golem).targets == dice(B_knockdown=10)
    assert to_hit(duel({}, golem), at="groin") == 10
