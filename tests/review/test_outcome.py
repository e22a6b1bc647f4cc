"""`dispute` and `whatif` agree on when a move has another outcome."""

import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.review.dispute import dispute
from grapple_fsm.review.unstruck import unstruck_moves
from grapple_fsm.review.whatif import Changes, whatif
from tests.support.disputes import history
from tests.support.random_play import random_history

# Anna can win by 1, which Cara's armour stops.
HARMLESS_WIN = """
rules: gurps
fighters: {Anna: {skills: {judo: 15}}, Cara: {st: 11, dr: {all: 1}}}
grapples: [{holder: Anna, held: Cara, state: locked}]
moves:
  - {by: Anna, do: lock_damage, rolls: {Anna.contest: 18, Cara.contest: 6}}
"""


def varied(game, seed):
    setup = [{}, {"dice_seed": f"seed {seed}"}, {"turns": "free"}][seed % 3]
    return random_history(game, seed, 16, corrections=0.1 * (seed % 2), **setup)


def with_roll(log, n, roll, result):
    """Where the histories part, and whether move `n` has another outcome."""
    supposed = whatif(log, Changes(rolls={n: {roll: result}}), limit=n)
    row = next(each for each in supposed.rows if each.n == n)
    return supposed.first_difference, bool(row.flip or row.refusal)


def test_a_win_that_changes_no_state_is_another_outcome():
    log = history(HARMLESS_WIN)
    assert dispute(log, 1).closeness[0].text == "Anna.contest was 18. At 9 (9 lower), Anna wins."
    supposed = whatif(log, Changes(rolls={1: {"Anna.contest": 9}}))
    assert (supposed.first_difference, supposed.rows[0].flip) == (1, "Anna wins")
    assert supposed.summary.endswith("the fight ends in the same state.")


def test_a_supposed_value_is_not_the_outcome_of_a_move():
    kneeling = Changes(fighters={"Cara": {"posture": "kneeling", "st": 12}})
    supposed = whatif(history(HARMLESS_WIN), kneeling)
    assert (supposed.first_difference, supposed.rows[0].flip) == (None, None)


@pytest.mark.parametrize("game", NAMES)
def test_a_what_if_flips_a_move_at_the_roll_that_a_dispute_names_and_no_sooner(game):
    flips = 0
    for seed in range(24):
        log = varied(game, seed)
        for n in (move.n for move in unstruck_moves(log)):
            for close in dispute(log, n).closeness:
                if close.flips_at is not None:
                    flips += 1
                    assert with_roll(log, n, close.roll, close.flips_at) == (n, True), (seed, n)
                if (close.distance or 0) > 1:
                    nearer = close.flips_at + (1 if close.flips_at < close.result else -1)
                    assert not with_roll(log, n, close.roll, nearer)[1], (seed, n)
    assert flips > 100


@pytest.mark.parametrize("game", NAMES)
def test_a_what_if_first_flips_a_move_under_a_reading_where_a_dispute_does(game):
    flips = 0
    for seed in range(24):
        log = random_history(game, seed, 20)
        for key, rule in log.rules.house_rules.items():
            for value in rule.values:
                supposed = whatif(log, Changes({key: value}))
                first = next((r for r in supposed.rows if r.n == supposed.first_difference), None)
                if first and not first.refusal:
                    readings = dispute(log, first.n).readings
                    (found,) = [r for r in readings if (r.house_rule, r.value) == (key, value)]
                    assert found.effect == ("flips" if first.flip else "numbers"), (seed, key)
                    flips += bool(first.flip)
    assert flips
