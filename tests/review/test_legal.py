import random

import pytest

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.moves import Close
from grapple_fsm.review.odds.branches import branches
from grapple_fsm.review.odds.legal import legal, legal_now
from tests.support.bout import Bout
from tests.support.disputes import LOCK, history
from tests.support.random_play import TableDice, random_history


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", NAMES)
def test_every_offered_move_is_accepted_and_every_other_is_refused(name, seed, turns):
    log, rng = random_history(name, seed, 40, corrections=0.1, turns=turns), random.Random(seed)
    rules = log.rules
    for step in log.walk():
        fight = step.moment.fight
        offered = legal(rules, fight, rng.choice([None, *fight.order]))
        for each in offered.legal:
            move, dice = move_from(rules, fight, each.move), TableDice(rng)
            judging.judge(rules, fight, move, dice)
            assert [need.name for need in each.needs] == list(dice.rolls)[: len(each.needs)]
            assert bool(each.needs) == bool(dice.rolls)
            assert sum(way.probability for way in branches(rules, fight, move)) == 1
        for each in offered.refused:
            with pytest.raises(Refused) as refused:
                judging.judge(rules, fight, move_from(rules, fight, each.move), Given({}))
            assert (refused.value.rule, refused.value.message) == (each.rule, each.message)
            assert not refused.value.needs


def test_a_move_comes_with_its_words_its_odds_and_its_first_rolls():
    log = history(LOCK)
    offered = legal(log.rules, log.moment_at(5).fight)
    by_kind = {each.move["do"]: each for each in offered.legal}
    escape = by_kind["break_free"]
    assert (offered.turn, offered.fighter, offered.owed) == ("Bors", "Bors", None)
    assert escape.text == "Bors tries to break free of Anna's arm lock"
    assert escape.odds.exact == "941/46656"
    assert {need.name: need.target for need in escape.needs} == {
        "Bors.contest": 12,
        "Anna.contest": 21,
    }
    assert by_kind["pass"].odds is None
    assert {each.rule for each in offered.refused if each.move["do"] == "aim"} == {"held"}


def test_a_fighter_out_of_turn_is_told_so():
    offered = legal_now(history(LOCK), "bors")
    assert (offered.turn, offered.fighter, offered.legal) == ("Anna", "Bors", [])
    assert {each.rule for each in offered.refused} == {"turn"}


@pytest.mark.parametrize(("name", "message"), [("Boris", "Did you mean Bors"), ("gm", "fighters")])
def test_only_a_fighter_can_be_asked_about(name, message):
    with pytest.raises(BadInput, match=message):
        legal_now(history(LOCK), name)


def test_nothing_may_be_done_in_a_closed_encounter():
    log = history(LOCK)
    log.submit(Close(by="gm", reason="late"))
    assert (legal_now(log).turn, legal_now(log).legal) == (None, [])


def test_a_pool_too_large_to_count_is_still_offered():
    giant = {"weapons": {"tree": {"pool": 400, "damage": 1, "type": "bashing"}}}
    bout = Bout("exalted", fighters={"Giant": giant, "Ox": {}})
    offered = legal(bout.rules, bout.fight).legal
    assert [each.odds for each in offered if each.move.get("with") == "tree"] == [None]
