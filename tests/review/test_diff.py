import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.review.diff import diff_encounters, diff_moves
from grapple_fsm.review.values import Change
from tests.support.histories import ARM_LOCK, played, submit


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def test_two_moves_differ_by_the_values_between_them(lock):
    changes = diff_moves(lock, 0, 7).changes
    assert changes[0] == Change("Anna>Bors@right_arm", "free", "locked")
    assert Change("Bors.wounds.right_arm", None, 2) in changes
    assert [each.path for each in changes if each.path in ("time", "second")] == ["second"]
    assert diff_moves(lock, 7, 7).changes == []


def test_a_fighter_who_enters_is_one_change(lock):
    submit(lock, "gm", "enter", target="Cara")
    changes = diff_moves(lock, 11, 12).changes
    assert [str(each) for each in changes if "Cara" in each.path] == [
        "Cara: not in the fight → in the fight"
    ]


def test_struck_moves_make_no_difference_between_encounters(lock):
    other = played(ARM_LOCK, "other")
    submit(other, "gm", "rewind", to=10)
    submit(other, "gm", "play_again", move=11)
    compared = diff_encounters(lock, other)
    assert (compared.same, compared.in_common) == (True, 11)


def test_encounters_part_at_the_first_other_outcome_and_not_at_other_numbers(lock):
    other = played(f"{ARM_LOCK.rsplit('  - ', 1)[0]}house_rules: {{lock_bonus: replaces}}", "other")
    compared = diff_encounters(lock, other)
    assert compared.opening == [Change("house_rules.lock_bonus", "stacks", "replaces")]
    assert (compared.other_numbers.left.n, compared.parting.right.n) == (6, 9)
    assert (compared.same, compared.in_common) == (False, 8)


def test_an_encounter_that_ends_early_parts_there(lock):
    parting = diff_encounters(lock, played(ARM_LOCK.rsplit("  - ", 1)[0])).parting
    assert (parting.left.n, parting.right) == (11, None)


def test_only_the_same_rules_can_be_compared(lock):
    with pytest.raises(BadInput, match="same rules"):
        diff_encounters(lock, played("{rules: exalted, fighters: {Ox: {}}}"))
