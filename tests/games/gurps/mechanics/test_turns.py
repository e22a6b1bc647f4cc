import pytest

from grapple_fsm.engine.events import Waived
from grapple_fsm.games.gurps import RULES
from tests.support.gurps import (
    ARMED,
    DEAD,
    HIT,
    LYING,
    STUNNED,
    UNCONSCIOUS,
    clock,
    contest,
    duel,
    grip,
)


def test_the_faster_act_first_and_dx_breaks_a_tie():
    bout = duel({}, {"dx": 11, "ht": 9}, c={"speed": 5.25}, order=None)
    assert bout.fight.order == ("C", "B", "A")


def test_equals_act_as_they_are_listed():
    assert duel(c={}, order=None).fight.order == ("A", "B", "C")


def test_a_stated_order_overrides_speed():
    assert duel({"dx": 14}, order=["B", "A"]).state["turn"] == "B"


def test_a_round_is_one_second_counted_from_one():
    bout = duel()
    assert clock(bout.do("A", "pass")) == ("B", 1)
    assert clock(bout.do("B", "pass")) == ("A", 2)


def test_a_move_out_of_turn_is_refused():
    assert duel().refusal("B", "pass").rule == "turn"


def test_a_defence_that_is_not_owed_is_refused():
    assert duel().refusal("A", "defend").rule == "turn"


def test_while_a_defence_is_owed_the_turn_names_the_defender():
    state = duel().do("A", "grapple", HIT).state
    assert (state["turn"], state["owed"]) == ("B", "defend")


def test_while_a_defence_is_owed_nothing_else_is_accepted_even_by_waiver():
    bout = duel().do("A", "grapple", HIT)
    assert bout.refusal("B", "pass", allow="please").rule == "turn"
    assert bout.refusal("A", "defend").rule == "turn"


def test_a_turn_is_any_number_of_free_actions_and_then_one_maneuver():
    bout = duel({}, {}, grip(state="pinned")).do("A", "ease").do("A", "regrip", hands=1)
    assert bout.do("A", "release").do("A", "wait").state["turn"] == "B"


@pytest.mark.parametrize(
    ("do", "at", "state"),
    [
        ("takedown", "torso", "grappled"),
        ("choke", "neck", "grappled"),
        ("twist", "neck", "grappled"),
        ("disarm", "right_arm", "grappled"),
        ("lock_damage", "left_arm", "locked"),
        ("pin", "left_arm", "locked"),
        ("bind", "torso", "pinned"),
    ],
)
def test_a_follow_up_needs_a_grip_from_an_earlier_turn(do, at, state):
    foe = ARMED if do == "takedown" else ARMED | LYING
    refusal = duel({}, foe, grip(at, state, new=True), open_turn={}).refusal("A", do)
    assert (refusal.rule, "next turn" in refusal.message) == (do, True)


def test_the_stunned_cannot_take_even_a_free_action():
    assert duel(STUNNED, {}, grip()).refusal("A", "release").rule == "turn"


def test_the_unconscious_and_the_dead_are_skipped():
    assert clock(duel({}, UNCONSCIOUS, c=DEAD).do("A", "other", note="searches them")) == ("A", 2)


def test_with_nobody_left_to_act_the_turn_waits_until_someone_can():
    bout = duel({}, UNCONSCIOUS).do("A", "pass")
    assert clock(bout.do("gm", "adjust", target="A", set=UNCONSCIOUS)) == (None, 2)
    assert clock(bout.do("gm", "adjust", target="B", set={"conditions": []})) == ("B", 3)


def test_with_free_turns_anyone_goes_first_and_a_second_turn_advances_the_clock():
    bout = duel({}, {}, grip(), turns="free")
    assert clock(bout.do("B", "pass").do("A", "regrip", hands=1)) == ("A", 1)
    assert clock(bout.do("A", "pass")) == ("B", 1)
    assert clock(bout.do("A", "pass")) == ("B", 2)


def test_with_free_turns_a_move_can_state_its_second():
    assert clock(duel(turns="free").do("B", "pass", time=9)) == ("A", 9)


def test_a_waiver_names_the_rule_that_it_sets_aside():
    bout = duel({}, {}, grip()).do("A", "pin", contest(a=9, b=11), allow="against the wall")
    assert [event.rule for event in bout.events if isinstance(event, Waived)] == ["pin"]
    assert bout.grips() == {"A>B@torso": "pinned"}


def test_a_waiver_cannot_add_a_transition():
    assert duel({}, {}, grip()).refusal("A", "bind", allow="rope trick").rule == "bind"


def test_a_move_that_is_allowed_out_of_turn_only_interrupts_it():
    bout = duel(c={}).do("C", "grapple", {"C.attack": 9}, target="B", allow="was waiting")
    assert clock(bout.do("B", "defend", with_="none")) == ("A", 1)


def test_a_missing_roll_is_cited_only_when_nothing_else_refuses_the_move():
    assert duel({}, {"hex": [2, 0]}).refusal("A", "grapple").rule == "grapple"
    assert duel().refusal("A", "grapple").rule == "dice"


def test_every_kind_of_fighters_move_is_offered():
    offered = {move.do for move in RULES.candidates(duel().fight, "A")}
    assert offered == {do for do, kind in RULES.moves.items() if kind.by_fighter} - {"custom"}
