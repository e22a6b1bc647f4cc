import random
import re
from itertools import groupby
from operator import attrgetter

import pytest

from grapple_fsm import Referee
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


JUDOKA = {"st": 12, "dx": 13, "skills": {"judo": 15}}


def offered_in(rules, **fighters):
    opening = {"rules": rules, "order": list(fighters), "fighters": fighters, "seed": "x"}
    return Referee("memory:").new(opening)


@pytest.mark.parametrize("name", NAMES)
def test_the_forms_of_a_move_come_together_and_none_that_presumes_comes_before_another(name):
    log = random_history(name, 3, 40)
    for step in log.walk():
        offered = legal(log.rules, step.moment.fight).legal
        groups = [list(forms) for _, forms in groupby(offered, attrgetter("group"))]
        assert len(groups) == len({each.group for each in offered})
        for moves in (*groups, [first for first, *_ in groups]):
            assert moves == sorted(moves, key=attrgetter("presumes"))


def test_a_choke_hold_comes_last_and_is_not_advised_until_the_mover_is_behind():
    fight = offered_in("gurps", Ana=JUDOKA, Bo={})
    first, *_, last = fight.legal().legal
    assert (first.group, last.group, last.presumes) == ("grapple Bo", "choke_hold Bo", True)
    assert last.odds.overall > first.odds.overall
    assert "choke hold on Bo (if the game master agrees)" in str(fight.legal())
    assert "choke_hold" not in str(fight.advise())
    fight.move("Ana", "evade", rolls={"Ana.contest": 4, "Bo.contest": 17})
    fight.move("Bo", "pass")
    assert [it.presumes for it in fight.legal().legal if it.group == "choke_hold Bo"] == [False]
    assert "choke_hold" in str(fight.advise())


def test_an_exalted_attack_from_afar_presumes_that_it_is_in_range():
    offered = offered_in("exalted", Ana={}, Far={"hex": [5, 0]}, Near={"hex": [1, 0]}).legal().legal
    attacks = [(each.group, each.presumes) for each in offered if each.move["do"] == "attack"]
    assert attacks == [("attack Near", False), ("attack Far", True)]


@pytest.mark.parametrize("name", NAMES)
def test_a_foe_is_offered_before_a_friend(name):
    fight = offered_in(name, Ana={"side": "x"}, Cy={"side": "X"}, Bo={"hex": [1, 0]})
    assert fight.legal().legal[0].move["target"] == "Bo"


def test_a_beast_with_no_arms_usually_grapples_with_its_mouth():
    assert offered_in("gurps", Wolf={"arms": 0}, Bo={}).legal().legal[0].move["with"] == "mouth"


@pytest.mark.parametrize("name", NAMES)
def test_in_a_brawl_the_text_stays_short_and_still_names_every_move(name):
    others = {f"Foe{n}": {"hex": [n, 0]} for n in range(1, 5)}
    offered = offered_in(name, Ana={}, **others).legal()
    assert len(str(offered).splitlines()) <= 32
    for each in (*offered.legal, *offered.refused):
        assert re.search(rf"\b{each.move['do']}\b", str(offered))


def test_moves_that_are_refused_for_one_reason_share_a_line():
    lines = str(legal_now(history(LOCK))).splitlines()
    (line,) = [each for each in lines if "cannot do that while holding Bors" in each]
    assert {"aim", "wait", "move"} <= set(line.strip().partition(":")[0].split(", "))


@pytest.mark.parametrize("rules", ["gurps", "exalted"])
def test_whoever_fights_for_the_mover_by_name_is_offered_last(rules):
    fighters = {"Ana": {}, "Dog": {"side": "ana"}, "Bo": {}}
    with Referee("memory:") as referee:
        listed = referee.new({"rules": rules, "fighters": fighters}).legal("Ana")
    targets = [each.move["target"] for each in listed.legal if each.move["do"] == "attack"]
    assert (targets[0], targets[-1]) == ("Bo", "Dog")
