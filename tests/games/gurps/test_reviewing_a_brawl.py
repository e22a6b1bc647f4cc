"""What a game master asks afterwards, of the bundled brawl, beast and arrest."""

import pytest

from grapple_fsm import Referee
from grapple_fsm.files.examples import example


@pytest.fixture
def referee():
    with Referee("memory:") as referee:
        yield referee


@pytest.fixture
def brawl(referee):
    return referee.play(example("gurps", "brawl").path).encounter


@pytest.fixture
def beast(referee):
    return referee.play(example("gurps", "beast").path).encounter


@pytest.fixture
def arrest(referee):
    return referee.play(example("gurps", "arrest").path).encounter


def test_the_odds_of_a_slam_count_all_out_defense(brawl):
    # Brawling 13 hits 181 times in 216, and 4 of those are critical. A parry of 12 fails 56.
    assert brawl.odds(2).success == pytest.approx((4 + 177 * 56 / 216) / 216)


def test_the_overall_odds_of_a_sweep_count_its_contest(brawl):
    # 11 against 14 is won by rolling 4 lower, about one time in five.
    odds = brawl.odds(13)
    assert odds.overall / odds.success == pytest.approx(0.21, abs=0.01)


@pytest.mark.parametrize(
    ("do", "posture", "goal"),
    [
        ("slam", "standing", "Bo falls"),
        ("slam", "lying", "Bo takes at least as much damage as Ana"),
        ("shove", "standing", "Bo falls"),
        ("shove", "kneeling", "is hard enough to move Bo"),
        ("sweep", "standing", "Bo falls"),
    ],
)
def test_the_overall_odds_say_what_they_are_the_chance_of(referee, do, posture, goal):
    fighters = {"Ana": {"skills": {"judo": 12}}, "Bo": {"posture": posture}}
    fight = referee.new({"rules": "gurps", "fighters": fighters})
    odds = fight.odds({"by": "Ana", "do": do})
    assert f"{odds.overall:.1%} overall, that the attack lands and {goal}\n" in str(odds)
    fight.move("Ana", do, rolls={"Ana.attack": 8})
    defence = fight.odds({"by": "Bo", "do": "defend", "with": "dodge"})
    assert "overall, that the attack does not land, or fails" in str(defence)


def test_a_dispute_finds_the_reading_that_changes_a_throw(referee):
    fighters = {"Ana": {"skills": {"judo": 12}}, "Bo": {"all_out": True}}
    fight = referee.new(
        {
            "rules": "gurps",
            "fighters": fighters,
            "grapples": [{"holder": "Ana", "held": "Bo"}],
            "seed": "x",
        }
    )
    fight.move("Ana", "judo_throw", rolls={"Ana.contest": 15, "Bo.contest": 4})
    assert not fight.dispute(1).stands
    assert "all_out_resists" in fight.dispute(1).answer


def test_a_dispute_says_at_what_value_a_new_number_flips_the_result(brawl):
    # The parry was made by 1, with All-Out Defense's 2.
    flips = {number.id: number.flips_at for number in brawl.dispute(3).numbers}
    assert flips["maneuver.all_out_defense"] == 0


def test_an_explanation_traces_evaluate_and_pain_to_their_moves(brawl, arrest):
    assert "move 4, Ruan evaluates Imke" in str(brawl.explain(8))
    assert "move 10, Officer bears down" in str(arrest.explain(11))


def test_the_state_says_what_holds_and_what_else_can_be_seen(beast, arrest):
    assert "(left leg, with the mouth): grappled" in str(beast.replay(2))
    assert "(right hand, 2 hands, grabbing the knife): grappled" in str(arrest.replay(2))
    assert "(right arm, 2 hands, one wrist cuffed, −4 for pain): locked" in str(arrest.replay(11))
    assert "(right arm, with cuffs): bound" in str(arrest.replay(13))


def test_a_what_if_can_take_the_hold_off_a_bite(beast):
    supposed = beast.whatif(moves={1: {"hold": False}})
    assert (supposed.first_difference, supposed.stopped_at) == (1, 3)


def test_a_what_if_can_change_where_a_throw_lands(brawl):
    fork = brawl.fork(moves={5: {"to": [0, -1]}})
    assert fork.state(6)["fighters"]["Dov"]["hex"] == [0, -1]


def test_the_balance_after_a_shove_can_be_overruled(brawl):
    state = brawl.overrule(12, "failure", roll="Imke.balance", reason="wet stones").state
    assert state["fighters"]["Imke"]["posture"] == "lying"
    assert brawl.audit().ok


def test_an_overruled_cuffing_leaves_one_wrist_cuffed(arrest):
    (lock,) = arrest.overrule(13, "Burglar", reason="she ducked").state["grapples"]
    assert (lock["state"], lock["wrists"]) == ("locked", 1)


@pytest.mark.parametrize("name", ["brawl", "beast", "arrest"])
def test_a_fight_exported_from_any_move_plays_to_the_same_end(referee, tmp_path, name):
    fight, path = referee.play(example("gurps", name).path).encounter, tmp_path / "rest.yaml"
    for start in range(1, fight.n + 1):
        path.write_bytes(b"".join(fight.export("fight", start=start)))
        played = referee.play(path)
        assert played.ok
        assert played.encounter.state() == fight.state()
