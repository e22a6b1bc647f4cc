from tests.support.close_combat import CRAWLING, SITTING, cuffs, hexes, hit, land, passes, refused
from tests.support.gurps import (
    JUDOKA,
    KNEELING,
    LYING,
    contest,
    contested,
    duel,
    grip,
    held,
    to_defend,
    to_hit,
)

NIMBLE = {"dx": 15, "skills": {"acrobatics": 18}}
EARNED = {"house_rules": {"facing": "earned"}}


def evade(bout, rolls=None):
    return bout.do("A", "evade", rolls or contest(5, 14))


def behind(bout):
    return bout.fighter("A")["behind"]


def test_evading_is_a_contest_of_dx_that_the_foes_posture_sways():
    assert contested(evade(duel(NIMBLE, {"dx": 12}))) == (10, 12)
    assert contested(evade(duel(NIMBLE, LYING))) == (20, 10)
    for other in (KNEELING, SITTING, CRAWLING):
        assert contested(evade(duel(NIMBLE, other))) == (13, 10)


def test_only_the_mover_takes_shock_and_both_take_cuffs():
    assert contested(evade(duel(NIMBLE | {"shock": 2}, {"shock": 3}, cuffs()))) == (8, 9)


def test_a_win_puts_the_mover_in_their_hex_and_behind_them():
    bout = evade(duel(NIMBLE, {"hex": [1, -1]}))
    assert (hexes(bout)[0], behind(bout)) == ((1, -1), ["B"])


def test_a_tie_does_nothing():
    bout = evade(duel(NIMBLE, {"hex": [1, -1]}), contest())
    assert (hexes(bout)[0], behind(bout)) == ((0, 0), [])


def test_the_foe_must_be_within_a_yard():
    assert refused(duel({}, {"hex": [2, 0]}), "evade") == "maneuver"


def test_it_is_refused_where_aim_is_or_sitting():
    assert refused(duel({}, {}, held("left_hand")), "evade") == "held"
    assert refused(duel({}, {}, grip()), "evade") == "holding"
    assert refused(duel(SITTING), "evade") == "maneuver"


def test_the_foe_stays_in_behind_for_their_first_turn_and_leaves_it_after_their_second():
    bout = passes(evade(duel(NIMBLE)), "B")
    assert behind(bout) == ["B"]
    assert behind(passes(bout, "A")) == ["B"]
    assert behind(passes(bout, "B")) == []


def test_a_grip_keeps_them_there():
    bout = passes(land(passes(evade(duel(NIMBLE)), "B"), "grapple"), "BAB")
    assert behind(bout) == ["B"]
    assert behind(passes(bout.do("A", "release"), "AB")) == []


def test_a_foe_who_breaks_free_has_turned_round_by_the_end_of_that_turn():
    bout = duel({"behind": ["B"]}, {}, grip(), turn="B").do("B", "break_free", contest(17, 3))
    assert behind(bout) == []


def test_a_foes_turn_that_ends_in_a_defence_counts_too():
    bout = hit(duel({"behind": ["B"]}, turn="B"), by="B")
    to_defend(bout, by="A")
    assert behind(bout) == []


def test_with_earned_facing_only_who_is_behind_may_attack_from_the_side_or_behind():
    assert refused(duel(**EARNED), "attack", from_="side") == "attack"
    assert refused(duel(**EARNED), "slam", from_="behind") == "slam"
    assert to_defend(hit(passes(evade(duel(NIMBLE, **EARNED)), "B"), from_="behind")) == 6


def test_with_earned_facing_a_choke_hold_must_be_earned_or_unseen():
    assert refused(duel(JUDOKA, **EARNED), "choke_hold") == "choke_hold"
    assert to_hit(duel(JUDOKA, **EARNED), "choke_hold", from_="unseen") == 12


def test_the_game_master_can_adjust_behind_or_allow_the_move():
    assert (
        to_hit(
            duel(JUDOKA, **EARNED).do("gm", "adjust", target="A", set={"behind": ["B"]}),
            "choke_hold",
        )
        == 12
    )
    assert to_hit(duel(JUDOKA, **EARNED), "choke_hold", allow="choke_hold", reason="dark") == 12
