"""What holds for every rule set, over seeded random play."""

import random
from functools import cache

import msgspec
import pytest

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.events import Declared, GrappleChanged, Reckoned, Rolled
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.errors import Refused
from grapple_fsm.referee.history import History
from grapple_fsm.review.audit import audit
from grapple_fsm.review.odds.legal import legal
from tests.support.bout import Bout
from tests.support.random_play import is_legal, play_randomly, random_history

SEEDS = range(12)
everywhere = pytest.mark.parametrize(
    ("name", "turns"), [(name, turns) for name in NAMES for turns in ("ordered", "free")]
)


@cache
def fights(name, turns):
    """Each history, with the live state after each move."""
    played = []
    for seed in SEEDS:
        draft, rng = random_history(name, seed, 0, turns=turns), random.Random(seed)
        live = [play_randomly(draft, rng, 1).latest.fight for _ in range(150)]
        played.append((draft, live))
    return played


def steps(name, turns):
    for draft, _ in fights(name, turns):
        before = draft.start.fight
        for step in draft.walk():
            yield before, step.record, step.moment.fight
            before = step.moment.fight


@everywhere
def test_replay_equals_the_live_state_at_every_move(name, turns):
    for draft, live in fights(name, turns):
        assert [step.moment.fight for step in History(draft.entries).walk()] == live


@everywhere
def test_grapples_change_state_only_by_the_machines_transitions(name, turns):
    arrows, reached = set(rule_set(name).machine.arrows()), set()
    for fight, record, _ in steps(name, turns):
        for event in record.events:
            before = {grapple.key: grapple.state for grapple in fight.grapples}
            fight = event.evolve(fight)
            after = {grapple.key: grapple.state for grapple in fight.grapples}
            if isinstance(event, GrappleChanged):
                key = event.grapple.key
                arrow = (before.pop(key, "free"), event.trigger, after.pop(key, "free"))
                assert arrow == (event.before, event.trigger, event.after)
                assert arrow in arrows
                assert before == after
                reached.add(event.after)
            else:
                assert sorted(before.values()) == sorted(after.values())
    assert reached >= {"free", "grappled", "pinned"}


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


@everywhere
def test_every_number_is_the_sum_of_its_terms(name, turns):
    for _, record, _ in steps(name, turns):
        assert sum(isinstance(event, Declared) for event in record.events) == 1
        for event in record.events:
            if isinstance(event, Reckoned):
                assert sum(term.value for term in event.terms) == event.total
            elif isinstance(event, Rolled) and event.target is not None:
                assert sum(term.value for term in event.terms) == event.target


@everywhere
def test_a_fight_can_open_in_any_state_that_play_reaches(name, turns):
    rules = rule_set(name)
    for _, _, fight in steps(name, turns):
        setup = opening.completed(rules, rules.setup_of(fight))
        assert judging.fold(None, opening.opening_events(rules, setup, Given({}))) == fight


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("dice", [{}, {"dice_seed": "7"}, {"dice": "fair"}])
def test_random_play_with_corrections_audits_clean(name, dice):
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
