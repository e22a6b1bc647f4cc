from tests.support.close_combat import dice, postures
from tests.support.gurps import BASIC, KNIFE, duel, held


def dying(damage, b=None, rolls=None, **setup):
    return duel({}, {"ht": 12} | (b or {}), **setup).do(
        "gm", "injure", rolls, target="B", damage=damage
    )


def conditions(bout):
    return bout.fighter("B")["conditions"]


def test_a_death_roll_that_fails_by_1_or_2_is_a_mortal_wound():
    for roll in (13, 14):
        assert conditions(dying(20, rolls=dice(B_death=roll))) == [
            "mortally_wounded",
            "unconscious",
        ]
    assert conditions(dying(20, rolls=dice(B_death=15))) == ["dead"]


def test_basic_close_combat_has_no_mortal_wounds():
    assert conditions(dying(20, rolls=dice(B_death=13), house_rules=BASIC)) == ["dead"]


def test_a_mortal_wound_ends_that_injurys_rolls():
    assert list(dying(45, rolls=dice(B_death=13)).targets) == ["B.death"]


def test_any_later_failed_death_roll_kills_and_dead_hides_the_wound():
    bout = dying(20, rolls=dice(B_death=13)).do(
        "gm", "injure", dice(B_death=12), target="B", damage=10
    )
    assert conditions(bout) == ["mortally_wounded", "unconscious"]
    assert conditions(bout.do("gm", "injure", dice(B_death=13), target="B", damage=10)) == ["dead"]


def test_the_mortally_wounded_fall_and_let_go_of_everything():
    bout = duel({}, {"items": {"knife": KNIFE}}, held(hands=1)).do(
        "gm", "injure", dice(B_death=11), target="B", damage=20
    )
    assert (bout.grips(), bout.fighter("B")["holding"], postures(bout)[1]) == ({}, [], "lying")
