import pytest

from tests.support.gurps import KNIFE, MISS, contest, duel, grip, held

STEADY = {"B.knockdown": 3}
CHOKE_HOLD = grip("neck", "choked", choke_hold=True)


def injured(bout, damage, rolls=STEADY, **fields):
    return bout.do("gm", "injure", rolls, target="B", damage=damage, **fields).fighter("B")


@pytest.mark.parametrize(
    ("damage", "kind", "at", "injury"),
    [
        (5, "burn", "torso", 5),
        (5, "pi-", "torso", 2),
        (1, "pi-", "torso", 1),
        (5, "pi+", "torso", 7),
        (5, "imp", "face", 10),
        (5, "cr", "neck", 7),
        (5, "cut", "neck", 10),
        (5, "pi-", "skull", 12),
        (2, "imp", "skull", 0),
        (5, "pi++", "left_leg", 5),
        (5, "cut", "left_hand", 7),
        (50, "cr", "left_leg", 16),
        (50, "cr", "left_foot", 11),
    ],
)
def test_injury_depends_on_the_type_and_the_place(damage, kind, at, injury):
    assert injured(duel({}, {"hp": 30}), damage, type=kind, at=at)["hp_lost"] == injury


@pytest.mark.parametrize(("at", "injury"), [("torso", 2), ("right_arm", 3), ("left_arm", 5)])
def test_the_most_exact_armour_counts(at, injury):
    bout = duel({}, {"dr": {"all": 3, "arm": 2, "left_arm": 0}})
    assert injured(bout, 5, at=at)["hp_lost"] == injury


@pytest.mark.parametrize(
    ("rule", "hp", "conditions"),
    [("single_injury", 2, []), ("accumulated", 4, ["crippled:left_leg"])],
)
def test_small_wounds_cripple_only_by_house_rule(rule, hp, conditions):
    bout = duel(house_rules={"crippling": rule})
    injured(bout, 4, at="left_leg")
    victim = injured(bout, 4, at="left_leg")
    assert (victim["hp"], victim["conditions"]) == (hp, conditions)


def test_a_crippled_leg_takes_no_more_and_keeps_the_fighter_down():
    bout = duel()
    injured(bout, 6, at="left_leg")
    victim = injured(bout, 6, {}, at="left_leg")
    assert (victim["hp"], victim["posture"]) == (4, "lying")
    assert bout.do("A", "pass").refusal("B", "posture", to="kneeling").rule == "move"


@pytest.mark.parametrize(
    ("b", "grapples", "left"),
    [
        ({}, [held("left_arm", "locked")], [("left_arm", 1, "locked")]),
        ({}, [held(hands=1), held("neck", hands=1)], [("torso", 1, "grappled")]),
        ({"items": {"knife": KNIFE}}, [held(hands=1)], [("torso", 1, "grappled")]),
    ],
)
def test_a_crippled_hand_drops_its_item_or_leaves_the_newest_grip(b, grapples, left):
    bout = duel({}, b, *grapples)
    assert injured(bout, 4, at="right_hand")["holding"] == []
    assert [(each.at, each.hands, each.state) for each in bout.fight.grapples] == left


@pytest.mark.parametrize(
    ("b", "blows", "shock"),
    [
        ({}, [1, 2], 3),
        ({}, [3, 3], 4),
        ({"hp": 35}, [2, 5], 2),
        ({"traits": ["high_pain_threshold"]}, [3], 0),
    ],
)
def test_shock_adds_up_and_lasts_for_the_next_turn(b, blows, shock):
    bout = duel({}, b)
    for blow in blows:
        injured(bout, blow)
    assert bout.do("A", "pass").do("B", "attack", {"B.attack": 17}).targets == {
        "B.attack": 10 - shock
    }
    assert bout.fighter("B")["shock"] == 0


@pytest.mark.parametrize(
    ("b", "damage", "at", "target"),
    [
        ({}, 5, "torso", None),
        ({}, 6, "torso", 10),
        ({}, 6, "face", 5),
        ({}, 4, "skull", 0),
        ({}, 1, "face", 10),
        ({"hp": 20}, 1, "face", None),
        ({"traits": ["high_pain_threshold"]}, 1, "face", None),
        ({"traits": ["high_pain_threshold"]}, 6, "torso", 13),
        ({"conditions": ["unconscious"]}, 6, "torso", None),
    ],
)
def test_when_knockdown_is_rolled(b, damage, at, target):
    bout = duel({}, b)
    injured(bout, damage, at=at)
    assert bout.targets.get("B.knockdown") == target


@pytest.mark.parametrize(
    ("ht", "roll", "condition", "grips"),
    [(10, 14, "stunned", 1), (10, 15, "unconscious", 0), (15, 17, "unconscious", 0)],
)
def test_a_knockdown_stuns_or_knocks_out(ht, roll, condition, grips):
    bout = duel({}, {"ht": ht, "items": {"knife": KNIFE}}, held())
    victim = injured(bout, 6, {"B.knockdown": roll})
    assert (victim["conditions"], victim["posture"], victim["holding"]) == (
        [condition],
        "lying",
        [],
    )
    assert len(bout.grips()) == grips


@pytest.mark.parametrize(
    ("damage", "rolls", "dead"),
    [
        (19, STEADY, False),
        (30, {"B.death": 10, "B.death2": 10, **STEADY}, False),
        (40, {"B.death": 10, "B.death2": 13}, True),
        (60, {}, True),
    ],
)
def test_death_is_rolled_at_each_multiple_of_hp_and_before_knockdown(damage, rolls, dead):
    bout = duel()
    assert injured(bout, damage, rolls)["conditions"] == ["dead"] * dead
    assert list(bout.targets) == list(rolls)


def test_at_zero_hp_only_the_first_move_of_a_turn_rolls_to_stay_conscious():
    bout = duel({"hp_lost": 31}, {}, grip())
    assert bout.do("A", "pass").do("B", "pass").do(
        "A", "release", {"A.consciousness": 8}
    ).targets == {"A.consciousness": 8}
    bout.do("A", "attack", MISS).do("B", "pass")
    bout.do("A", "grapple", {"A.consciousness": 9}, all_out="double")
    assert (bout.fighter("A")["conditions"], bout.state["turn"]) == (["unconscious"], "B")


@pytest.mark.parametrize(
    ("grapples", "fp"),
    [
        ([grip("neck", "choked")], [9, 9, 8]),
        ([CHOKE_HOLD], [10, 9, 9]),
        ([CHOKE_HOLD, grip("torso", "choked")], [9, 8, 8]),
    ],
)
def test_a_choke_costs_one_fp_a_second_on_the_right_turn(grapples, fp):
    bout = duel({"arms": 4}, {}, *grapples)
    assert [bout.do(name, "pass").fighter("B")["fp"] for name in "ABA"] == fp


@pytest.mark.parametrize("trait", ["doesnt_breathe", "tireless"])
def test_some_bodies_lose_no_fp(trait):
    bout = duel({}, {"traits": [trait]}, grip("neck", "choked")).do("A", "pass")
    assert bout.fighter("B")["fp"] == 10


def test_fp_below_zero_cost_hp_and_then_consciousness():
    bout = duel({}, {"fp_lost": 18}, grip("neck", "choked")).do("A", "pass")
    assert (bout.fighter("B")["hp"], bout.fighter("B")["shock"]) == (9, 0)
    assert bout.do("B", "break_free", contest(B_will=10)).targets["B.contest"] == 5
    victim = bout.do("A", "pass").do("A", "pass").fighter("B")
    assert (victim["fp"], victim["hp"], victim["conditions"]) == (
        -10,
        7,
        ["suffocating", "unconscious"],
    )


def test_four_minutes_without_air_kill_and_a_breath_restarts_the_count():
    def choked():
        return duel({}, {"airless": 238}, grip("neck", "choked")).do("A", "pass").do("B", "pass")

    assert choked().do("A", "pass").fighter("B")["conditions"] == ["dead"]
    assert choked().do("A", "ease").fighter("B")["airless"] == 0
