"""One of a fighter's `attacks` with an `item` is that weapon, used another way."""

import pytest

from grapple_fsm.files.fight import fight_from
from grapple_fsm.files.writing import sparse
from tests.support.gurps import HIT, KNIFE, MISS, SWORD, contest, contested, duel, held

USAGES = {
    "Stab": {"item": "Sword", "skill": 15, "damage": "1d+1 imp", "reach": 2},
    "Pommel": {"item": "Sword", "skill": 11, "damage": "1d cr", "reach": "C", "part": "mouth"},
    "Chop": {"item": "Sword", "skill": 12, "damage": "sw cr", "reach": 1},
    "Throw": {"item": "Sword", "skill": 9, "damage": "1d imp", "reach": "ranged"},
}
ARMED = {"items": {"Sword": SWORD}, "attacks": USAGES}
SHEATHED = ARMED | {"items": {"Sword": SWORD | {"hand": None}}}


def offered(bout):
    return {each.with_ for each in bout.rules.moves["attack"].offers(bout.fight, "A")}


def test_a_usage_has_its_own_level_and_damage():
    bout = duel(ARMED, {"hp": 30}).do("A", "attack", HIT, with_="Stab")
    assert bout.targets == {"A.attack": 15}
    assert bout.do("B", "defend", {"A.damage": 3}, with_="none").fighter("B")["hp"] == 30 - 8


def test_a_usage_needs_its_item_in_hand():
    assert "Sword is not in hand" in duel(SHEATHED).refusal("A", "attack", with_="Stab").message
    lost = duel({"attacks": USAGES}).refusal("A", "attack", with_="Stab")
    assert "A has no Sword" in lost.message
    assert offered(duel(ARMED)) - offered(duel(SHEATHED)) == {"Sword", *USAGES}


def test_in_a_grip_only_a_usage_with_reach_c_has_room():
    bout = duel(ARMED, None, held())
    assert "lacks reach C" in bout.refusal("A", "attack", with_="Stab").message
    assert bout.do("A", "attack", MISS, with_="Pommel").targets
    by_the_arm = duel(ARMED, None, held("right_arm")).refusal("A", "attack", with_="Pommel")
    assert "right arm" in by_the_arm.message


@pytest.mark.parametrize(("usage", "parry"), [("Stab", 8), ("Chop", 5)])
def test_bare_hands_are_hindered_only_by_a_usage_that_is_swung(usage, parry):
    bout = duel(ARMED).do("A", "attack", HIT, with_=usage)
    assert bout.do("B", "defend", {"B.defense": 4}, with_="parry").targets["B.defense"] == parry


def test_a_thrown_usage_cannot_be_parried():
    bout = duel(ARMED).do("A", "attack", HIT, with_="Throw")
    assert "ranged" in bout.refusal("B", "defend", with_="parry").message


def test_a_usage_is_no_unarmed_attack_to_wound_with_a_parry():
    bout = duel(ARMED, {"items": {"Knife": KNIFE}}).do("A", "attack", HIT, with_="Stab")
    refusal = bout.refusal("B", "defend", with_="parry", item="Knife", strike=True)
    assert "unarmed attacker" in refusal.message


def test_a_committed_usage_keeps_its_item_from_parrying():
    bout = duel(ARMED).do("A", "attack", {"A.attack": 17}, with_="Chop", committed="strong")
    bout.do("B", "attack", {"B.attack": 7})
    assert "committed" in bout.refusal("A", "defend", with_="parry", item="Sword").message


def test_a_usage_feints_and_resists_a_feint():
    assert contested(duel(ARMED, ARMED).do("A", "feint", contest(), with_="Chop")) == (12, 15)
    assert contested(duel(ARMED, SHEATHED).do("A", "feint", contest(), with_="Sword")) == (14, 10)


def test_a_usage_is_never_the_jaws():
    assert duel(ARMED).do("A", "grapple", MISS, with_="mouth").targets == {"A.attack": 10}


def test_a_fight_file_may_spell_the_item_loosely():
    fighter = {"items": {"Sword": SWORD}, "attacks": {"Stab": USAGES["Stab"] | {"item": "sword"}}}
    setup = fight_from({"rules": "gurps", "fighters": {"A": fighter}}).setup
    assert duel(sparse(setup.fighters["A"])).do("A", "attack", MISS, with_="Stab").targets
