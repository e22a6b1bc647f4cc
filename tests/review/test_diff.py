import random

import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from
from grapple_fsm.files.writing import sparse
from grapple_fsm.review.diff import alignment, diff_encounters, diff_moves
from grapple_fsm.review.diff.alignment import Likeness, aligned
from grapple_fsm.review.values import Change
from tests.support.disputes import fight_file
from tests.support.histories import ARM_LOCK, played, submit
from tests.support.random_play import random_history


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


def places(left, right):
    return [(each.kind, each.left, each.right) for each in diff_encounters(left, right).differences]


def before(move, extra):
    """An edit that puts a line before the first move that starts like this."""
    line = next(each for each in ARM_LOCK.splitlines() if each.startswith(f"  - {{by: {move}"))
    return line, f"{extra}\n{line}"


SPLINTER = before(
    "Anna, do: arm_lock", "  - {by: gm, do: injure, target: Bors, damage: 1, reason: x}"
)
ESCAPE = ("Bors.contest: 12, Anna.contest: 9", "Bors.contest: 3, Anna.contest: 18")


def test_an_extra_move_does_not_hide_a_later_parting(lock):
    other = fight_file(ARM_LOCK, SPLINTER, ESCAPE)
    assert places(lock, other) == [("only_right", None, 4), ("changed", 11, 12)]
    assert places(other, lock) == [("only_left", 4, None), ("changed", 12, 11)]
    compared = diff_encounters(lock, other)
    assert (compared.in_common, compared.parting.left.n, compared.parting.right.n) == (3, 4, 4)
    assert compared.differences[1].flip == "Bors wins and Anna's grip on Bors's right arm ends"
    assert list(map(str, compared.differences[1].changes)) == [
        "Bors.contest: 12 → 3",
        "Anna.contest: 9 → 18",
        "Anna>Bors@right_arm: locked → free",
    ]


def test_another_given_die_is_a_difference_but_its_faces_are_not(lock):
    assert places(lock, fight_file(ARM_LOCK, ("[2, 3, 4]", "9"))) == []
    (changed,) = diff_encounters(lock, fight_file(ARM_LOCK, ("[2, 3, 4]", "8"))).differences
    assert (changed.changes, changed.flip) == ([Change("Anna.attack", 9, 8)], None)


def test_another_move_in_the_same_place_is_one_change(lock):
    other = fight_file(ARM_LOCK, ("do: pass, ref: chat-3", "do: other, note: a shout"), SPLINTER)
    assert places(lock, other) == [("changed", 3, 3), ("only_right", None, 4)]


def test_other_targets_are_no_difference_until_a_move_comes_out_otherwise(lock):
    other = fight_file(ARM_LOCK, ("moves:", "house_rules: {lock_bonus: replaces}\nmoves:"))
    compared = diff_encounters(lock, other)
    assert places(lock, other) == [("changed", 9, 9), ("only_left", 11, None)]
    assert compared.notes[0].startswith("fight.yaml stops after move 10, at a refusal: Nobody")


def test_a_seeds_dice_differ_after_an_extra_move_only_where_they_change_something():
    def fight(*extra):
        fighters = {"A": {"st": 40}, "B": {}}
        tries = [{"by": "B", "do": "break_free"}, {"by": "A", "do": "pass"}] * 5
        opening = {"rules": "gurps", "seed": "t", "fighters": fighters, "order": ["B", "A"]}
        grip = {"grapples": [{"holder": "A", "held": "B"}]}
        return fight_from(opening | grip | {"moves": [*extra, *tries]})

    extra = {"by": "gm", "do": "adjust", "target": "A", "set": {"iq": 9}, "reason": "x"}
    assert places(fight(), fight(extra)) == [("only_right", None, 1)]


def test_a_file_with_fair_dice_has_no_one_history(lock):
    with pytest.raises(BadInput, match="Fair dice fall anew"):
        diff_encounters(lock, fight_from({"rules": "gurps", "dice": "fair", "fighters": {}}))


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize("game", NAMES)
def test_a_shifted_clock_or_state_changes_no_later_move(game, turns):
    for seed in range(8):
        log = random_history(game, seed, 50, turns=turns)
        moves, at = [sparse(step.record.move) for step in log.walk()], 3 * seed
        name, value = {"gurps": ("Anna", {"weight": 151}), "exalted": ("Ox", {"wits": 3})}[game]
        moves.insert(at, {"by": "gm", "do": "adjust", "target": name, "set": value, "reason": "x"})
        later = {"time" if game == "gurps" else "tick": 7}
        other = fight_from(sparse(log.opening.setup) | later | {"moves": moves})
        assert places(log, other) == [("only_right", None, at + 1)]


def tries(*dice):
    return [Likeness("Bors", "tries", (each,)) for each in dice]


def unpaired(left, right):
    return [pair for pair in aligned(left, right) if None in pair]


def test_among_moves_that_read_alike_the_dice_say_which_is_extra():
    assert unpaired(tries(3, 4, 5, 6), tries(3, 9, 4, 5, 6)) == [(None, 1)]
    assert unpaired(tries(*range(3, 9)), tries(*range(4, 10))) == [(0, None), (None, 5)]


def test_the_last_moves_of_a_history_that_stops_early_stay_in_their_place():
    left = [Likeness(name, f"{name} waits", ()) for name in "AB" * 10]
    right = [Likeness("gm", "a ruling", ()), *left[:6], Likeness("A", "A shouts", ()), left[7]]
    assert unpaired(left, right) == [(None, 0), *((at, None) for at in range(8, 20))]


def test_a_long_repetitive_history_aligns_across_each_extra_move():
    left = [Likeness(name, f"{name} waits", ()) for name in "AB" * 30_000]
    right, extra = list(left), range(1, 60_000, 997)
    for at in extra:
        right.insert(at, Likeness("gm", "a ruling", ()))
    assert unpaired(left, right) == [(None, at) for at in extra]


@pytest.mark.parametrize("most_edits", [6, 1000])
def test_every_move_is_aligned_once_and_in_order(most_edits, monkeypatch):
    monkeypatch.setattr(alignment, "_MOST_EDITS", most_edits)
    rng = random.Random(0)
    moves = [Likeness(by, by + do, (roll,)) for by in "AB" for do in "xy" for roll in (1, 2)]
    for _ in range(500):
        sides = [rng.choices(moves, k=rng.randrange(15)) for _ in "lr"]
        pairs = list(aligned(*sides))
        for index, side in enumerate(sides):
            assert [it[index] for it in pairs if it[index] is not None] == list(range(len(side)))
