import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.review.dispute import dispute, dispute_file
from tests.support.disputes import CLINCH, LOCK, fight_file, history


def remembering(*edits, n=6, text=LOCK):
    """Each edit is a roll as the fight has it, and what is remembered in its place."""
    pairs = [(roll, f"{roll.split(':')[0]}: {told}") for roll, told in edits]
    return dispute_file(fight_file(text, *pairs), n)


def values(rolls):
    return {(each.n, each.roll): (each.values[0], each.values[-1]) for each in rolls}


@pytest.mark.parametrize(
    ("told", "span"),
    [("success", (3, 12)), ("failure", (13, 18)), ("10-12", (10, 12)), ("unknown", (3, 18))],
)
def test_each_description_stands_for_the_values_that_fit(told, span):
    assert values(remembering(("Bors.contest: 8", told)).recalled.rolls) == {
        (6, "Bors.contest"): span
    }


def test_a_margin_is_as_good_as_the_roll():
    found, exact = remembering(("Bors.contest: 8", "made by 4")), dispute(history(LOCK), 6)
    assert found.recalled.holds
    assert (found.ruling.lines, found.closeness) == (exact.ruling.lines, exact.closeness)


def test_a_ruling_can_hold_for_every_value_and_every_reading():
    found = remembering(("Bors.contest: 8", "missed by 2"), ("Anna.contest: 14", "10-12"))
    assert (found.stands, found.recalled.holds) == (True, True)
    assert found.answer.startswith("The result is the same for every value that fits.")


def test_the_deciding_roll_is_named_with_where_it_flips():
    found = remembering(("Anna.contest: 14", "unknown"), ("Anna.attack: 10", "success"))
    assert not found.stands
    assert values(found.recalled.decided_by) == {(6, "Anna.contest"): (3, 18)}
    assert "at 3-16, Bors does not win; at 17-18, Bors wins" in found.answer
    (reading,) = [each for each in found.readings if each.effect == "flips"]
    assert reading.text.endswith("where Anna.contest in move 6 is 13-16.")


def test_two_rolls_that_decide_together_are_paired_up():
    recalled = remembering(("Anna.contest: 14", "15-17"), ("Bors.contest: 8", "4-6")).recalled
    assert len(recalled.decided_by) == 2
    assert next(each.pairs for each in recalled.results if each.text.startswith("Bors wins")) == [
        "Anna.contest 15 with Bors.contest 4-5",
        "Anna.contest 16-17 with Bors.contest 4-6",
    ]


def test_an_earlier_roll_can_decide_whether_the_move_could_be_made():
    recalled = remembering(("Anna.contest: 14", "unknown"), n=7).recalled
    assert {each.text: values(each.rolls) for each in recalled.results} == {
        "Anna wins": {(6, "Anna.contest"): (3, 16)},
        "the move is refused (lock_damage)": {(6, "Anna.contest"): (17, 18)},
    }


def test_both_rolls_of_an_earlier_contest_are_named():
    found = remembering(("Anna.contest: 14", "unknown"), ("Bors.contest: 8", "success"), n=7)
    assert list(values(found.recalled.decided_by)) == [(6, "Anna.contest"), (6, "Bors.contest")]


def test_values_with_which_the_file_could_not_go_on_are_left_out():
    recalled = remembering(("Anna.attack: 10", "unknown")).recalled
    assert (recalled.holds, recalled.narrowed_by) == (True, [2])
    assert values(recalled.rolls) == {(1, "Anna.attack"): (5, 13)}


def test_an_expected_refusal_keeps_the_values_that_lead_to_it():
    refused = ("Anna.contest: 9}", "Anna.contest: 9}, expect: {refused: lock_damage}")
    file = fight_file(LOCK + "  - {by: Anna, do: pass}", refused, ("test: 14", "test: unknown"))
    assert values(dispute_file(file, 8).recalled.rolls) == {(6, "Anna.contest"): (17, 18)}


def test_a_pool_is_remembered_by_its_successes():
    found = remembering(("Ox.control: 2", "1-3"), n=3, text=CLINCH)
    assert [values(each.rolls)[3, "Ox.control"] for each in found.recalled.results] == [
        (1, 1),
        (2, 2),
        (3, 3),
    ]


def test_a_description_that_nothing_fits_is_an_error_with_its_line():
    message = r"fight.yaml:11: rolls.Bors.contest: No roll of 3d6 .* is `made by 12`"
    for n in (6, 7):
        with pytest.raises(BadInput, match=message):
            remembering(("Bors.contest: 8", "made by 12"), n=n)


def test_success_makes_no_sense_for_a_roll_with_no_target():
    with pytest.raises(BadInput, match=r"fight.yaml:8: rolls.Ox.control: It has no target"):
        remembering(("Ox.control: 2", "success"), n=3, text=CLINCH)


def test_a_rewind_cannot_follow_a_half_remembered_roll():
    text = LOCK + "  - {by: gm, do: rewind, to: 6, reason: undo}\n  - {by: Anna, do: pass}\n"
    with pytest.raises(BadInput, match="A rewind cannot follow"):
        remembering(("Anna.contest: 14", "10-12"), n=9, text=text)


def test_too_many_possibilities_are_refused_with_advice():
    huge = ("{martial_arts: 2}", "{martial_arts: 100}"), ("martial_arts: 3", "martial_arts: 100")
    unknown = ("[7, 8, 9, 1, 2, 3]", "unknown"), ("[1, 2, 3, 7]", "unknown")
    with pytest.raises(BadInput, match=r"fight.yaml:6: .* over 10,000"):
        dispute_file(fight_file(CLINCH, *huge, *unknown), 1)


def test_a_tie_and_a_loss_that_go_on_differently_do_not_read_alike():
    found = remembering(("Ox.control: 2", "unknown"), n=3, text=CLINCH)
    assert [each.text for each in found.recalled.results[:2]] == [
        "Ox does not win (Jade moves next and owes `option`)",
        "Ox does not win (Ox moves next and owes `struggle`)",
    ]
