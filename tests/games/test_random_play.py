"""What holds for both games, besides the conformance suite."""

import random

import msgspec
import pytest

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import Refused
from grapple_fsm.review.audit import audit
from grapple_fsm.review.odds.legal import legal
from tests.support.bout import Bout
from tests.support.random_play import play_randomly, random_history

SEEDS = range(12)
everywhere = pytest.mark.parametrize(
    ("name", "turns"), [(name, turns) for name in NAMES for turns in ("ordered", "free")]
)


@everywhere
def test_a_refusal_changes_nothing(name, turns):
    refusals = 0
    for seed in SEEDS:
        draft, rng = random_history(name, seed, 0, turns=turns), random.Random(seed)
        for _ in range(10):
            now = play_randomly(draft, rng, 4).latest
            saved = msgspec.json.encode(now)
            for move in draft.rules.candidates(now.fight, rng.choice(now.fight.order)):
                if not is_legal(draft.rules, now.fight, move):
                    with pytest.raises(Refused):
                        draft.submit(move)
                    refusals += 1
            assert msgspec.json.encode(draft.latest) == saved
            assert len(list(draft.entries.read())) == now.n + 1
    assert refusals > 500


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("dice", [{}, {"dice": "fair"}])
def test_random_play_with_corrections_audits_clean_with_table_dice_and_fair_dice(name, dice):
    for seed in SEEDS:
        result = audit(random_history(name, seed, 150, corrections=0.1, **dice).entries)
        assert (result.first_bad, result.rules.findings, result.dice.findings) == (None, [], [])


@pytest.mark.parametrize("name", NAMES)
def test_a_captive_stays_bound_when_the_binder_leaves(name):
    bonds = [{"holder": "A", "held": "B", "state": "bound"}]
    bout = Bout(name, fighters={"A": {}, "B": {}, "C": {}}, grapples=bonds)
    assert bout.do("gm", "leave", target="A").grips() == {"A>B@torso": "bound"}
    rules, setup = bout.rules, bout.rules.setup_of(bout.fight)
    assert judging.fold(None, opening.opening_events(rules, setup, Given({}))) == bout.fight
    for fighter in ("B", "C"):
        assert legal(rules, bout.fight, fighter).refused
    assert bout.do("gm", "untie", target="B").grips() == {}


@pytest.mark.parametrize("name", NAMES)
def test_the_game_master_is_refused_without_a_reason_under_a_rule_of_the_game(name):
    bout = Bout(name, fighters={"A": {}, "B": {}})
    assert bout.refusal("gm", "leave", target="A", reason=None).rule == "turn.gm"
