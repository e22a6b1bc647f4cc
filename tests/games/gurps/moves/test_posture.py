from tests.support.gurps import KNEELING, LYING, duel, grip, held


def test_the_standing_can_lie_straight_down_and_it_takes_the_turn():
    bout = duel().do("A", "posture", to="lying")
    assert (bout.fighter("A")["posture"], bout.state["turn"]) == ("lying", "B")


def test_the_lying_cannot_stand_straight_up():
    assert duel(LYING).refusal("A", "posture", to="standing").rule == "move"


def test_the_lying_stand_by_way_of_kneeling():
    bout = duel(LYING).do("A", "posture", to="kneeling").do("B", "pass")
    assert bout.do("A", "posture", to="standing").fighter("A")["posture"] == "standing"


def test_it_must_be_a_change():
    assert duel().refusal("A", "posture", to="standing").rule == "move"


def test_the_held_can_go_down_but_not_rise():
    bout = duel(KNEELING, {}, held())
    assert bout.refusal("A", "posture", to="standing").rule == "held"
    assert bout.do("A", "posture", to="lying").fighter("A")["posture"] == "lying"


def test_the_held_rise_with_twice_the_holders_st():
    bout = duel(KNEELING | {"st": 20}, {}, held()).do("A", "posture", to="standing")
    assert bout.fighter("A")["posture"] == "standing"


def test_a_holder_can_rise():
    bout = duel(KNEELING, {}, grip()).do("A", "posture", to="standing")
    assert bout.fighter("A")["posture"] == "standing"
