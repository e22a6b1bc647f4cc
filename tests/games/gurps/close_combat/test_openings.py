import pytest

from grapple_fsm.errors import GrappleError
from tests.support.close_combat import cuffs, hit, passes, postures, refused
from tests.support.gurps import BOW, JUDOKA, SWORD, duel, grip, held, to_defend, to_hit


def only(bout):
    (grapple,) = bout.state["grapples"]
    return grapple


def edge(value, target="B"):
    return {"target": target, "value": value}


def test_a_grips_hands_follow_from_what_grips():
    assert only(duel({"sm": 1, "arms": 0}, {}, grip(**{"with": "mouth"})))["hands"] == 2
    assert only(duel({}, {}, grip(**{"with": "mouth"})))["hands"] == 1
    assert only(duel({"arms": 0}, {}, grip(**{"with": "legs"})))["hands"] == 2


def test_a_grip_on_an_item_is_at_the_hand_that_holds_it():
    bout = duel({}, {"items": {"bow": BOW}}, {"holder": "A", "held": "B", "item": "bow"})
    assert only(bout)["at"] == "left_hand"


def test_a_bond_is_ropes_unless_it_says_cuffs():
    assert refused(duel({}, {}, held(state="bound")), "move", to=[1, 0]) == "held"
    assert postures(duel({}, {}, cuffs())) == ("standing", "standing")


def test_a_stated_pain_counts_until_the_holders_next_turn():
    bout = duel({}, {"dx": 14}, grip("left_arm", "locked", pain=2), turn="B")
    assert to_hit(bout, by="B") == 12
    assert only(bout)["pain"] == 0


def test_a_stated_evaluate_or_feint_is_for_the_fighters_first_turn():
    bout = passes(duel({"evaluate": edge(2), "feint": edge(3)}, turn="B"), "B")
    assert (hit(bout).targets["A.attack"], to_defend(bout)) == (12, 5)
    assert (hit(passes(bout, "B")).targets["A.attack"], to_defend(bout)) == (10, 8)


def test_a_stated_evaluate_goes_on_adding_up_to_3():
    assert to_hit(passes(duel({"evaluate": edge(2)}).do("A", "evaluate"), "B")) == 13


def test_a_stated_behind_earns_the_facing():
    assert (
        to_hit(duel(JUDOKA | {"behind": ["B"]}, house_rules={"facing": "earned"}), "choke_hold")
        == 12
    )


IMPOSSIBLE = {
    "a grip on the vitals": ({}, {}, grip("vitals")),
    "two grips by one mouth": (
        {},
        {},
        grip(**{"with": "mouth"}),
        grip("neck", **{"with": "mouth"}),
    ),
    "a lock by legs": ({}, {}, grip("left_arm", "locked", **{"with": "legs"})),
    "crippled legs that grip": (
        {"conditions": ["crippled:left_leg"]},
        {},
        grip(**{"with": "legs"}),
    ),
    "an item that is not there": ({}, {}, grip("right_hand", item="sword")),
    "an item in the other hand": ({}, {"items": {"sword": SWORD}}, grip("left_hand", item="sword")),
    "pain without a lock": ({}, {}, grip(pain=2)),
    "cuffs that do not bind": ({}, {}, grip(bond="cuffs")),
    "a grip by cuffed hands": ({}, {}, cuffs(), held()),
    "being behind a stranger": ({"behind": ["Z"]}, {}),
    "being behind oneself": ({"behind": ["A"]}, {}),
    "a feint at a stranger": ({"feint": edge(2, "Z")}, {}),
}


@pytest.mark.parametrize("what", IMPOSSIBLE)
def test_an_opening_that_play_could_not_reach_is_rejected(what):
    with pytest.raises(GrappleError):
        duel(*IMPOSSIBLE[what])
