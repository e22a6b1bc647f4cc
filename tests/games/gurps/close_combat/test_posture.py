from tests.support.close_combat import CRAWLING, SITTING, hexes, hit, postures, refused, skilled
from tests.support.gurps import (
    BASIC,
    JUDOKA,
    KNEELING,
    LYING,
    SWORD,
    contest,
    contested,
    duel,
    grip,
    held,
    to_defend,
    to_hit,
)


def changes(start, to):
    return postures(duel({"posture": start}).do("A", "posture", to=to))[0] == to


def grounded(level, posture=LYING):
    return posture | skilled(11, wrestling=14, ground_fighting=level)


def test_posture_goes_down_freely():
    assert changes("standing", "sitting")
    assert changes("standing", "crawling")
    assert changes("sitting", "lying")


def test_from_lying_it_rises_to_crawling_sitting_or_kneeling_but_not_to_standing():
    assert all(changes("lying", to) for to in ("crawling", "sitting", "kneeling"))
    assert refused(duel(LYING), "posture", to="standing") == "move"


def test_from_those_it_goes_to_each_other_or_to_standing():
    assert changes("sitting", "crawling")
    assert changes("kneeling", "sitting")
    assert changes("crawling", "standing")
    assert changes("sitting", "standing")


def test_a_change_between_them_is_rising_which_the_held_and_the_lame_cannot():
    assert refused(duel(KNEELING, {}, held()), "posture", to="sitting") == "held"
    assert refused(duel({"conditions": ["crippled:left_foot"]}), "posture", to="crawling") == "move"
    assert postures(duel({}, {}, held()).do("A", "posture", to="sitting"))[0] == "sitting"


def test_sitting_is_minus_2_to_attack_and_to_defend():
    assert (to_hit(duel(SITTING)), to_defend(hit(duel({}, SITTING)))) == (8, 6)


def test_crawling_is_minus_4_to_attack_and_minus_3_to_defend():
    assert (to_hit(duel(CRAWLING)), to_defend(hit(duel({}, CRAWLING)))) == (6, 5)


def test_the_sitting_cannot_move_or_step():
    bout = duel(SITTING | JUDOKA, {"hex": [1, 0]})
    assert refused(bout, "move", to=[0, 1]) == "move"
    assert refused(bout, "attack") == "attack"
    assert refused(bout, "grapple") == "grapple"
    assert refused(bout, "choke_hold") == "choke_hold"
    assert to_hit(bout, with_="kick") == 6


def test_the_sitting_cannot_step_away_after_breaking_free():
    assert refused(duel(SITTING, {}, held()), "break_free", to=[1, 0]) == "break_free"


def test_crawling_leaves_a_third_of_move():
    assert hexes(duel(CRAWLING | {"move": 8}).do("A", "move", to=[2, 0]))[0] == (2, 0)
    assert refused(duel(CRAWLING | {"move": 8}), "move", to=[3, 0]) == "move"


def test_the_sitting_and_the_crawling_can_be_pinned():
    for foe in (SITTING, CRAWLING):
        assert postures(duel({}, foe, grip()).do("A", "pin", contest(5, 16)))[1] == "lying"


def test_with_pin_posture_lying_only_a_lying_foe_can():
    strict = {"house_rules": {"pin_posture": "lying"}}
    for foe in (KNEELING, SITTING, CRAWLING):
        assert refused(duel({}, foe, grip(), **strict), "pin") == "pin"
    assert duel({}, LYING, grip(), **strict).do("A", "pin", contest(5, 16)).grips() == {
        "A>B@torso": "pinned"
    }


def test_ground_fighting_less_the_best_unarmed_level_is_the_penalty_between_minus_4_and_0():
    assert [to_hit(duel(grounded(level)), "grapple") for level in (8, 11, 13, 16)] == [
        10,
        11,
        13,
        14,
    ]
    assert to_hit(duel(grounded(13, CRAWLING))) == 10


def test_ground_fighting_does_not_help_kneeling_a_weapon_or_a_takedown():
    assert to_hit(duel(grounded(14, KNEELING)), "grapple") == 12
    assert to_hit(duel(grounded(14) | {"items": {"sword": SWORD}}), with_="sword") == 10
    assert contested(duel(grounded(14), {}, grip()).do("A", "takedown", contest()))[0] == 10


def test_ground_fighting_eases_the_penalty_to_defend():
    assert [to_defend(hit(duel({}, grounded(level)))) for level in (10, 11, 12, 13, 14)] == [
        5,
        6,
        6,
        7,
        7,
    ]


def test_basic_close_combat_has_no_ground_fighting():
    assert to_hit(duel(grounded(14), house_rules=BASIC), "grapple") == 10
    assert to_defend(hit(duel({}, grounded(14), house_rules=BASIC))) == 5
