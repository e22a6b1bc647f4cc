from tests.support.close_combat import (
    FANGS,
    STURDY,
    dice,
    hexes,
    hit,
    hp_lost,
    passes,
    postures,
    skilled,
)
from tests.support.gurps import SWORD, contest, duel, grip, to_defend, to_hit

ATHLETE = {"st": 13, "attacks": {"fangs": FANGS}, "throwable": ["B"]} | skilled(12, judo=15)
SWORDSMAN = {"items": {"sword": SWORD}}
ROLLS = contest(5, 14, A_damage=4, B_damage=1, B_balance=3, B_stun=3, B_knockdown=3)


def pending(do, b=None, *grapples, **fields):
    return hit(duel(ATHLETE, STURDY | (b or {}), *grapples), do, **fields)


def adjust(bout, name, rolls=None, **values):
    return bout.do("gm", "adjust", rolls, target=name, set=values)


def test_no_new_attack_lands_once_its_maker_is_knocked_out():
    for do in ("judo_throw", "sweep", "slam", "shove"):
        bout = adjust(pending(do), "A", conditions=["unconscious"])
        assert (bout.state["owed"], postures(bout), hp_lost(bout)) == (
            None,
            ("lying", "standing"),
            (0, 0),
        )


def test_each_lands_at_once_on_a_foe_who_can_no_longer_defend():
    def defenceless(do):
        return adjust(pending(do), "B", ROLLS, all_out=True)

    assert (
        postures(defenceless("judo_throw"))
        == postures(defenceless("sweep"))
        == ("standing", "lying")
    )
    assert hp_lost(defenceless("slam")) == (0, 1)
    assert hexes(defenceless("shove")) == ((0, 0), (1, 0))
    assert defenceless("shove").state["turn"] == "B"


def test_a_foe_who_is_knocked_out_meanwhile_rolls_neither_stun_nor_balance():
    for do in ("judo_throw", "slam", "shove"):
        bout = adjust(pending(do), "B", ROLLS, conditions=["unconscious"])
        assert not {"B.stun", "B.balance"} & {*bout.targets}


def test_shock_from_a_slam_that_the_game_master_settles_still_waits_for_the_next_turn():
    bout = adjust(
        hit(duel(STURDY, STURDY), "slam", all_out="double"),
        "B",
        dice(A_damage=5, B_damage=6),
        all_out=True,
    )
    assert to_hit(bout) == 10
    assert to_hit(passes(bout, "B")) == 7


def test_a_bite_comes_to_nothing_if_the_fangs_are_taken_away():
    bout = adjust(pending("attack", with_="fangs", hold=True), "A", attacks={})
    assert (bout.state["owed"], bout.grips()) == (None, {})


def test_a_grab_comes_to_nothing_if_the_weapon_leaves_that_hand():
    bout = adjust(
        pending("grapple", SWORDSMAN, item="sword"),
        "B",
        items={"sword": SWORD | {"hand": "left_hand"}},
    )
    assert (bout.state["owed"], bout.grips()) == (None, {})


def test_a_grab_by_legs_comes_to_nothing_if_one_is_crippled():
    bout = adjust(pending("grapple", with_="legs"), "A", conditions=["crippled:left_leg"])
    assert (bout.state["owed"], bout.grips()) == (None, {})


def test_a_leg_lock_comes_to_nothing_if_a_hand_is_lost():
    bout = adjust(pending("leg_lock", {}, grip("left_leg")), "A", conditions=["crippled:left_hand"])
    assert (bout.state["owed"], bout.grips()) == (None, {"A>B@left_leg": "grappled"})


def test_a_defence_is_judged_by_the_fighter_as_they_now_are():
    assert to_defend(adjust(pending("shove"), "B", posture="sitting", load=50)) == 4


def test_a_fighter_who_leaves_is_gone_from_what_others_had_against_them():
    edges = {
        "behind": ["B"],
        "throwable": ["B"],
        "evaluate": {"target": "B", "value": 2},
        "feint": {"target": "B", "value": 3},
    }
    a = duel(edges, c={}).do("gm", "leave", target="B").fighter("A")
    assert not any(a[key] for key in edges)
