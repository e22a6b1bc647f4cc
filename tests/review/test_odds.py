from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Thrown
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.referee.moves import Overrule, Rewind
from grapple_fsm.review.odds import odds_at, odds_of
from tests.support.bout import Bout
from tests.support.disputes import LOCK, history


@cache
def shares(dice):
    """Every result of the dice, counted face by face."""
    throws = product(range(1, dice.sides + 1), repeat=dice.size)
    counts = Counter(dice.result(faces) for faces in throws)
    return {result: Fraction(count, dice.sides**dice.size) for result, count in counts.items()}


class Unrolled(Exception):
    pass


class Chosen(dict):
    """Dice that only follow from a result are left at their lowest."""

    def throw(self, name, dice):
        if name.purpose in ("damage", "knockdown"):
            return Thrown(dice.results[0], None, "given")
        if name not in self:
            raise Unrolled(name, dice)
        return Thrown(self[name], None, "given")


def counted(bout, fight, move, worth, chosen=()):
    """The mean of `worth(state, events)` over all dice, through the real resolve."""
    try:
        events, after = judging.judge(bout.rules, fight, move, Chosen(chosen))
    except Unrolled as unrolled:
        name, dice = unrolled.args
        return sum(
            share * counted(bout, fight, move, worth, (*chosen, (name, result)))
            for result, share in shares(dice).items()
        )
    return Fraction(worth(after, events))


def exact(bout, move):
    odds = odds_of(bout.rules, bout.fight, move)
    assert odds.success == float(Fraction(odds.exact))
    return Fraction(odds.exact)


def against_best(bout, defences, landed):
    def worth(fight, events):
        if fight.owed != "defend":
            return landed(fight, events)
        moves = [bout.move(fight.turn, "defend", with_=each) for each in defences]
        return min(counted(bout, fight, move, landed) for move in moves)

    return worth


def gurps(anna=(), bors=(), grapples=(), **setup):
    fighters = {"Anna": dict(anna), "Bors": dict(bors)}
    return Bout("gurps", fighters=fighters, order=["Anna", "Bors"], grapples=grapples, **setup)


def exalted(jade=(), ox=(), **setup):
    return Bout("exalted", fighters={"Jade": dict(jade), "Ox": dict(ox)}, **setup)


def holds(name):
    return lambda fight, _: any(each.holder == name for each in fight.grapples)


ANNA_HOLDS = [{"holder": "Anna", "held": "Bors"}]
ST_PAIRS = [(10, 10), (3, 4), (1, 30), (30, 1), (16, 15), (25, 40)]


@pytest.mark.parametrize(("dx", "dodge"), [(3, 8), (10, 8), (15, 3), (16, 20), (30, 1)])
def test_an_attack_lands_as_often_as_all_dice_say_against_the_best_defence(dx, dodge):
    bout = gurps({"dx": dx}, {"dodge": dodge})
    move = bout.move("Anna", "grapple")
    worth = against_best(bout, ["dodge", "parry", "none"], holds("Anna"))
    assert exact(bout, move) == counted(bout, bout.fight, move, worth)


@pytest.mark.parametrize(("anna", "bors"), ST_PAIRS)
def test_a_quick_contest_is_won_as_often_as_all_dice_say(anna, bors):
    bout = gurps({"st": anna}, {"st": bors}, [{"holder": "Bors", "held": "Anna"}])
    move = bout.move("Anna", "break_free")
    assert exact(bout, move) == 1 - counted(bout, bout.fight, move, holds("Bors"))


def pinned(fight, _):
    return fight.grapples[0].state == "pinned"


@pytest.mark.parametrize(("anna", "bors"), ST_PAIRS)
def test_a_regular_contest_is_won_as_often_as_all_dice_say(anna, bors):
    bout = gurps({"st": anna}, {"st": bors, "posture": "lying"}, ANNA_HOLDS)
    move = bout.move("Anna", "pin")
    assert exact(bout, move) == counted(bout, bout.fight, move, pinned)


def test_a_contest_until_decided_repeats_ties_a_hundred_times():
    sides = ({"st": 12}, {"st": 10, "posture": "lying"}, ANNA_HOLDS)
    once, again = gurps(*sides), gurps(*sides, house_rules={"pin_contest": "until_decided"})
    move = once.move("Anna", "pin")
    win = counted(once, once.fight, move, pinned)
    tie = counted(once, once.fight, move, lambda _, events: "tie" in str(events))
    assert tie == Fraction(1, 2)
    assert exact(again, move) == win * (1 - tie**100) / (1 - tie)


def test_a_roll_to_stay_conscious_must_be_passed_first():
    bout = gurps({"hp_lost": 10}, grapples=[{"holder": "Bors", "held": "Anna"}])
    move = bout.move("Anna", "break_free")
    assert exact(bout, move) == 1 - counted(bout, bout.fight, move, holds("Bors"))
    move = bout.move("Anna", "grapple")
    worth = against_best(bout, ["dodge", "none"], holds("Anna"))
    assert exact(bout, move) == counted(bout, bout.fight, move, worth)
    assert exact(bout, bout.move("Anna", "other", note="shouts")) == Fraction(1, 2)


@pytest.mark.parametrize("ht", [1, 10, 25])
def test_a_plain_roll_succeeds_as_often_as_all_dice_say(ht):
    bout = gurps({"ht": ht, "conditions": ["stunned"]})
    move = bout.move("Anna", "pass")
    recovered = counted(bout, bout.fight, move, lambda fight, _: not fight.fighters["Anna"].stunned)
    assert exact(bout, move) == recovered


@pytest.mark.parametrize("defence", ["dodge", "parry", "none"])
def test_a_defence_succeeds_when_the_attack_does_not_land(defence):
    bout = gurps(bors={"dodge": 11}).do("Anna", "grapple", {"Anna.attack": 9})
    move = bout.move("Bors", "defend", with_=defence)
    assert exact(bout, move) == 1 - counted(bout, bout.fight, move, holds("Anna"))


def test_a_retreat_is_listed_but_is_not_the_headline():
    bout = gurps()
    odds = odds_of(bout.rules, bout.fight, bout.move("Anna", "grapple"))
    best = [each for each in odds.defences if each.best]
    assert [each.exact for each in best] == [odds.exact]
    assert min(each.success for each in odds.defences if each.gives_ground) < odds.success


POOLS = [(0, 0), (0, 3), (3, 0), (3, 2), (1, 4)]


def pools(jade, ox, **setup):
    bare = {"strength": 0, "dexterity": 0}
    return exalted(bare | {"martial_arts": jade}, bare | {"martial_arts": ox}, **setup)


@pytest.mark.parametrize(("jade", "ox"), POOLS)
def test_a_clinch_lands_against_the_best_of_dodge_parry_and_counter_grapple(jade, ox):
    bout = pools(jade, ox)
    move = bout.move("Jade", "clinch")
    worth = against_best(bout, ["dodge", "parry", "grapple", "none"], holds("Jade"))
    assert exact(bout, move) == counted(bout, bout.fight, move, worth)


@pytest.mark.parametrize("defence", ["dodge", "parry", "grapple", "none"])
def test_each_defence_against_a_clinch_has_its_own_figure(defence):
    bout = pools(4, 2)
    listed = odds_of(bout.rules, bout.fight, bout.move("Jade", "clinch")).defences
    move = bout.do("Jade", "clinch").move("Ox", "defend", with_=defence)
    lands = counted(bout, bout.fight, move, holds("Jade"))
    assert [each.exact for each in listed if each.move["with"] == defence] == [str(lands)]
    assert exact(bout, move) == 1 - lands


@pytest.mark.parametrize("tie", ["no_option", "holder_wins", "reroll"])
@pytest.mark.parametrize(("jade", "ox"), POOLS)
def test_a_struggle_is_won_as_often_as_all_dice_say(jade, ox, tie):
    clinch = [{"holder": "Jade", "held": "Ox", "holds": 1}]
    bout = pools(jade, ox, grapples=clinch, house_rules={"control_tie": tie})
    move = bout.move("Ox", "struggle")
    assert exact(bout, move) == counted(bout, bout.fight, move, holds("Ox"))


def test_a_move_that_no_roll_can_stop_is_certain():
    bout = exalted(grapples=[{"holder": "Jade", "held": "Ox", "owed": "option"}])
    assert [exact(bout, bout.move("Jade", do)) for do in ("crush", "hold", "throw")] == [1, 1, 1]


def test_odds_ignore_given_rolls_and_verdicts_but_keep_modifiers():
    bout = gurps()
    given = {"rolls": {"Anna.attack": 18}, "verdicts": {"Anna.attack": "failure"}}
    assert exact(bout, bout.move("Anna", "grapple", from_="unseen", **given)) == Fraction(1, 2)
    mud = [{"roll": "Anna.attack", "value": -1}]
    move = bout.move("Anna", "grapple", from_="unseen", modifiers=mud)
    assert exact(bout, move) == Fraction(81, 216)


def test_an_illegal_move_has_no_odds():
    bout = gurps()
    with pytest.raises(Refused, match="grip"):
        exact(bout, bout.move("Anna", "pin"))


def test_pools_are_counted_up_to_a_stated_size():
    def struggle(dots):
        fighter = {"strength": 100, "martial_arts": dots}
        bout = exalted(fighter, fighter, grapples=[{"holder": "Jade", "held": "Ox"}])
        return odds_of(bout.rules, bout.fight, bout.move("Ox", "struggle", stunt=dots // 100))

    even = struggle(99)
    assert 2 * even.success + even.tie == pytest.approx(1)
    with pytest.raises(BadInput, match="up to 200 dice"):
        struggle(100)


def test_a_past_move_has_the_odds_that_it_had_before_its_dice():
    log = history(LOCK)
    log.submit(Overrule(by="gm", reason="mercy", move=6, verdict="success"))
    log.submit(Rewind(by="gm", reason="no", to=2))
    assert odds_at(log, 6).exact == odds_at(log, 8).exact == "941/46656"
    assert odds_at(log, 9).success == 1
    with pytest.raises(BadInput, match="Choose from 1 to 9"):
        odds_at(log, 10)
