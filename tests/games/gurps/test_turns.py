import pytest

from grapple_fsm.engine.events import Waived
from grapple_fsm.errors import BadInput
from grapple_fsm.games.gurps import RULES
from tests.support.gurps import HIT, KNIFE, MISS, contest, duel, grip

OUT = {"conditions": ["unconscious"]}


def clock(bout):
    return bout.state["turn"], bout.state["second"]


def test_fighters_act_by_speed_then_dx_then_as_listed():
    assert duel({}, {"dx": 11, "ht": 9}, c={"speed": 5.25}, order=None).fight.order == (
        "C",
        "B",
        "A",
    )
    assert duel(c={}, order=None).fight.order == ("A", "B", "C")


def test_only_the_owed_defence_is_accepted():
    bout = duel()
    assert bout.refusal("A", "defend").rule == bout.refusal("B", "pass").rule == "turn"
    assert (bout.do("A", "grapple", HIT).state["turn"], bout.state["owed"]) == ("B", "defend")
    assert bout.refusal("B", "pass", allow="please").rule == "turn"


@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (11, ["stunned"])])
def test_the_stunned_pass_and_roll_to_recover(roll, conditions):
    bout = duel({"conditions": ["stunned"]}, {}, grip())
    assert bout.refusal("A", "release").rule == "turn"
    assert bout.do("A", "pass", {"A.recover": roll}).fighter("A")["conditions"] == conditions


def test_the_turn_skips_those_who_are_out_and_waits_when_all_are():
    bout = duel({}, OUT).do("A", "other", note="searches the body")
    assert clock(bout) == ("A", 2)
    assert clock(bout.do("gm", "adjust", target="A", set=OUT)) == (None, 2)
    assert clock(bout.do("gm", "adjust", target="B", set={"conditions": []})) == ("B", 3)


def test_with_free_turns_a_second_turn_advances_the_clock():
    bout = duel({}, {}, grip(), turns="free")
    assert clock(bout.do("B", "pass").do("A", "regrip", hands=1)) == ("A", 1)
    assert clock(bout.do("A", "pass")) == ("B", 1)
    assert clock(bout.do("A", "pass")) == ("B", 2)
    assert clock(bout.do("B", "pass", time=9)) == ("A", 9)


def test_with_free_turns_a_move_is_judged_after_its_turn_has_started():
    bout = duel({"st": 20, "fp_lost": 6}, {}, grip("neck", "choked", "B", "A"), turns="free")
    assert bout.do("A", "move", to=[1, 0]).fighter("A")["fp"] == 4
    assert bout.refusal("A", "move", to=[2, 0]).rule == "held"


def test_with_free_turns_suffocation_can_take_the_turn_and_goes_on_afterwards():
    bout = duel({}, {"fp_lost": 19}, grip("neck", "choked"), turns="free").do("A", "pass")
    assert "unconscious" in bout.do("B", "break_free").fighter("B")["conditions"]
    assert bout.do("A", "pass").do("A", "pass").fighter("B")["hp"] == 8
    assert bout.do("A", "pass", time=241).fighter("B")["conditions"] == ["dead"]


def test_a_waiver_names_its_rule_and_cannot_add_a_transition():
    bout = duel({}, {}, grip())
    assert bout.refusal("A", "bind", allow="rope trick").rule == "bind"
    bout.do("A", "pin", contest(9, 11), allow="against the wall")
    assert [event.rule for event in bout.events if isinstance(event, Waived)] == ["pin"]
    assert bout.grips() == {"A>B@torso": "pinned"}


def test_a_move_allowed_out_of_turn_interrupts_it():
    bout = duel(c={}).do("C", "grapple", {"C.attack": 9}, target="B", allow="was waiting")
    assert clock(bout.do("B", "defend", with_="none")) == ("A", 1)


@pytest.mark.parametrize(
    ("do", "fields", "turn", "grips"),
    [
        ("injure", {"target": "B", "damage": 1}, "B", {}),
        ("adjust", {"target": "B", "set": OUT}, "C", {"A>B@torso": "grappled"}),
        ("adjust", {"target": "A", "set": OUT}, "B", {}),
        ("adjust", {"target": "A", "set": {"items": {"knife": KNIFE}}}, "B", {}),
        ("leave", {"target": "A"}, "B", {}),
        ("leave", {"target": "B"}, "C", {}),
    ],
)
def test_the_game_master_can_overtake_a_pending_attack(do, fields, turn, grips):
    bout = duel(c={}).do("A", "grapple", HIT, target="B").do("gm", do, **fields)
    assert (bout.state["turn"], bout.grips()) == (turn, grips)
    assert (bout.state["owed"] == "defend") == (do == "injure")


def test_shock_taken_while_a_defence_is_owed_counts_on_the_attackers_next_turn():
    bout = duel().do("A", "grapple", HIT).do("gm", "injure", target="A", damage=2)
    bout.do("B", "defend", {"B.defense": 5}).do("B", "pass")
    assert bout.do("A", "grapple", MISS).targets == {"A.attack": 8}


def test_the_game_master_releases_one_grip_and_unties_from_anywhere():
    bout = duel({}, {}, grip(hands=1), grip("neck", hands=1), grip("left_leg", "bound"))
    assert "`at`" in bout.refusal("gm", "release", holder="A").message
    assert bout.do("gm", "release", at="neck").do("gm", "untie").grips() == {
        "A>B@torso": "grappled"
    }


def test_a_newcomer_takes_a_place_by_speed():
    bout = duel({"dx": 14}).do("gm", "enter", target="C", fighter={"dx": 12})
    assert bout.do("A", "pass").state["turn"] == "C"


def test_adjusting_an_attribute_moves_what_followed_from_it_but_not_hp():
    fighter = (
        duel({"move": 2}).do("gm", "adjust", target="A", set={"st": 15, "dx": 14}).fighter("A")
    )
    assert (fighter["hp"], fighter["dodge"], fighter["move"]) == (10, 9, 2)


def test_a_snake_grapples_once_it_has_something_to_grip_with():
    bout = duel({"arms": 0}).do("gm", "adjust", target="A", set={"arms": 2})
    assert bout.do("A", "grapple", {"A.attack": 4}).grips() == {"A>B@torso": "grappled"}


def test_a_fight_can_open_with_a_defence_owed():
    bout = duel(time=7, attack={"by": "B", "do": "grapple", "target": "A"})
    assert clock(bout.do("A", "defend", with_="none")) == ("A", 8)
    assert bout.grips() == {"B>A@torso": "grappled"}


@pytest.mark.parametrize(
    ("a", "grapples", "setup", "field"),
    [
        ({}, [grip(hands=3)], {}, "grapples[0].hands"),
        ({}, [grip(hands=1), grip(hands=1)], {}, "grapples[1].at"),
        ({}, [grip("neck", "locked")], {}, "grapples[0].at"),
        (OUT, [grip()], {}, "grapples[0].holder"),
        ({"items": {"knife": KNIFE, "fork": KNIFE}}, [], {}, "fighters.A.items.fork.hand"),
        ({"conditions": ["suffocating"]}, [], {}, "fighters.A.conditions"),
        (OUT, [], {"turn": "A"}, "turn"),
        ({}, [], {"attack": {"by": "A", "do": "attack", "target": "B", "with": "axe"}}, "attack"),
    ],
)
def test_an_opening_that_cannot_be_right_names_its_field(a, grapples, setup, field):
    with pytest.raises(BadInput) as raised:
        duel(a, {}, *grapples, **setup)
    assert [problem.field for problem in raised.value.problems] == [field]


def test_every_kind_of_fighters_move_is_offered():
    offered = {move.do for move in RULES.candidates(duel().fight, "A")}
    assert offered == {do for do, kind in RULES.moves.items() if kind.by_fighter} - {"custom"}


@pytest.mark.parametrize(
    ("arms", "grips", "hands"),
    [
        (2, [grip(), grip("neck")], [1, 1]),
        (3, [grip(), grip("neck")], [2, 1]),
        (3, [grip(), grip("left_arm", "locked")], [1, 2]),
        (2, [grip("neck", "bound"), grip()], [0, 2]),
    ],
)
def test_opening_grips_with_no_hands_share_those_that_the_holder_has(arms, grips, hands):
    assert [each.hands for each in duel({"arms": arms}, {}, *grips).fight.grapples] == hands
