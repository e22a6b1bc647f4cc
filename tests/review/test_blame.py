"""`blame` finds each kind of slip, ranks its suspects, and says when it has no answer."""

import pytest
import yaml

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from
from grapple_fsm.review.blame import blame
from tests.support.random_play import FIGHTERS
from tests.support.slips import planted, slips_of

LOCK = """
rules: gurps
fighters:
  Anna: {st: 12, dx: 13, skills: {judo: 15}}
  Bors: {st: 13, dx: 11}
  Cara: {}
moves:
  - {by: Anna, do: grapple, target: Bors, at: right_arm, rolls: {Anna.attack: 9}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 12}}
  - {by: Bors, do: pass}
  - {by: Cara, do: pass}
  - {by: Anna, do: arm_lock, rolls: {Anna.attack: 10}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 13}}
  - {by: Bors, do: break_free, rolls: {Bors.contest: 8, Anna.contest: 14}}
  - {by: Cara, do: pass}
  - {by: Anna, do: lock_damage, rolls: {Anna.contest: 9, Bors.contest: 10}}
  - {by: Anna, do: pass, expect: {fighters: {Bors: {hp: 10, wounds: {right_arm: 3}}}}}
"""
CARA_PASSES = "  - {by: Cara, do: pass}\n"


def blamed(*slips, text=LOCK, **options):
    for right, wrong in slips:
        assert right in text
        text = text.replace(right, wrong, 1)
    return blame(fight_from(yaml.safe_load(text)), **options)


def test_a_file_that_plays_has_nothing_to_blame():
    found = blamed()
    assert (found.failure, found.suspects, found.tries) == (None, [], 0)


@pytest.mark.parametrize(
    ("right", "wrong", "move", "words"),
    [
        ("defense: 12", "defense: 3", 2, "Bors.defense is 9 to 18, not 3"),
        ("defense: 12", "defense: 21", 2, "Bors.defense is 9 to 18, not 21"),
        ("Anna.contest: 9, Bors.contest: 10", "Anna.contest: 10, Bors.contest: 9", 9, "swapped"),
        (", rolls: {Bors.defense: 13}", "", 6, "A roll is left out"),
        ("target: Bors", "target: Cara", 1, "`target` is Bors, not Cara"),
        ("at: right_arm", "at: left_arm", 1, "right_arm"),
        (CARA_PASSES, "", 4, "A move is left out before it, such as {by: Cara"),
        (CARA_PASSES, CARA_PASSES * 2, 5, "Move 4 is typed twice"),
        ("st: 13, dx: 11", "st: 13, dx: 21", 0, "`fighters.Bors.dx` is"),
        ("moves:", "house_rules: {lock_bonus: replaces}\nmoves:", 0, "lock_bonus` is"),
    ],
)
def test_each_kind_of_slip_is_named_with_its_correction(right, wrong, move, words):
    found = blamed((right, wrong))
    said = [
        it for each in found.suspects[:3] if each.move == move for it in (each.change, *each.others)
    ]
    assert any(words in each for each in said), found.suspects
    assert (found.explained, found.suspects[0].plays_to) == (True, found.moves)


@pytest.mark.parametrize(("game", "kind"), [(g, kind) for g in FIGHTERS for kind in slips_of(g)])
def test_a_planted_slip_is_among_the_first_three_suspects(game, kind):
    slips = [planted(game, seed, kind, "few", moves=25) for seed in range(2)]
    assert any(each.move in [it.move for it in blame(each.file).suspects[:3]] for each in slips)


def test_a_change_that_plays_further_ranks_above_a_smaller_one():
    found = blamed(("at: right_arm", "at: left_arm"))
    plays_to = [each.plays_to for each in found.suspects]
    assert (found.suspects[0].move, plays_to) == (1, sorted(plays_to, reverse=True))


def test_of_two_slips_it_finds_the_first_and_says_that_one_is_not_enough():
    found = blamed(("defense: 12", "defense: 3"), ("{by: Anna, do: pass", "{by: Bors, do: pin"))
    assert (found.explained, found.cut_short) == (False, False)
    assert (found.suspects[0].move, found.suspects[0].plays_to) == (2, 9)
    assert found.summary.startswith("No single slip explains it.")


def test_an_expectation_that_nothing_meets_is_itself_in_doubt():
    found = blamed(("hp: 10", "hp: 900"))
    assert (found.explained, found.suspects, found.failure.move) == (False, [], 10)
    assert "may itself be wrong" in found.summary


def test_a_search_that_reaches_its_limit_says_so():
    found = blamed(("hp: 10", "hp: 900"), limit=50)
    assert (found.cut_short, found.tries) == (True, 50)
    assert "stopped at its limit of 50 moves" in found.summary


@pytest.mark.parametrize("limit", [0, -1, 2.5, True, "9"])
def test_a_limit_is_a_whole_number_above_zero(limit):
    with pytest.raises(BadInput, match="whole number"):
        blamed(limit=limit)


def test_moves_are_counted_in_the_file_with_those_that_it_expects_to_be_refused():
    refused = "moves:\n  - {by: Anna, do: pin, expect: {refused: pin}}"
    found = blamed(("moves:", refused), ("defense: 12", "defense: 3"))
    assert (found.failure.move, found.suspects[0].move) == (6, 3)


def test_a_slip_is_found_behind_a_rewind():
    undone = "  - {by: Cara, do: pass}\n  - {by: gm, do: rewind, to: 3, reason: oops}\n"
    found = blamed((CARA_PASSES, undone + CARA_PASSES), ("defense: 12", "defense: 3"))
    assert (found.suspects[0].move, found.explained) == (2, True)


def test_fair_dice_cannot_be_searched():
    with pytest.raises(BadInput, match="Fair dice fall anew"):
        blamed(text="{rules: gurps, dice: fair, fighters: {Anna: {}, Bors: {}}}")
