from tests.support.gurps import duel, grip, held


def test_it_spends_the_turn_even_in_a_grip():
    assert duel({}, {}, held(), grip()).do("A", "other", note="shouts").state["turn"] == "B"


def test_the_pinned_cannot_do_anything_else():
    assert duel({}, {}, held(state="pinned")).refusal("A", "other", note="kneels").rule == "held"
