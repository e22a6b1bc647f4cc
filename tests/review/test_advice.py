import pytest

from grapple_fsm import Referee
from grapple_fsm.engine import distance
from grapple_fsm.review import advice
from tests.support.duels import duel
from tests.support.random_play import FIGHTERS

PAIR = {"rules": "gurps", "order": ["Ana", "Bo"], "fighters": {"Ana": {}, "Bo": {}}}


@pytest.fixture
def new():
    with Referee("memory:") as referee:
        yield referee.new


def advised(fight):
    return [each.move for each in fight.advise().moves]


@pytest.mark.parametrize("game", FIGHTERS)
def test_advice_beats_random_play(game):
    assert [duel(game, seed) for seed in range(2, 4)] == ["advised"] * 2


def test_a_move_is_ranked_by_where_it_leads_and_not_by_its_own_chance(new):
    fighters = {"Ana": {"st": 14}, "Bo": {"posture": "lying"}}
    fight = new(PAIR | {"fighters": fighters, "grapples": [{"holder": "Ana", "held": "Bo"}]})
    scores = [each.score for each in fight.advise().moves]
    assert advised(fight)[0]["do"] == "pin"
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("game", FIGHTERS)
def test_advice_is_the_same_whatever_dice_are_to_come(new, game):
    dice = ({}, {"seed": "a"}, {"seed": "b"}, {"dice": "fair"})
    first, *others = (new(PAIR | {"rules": game} | each).advise() for each in dice)
    assert others == [first] * 3
    assert first.moves


@pytest.mark.parametrize("game", FIGHTERS)
def test_advice_is_to_attack_a_foe_and_not_a_friend(new, game):
    fighters = {"Ana": {"side": "x"}, "Cy": {"side": "x"}, "Bo": {}}
    fight = new({"rules": game, "order": list(fighters), "fighters": fighters})
    assert advised(fight)[0]["target"] == "Bo"


@pytest.mark.parametrize("there", [[9, 0], [-9, 0], [2, 7]])
@pytest.mark.parametrize("game", FIGHTERS)
def test_a_fighter_with_no_foe_in_reach_is_advised_to_go_to_one(new, game, there):
    fight = new(PAIR | {"rules": game, "fighters": {"Ana": {}, "Bo": {"hex": there}}})
    assert distance(advised(fight)[0]["to"], there) < distance((0, 0), there)


def test_advice_says_when_its_limit_cut_the_search_short(new, monkeypatch):
    monkeypatch.setattr(advice, "MAX_WORK", 1)
    found = new(PAIR).advise()
    assert (found.cut_short, found.turns < advice.TURNS_AHEAD) == (True, True)
    assert "The search reached its limit" in str(found)


def test_nobody_is_advised_out_of_turn_or_after_the_close(new):
    fight = new(PAIR)
    assert str(fight.advise("bo")) == "Bo has nothing to do now."
    fight.move("gm", "close", reason="late")
    assert str(fight.advise()) == "Nobody can move."
