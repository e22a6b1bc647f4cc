"""The rules, through the API that any program has."""

import pytest

from grapple_fsm import Referee, Refused

HELD = [{"holder": "Ana", "held": "Bo"}]
PINNED = [{"holder": "Ana", "held": "Bo", "state": "pinned"}]
BOUND = [{"holder": "Ana", "held": "Bo", "state": "bound"}]


def fight(ana=(), bo=(), **opening):
    fighters = {"Ana": dict(ana), "Bo": dict(bo)}
    return Referee("memory:").new(
        {"rules": "d20", "dice": "given", "fighters": fighters, **opening}
    )


def contest(encounter, by, do, ana, bo):
    encounter.move(by, do, rolls={"Ana.contest": ana, "Bo.contest": bo})
    return grips(encounter)


def grips(encounter):
    return [each["state"] for each in encounter.state()["grapples"]]


def test_a_grab_needs_the_higher_total_and_a_tie_changes_nothing():
    assert contest(fight(), "Ana", "grapple", 11, 10) == ["grappled"]
    assert contest(fight(), "Ana", "grapple", 10, 10) == []
    assert contest(fight(grapples=HELD, turn="Bo"), "Bo", "escape", 10, 10) == ["grappled"]
    assert contest(fight(grapples=HELD, turn="Bo"), "Bo", "escape", 10, 11) == []


def test_a_grab_is_athletics_against_the_better_of_athletics_and_acrobatics():
    ana = {"strength": 15, "dexterity": 20, "skills": ["athletics"]}
    bo = {"strength": 12, "dexterity": 9, "skills": ["acrobatics"], "proficiency": 4}
    assert contest(fight(ana, bo), "Ana", "grapple", 10, 10) == ["grappled"]
    assert contest(fight(ana, bo), "Ana", "grapple", 9, 10) == []


def test_an_even_contest_is_won_190_times_in_400():
    assert fight().odds({"by": "Ana", "do": "grapple"}).exact == "19/40"


def test_a_foe_may_be_one_size_larger_unless_the_table_says_more():
    assert contest(fight(bo={"size": "large"}), "Ana", "grapple", 20, 1) == ["grappled"]
    with pytest.raises(Refused, match="too large"):
        contest(fight(bo={"size": "huge"}), "Ana", "shove", 20, 1)
    bold = fight(bo={"size": "huge"}, house_rules={"grapple.larger": 2})
    assert contest(bold, "Ana", "grapple", 20, 1) == ["grappled"]


def test_a_shoved_fighter_cannot_stand_while_held():
    encounter = fight(grapples=HELD)
    contest(encounter, "Ana", "shove", 20, 1)
    with pytest.raises(Refused, match="speed of 0"):
        encounter.move("Bo", "stand")
    encounter.move("Ana", "release")
    encounter.move("Bo", "stand")
    assert (encounter.state()["fighters"]["Bo"]["posture"], encounter.state()["turn"]) == (
        "standing",
        "Bo",
    )


def test_a_pin_takes_the_feat_and_restrains_both():
    with pytest.raises(Refused, match="Grappler"):
        contest(fight(grapples=HELD), "Ana", "pin", 20, 1)
    encounter = fight({"grappler": True}, grapples=HELD)
    assert contest(encounter, "Ana", "pin", 20, 1) == ["pinned"]
    conditions = [each["conditions"] for each in encounter.state()["fighters"].values()]
    assert conditions == [["restrained"], ["grappled", "restrained"]]


def test_manacles_go_on_a_pinned_foe_of_small_or_medium_size():
    for encounter in (fight(grapples=HELD), fight(bo={"size": "large"}, grapples=PINNED)):
        with pytest.raises(Refused):
            encounter.move("Ana", "manacle")
    encounter = fight(grapples=PINNED)
    encounter.move("Ana", "manacle")
    assert grips(encounter) == ["bound"]


@pytest.mark.parametrize("ability", ["strength", "dexterity"])
def test_manacles_yield_to_a_check_of_20_with_no_skill(ability):
    for roll, left in ((17, ["bound"]), (18, [])):
        bo = {ability: 14, "skills": ["athletics", "acrobatics"]}
        encounter = fight(bo=bo, grapples=BOUND, turn="Bo")
        encounter.move("Bo", "escape", rolls={"Bo.escape": roll})
        assert grips(encounter) == left


@pytest.mark.parametrize("change", [{"hp_lost": 10}, {"hex": [2, 0]}])
def test_a_grip_ends_when_the_holder_drops_or_is_out_of_reach_but_manacles_hold(change):
    for grapples, left in ((PINNED, []), (BOUND, ["bound"])):
        encounter = fight(grapples=grapples)
        encounter.move("gm", "adjust", target="Ana", set=change, reason="a spell")
        assert grips(encounter) == left
