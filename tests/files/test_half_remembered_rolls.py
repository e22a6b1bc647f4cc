import pytest

from grapple_fsm.engine.trial import Grade
from grapple_fsm.files.coerce.half_remembered import HalfRemembered
from grapple_fsm.files.fight import parse_fight


@pytest.mark.parametrize(
    ("text", "results", "needs_target"),
    [
        ("success", range(3, 13), True),
        ("Failure", range(13, 19), True),
        ("made by 3", [9], True),
        ("made it by 0", [12], True),
        ("Missed by 2", [14], True),
        ("10-12", [10, 11, 12], False),
        ("10 – 12", [10, 11, 12], False),
        ("unknown", range(3, 19), False),
    ],
)
def test_a_memory_fits_these_rolls_against_12(text, results, needs_target):
    half_remembered = HalfRemembered.parse(text)
    assert [n for n in range(3, 19) if half_remembered.fits(n, Grade(n <= 12, 12 - n))] == list(
        results
    )
    assert half_remembered.needs_target == needs_target


@pytest.mark.parametrize("text", ["made by", "great", "10-", "missed by two"])
def test_other_text_is_no_memory(text):
    assert HalfRemembered.parse(text) is None


def test_a_half_remembered_roll_is_kept_out_of_the_move():
    text = b"""
        rules: gurps
        fighters: {Anna: {}, Bors: {}}
        moves: [{by: Anna, do: pin, rolls: {anna.contest: made by 3, Bors.contest: 9}}]
    """
    (step,) = parse_fight(text, "f.yaml", half_remembered=True).moves
    assert step.move.rolls == {"Bors.contest": 9}
    assert {name: each.text for name, each in step.half_remembered.items()} == {
        "Anna.contest": "made by 3"
    }
