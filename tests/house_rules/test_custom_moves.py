"""What holds in every game. Each game's own tests have its rolls and its effects."""

from fractions import Fraction
from itertools import product

import pytest

from grapple_fsm import BadInput, NotAllowed, Refused
from tests.support.tables import TABLES, anna_holds, both_games


@pytest.fixture
def fight(table, play):
    """Anna may trip Bors."""
    return play(table.ready_for_anna(custom_moves={"trip": table.custom}))


def is_down(state):
    return state["fighters"]["Bors"]["posture"] != "standing"


@both_games
def test_a_win_has_the_effects_of_success_and_an_itemised_ruling(table, fight):
    tripped = fight.move("Anna", "custom", name="Trip", rolls=table.winning)
    assert (is_down(tripped.state), anna_holds(tripped.state)) == (True, True)
    assert "Anna tries trip on Bors" in str(tripped)
    assert [each.of for each in fight.explain(1).reasons if each.label == "trip"] == [
        f"Anna.{table.contest}"
    ]
    assert fight.audit().ok


@both_games
def test_a_loss_has_the_effects_of_failure(table, fight):
    losing = dict(zip(table.winning, reversed(table.winning.values()), strict=True))
    state = fight.move("Anna", "custom", name="trip", rolls=losing).state
    assert (is_down(state), anna_holds(state)) == (False, False)


@both_games
def test_a_tie_has_neither(table, fight):
    tied = {"contest": (9, 11), "control": (2, 2)}[table.contest]
    rolls = dict(zip(table.winning, tied, strict=True))
    state = fight.move("Anna", "custom", name="trip", rolls=rolls).state
    assert (is_down(state), anna_holds(state)) == (False, True)


@both_games
def test_it_is_refused_without_the_grip_that_it_needs(table, play):
    apart = table.ready_for_anna(custom_moves={"trip": table.custom}) | {"grapples": []}
    with pytest.raises(Refused, match="For trip, Anna needs a grip"):
        play(apart).move("Anna", "custom", name="trip", rolls=table.winning)


@both_games
def test_legal_offers_it_with_its_odds_and_accepts_what_it_offered(table, fight):
    (offer,) = [each for each in fight.legal().legal if each.move["do"] == "custom"]
    assert 0 < offer.odds.success < 1
    assert is_down(fight.move(**offer.move, rolls=table.winning).state)


def test_its_odds_are_those_of_counting_every_throw(play):
    table = TABLES["gurps"]
    fight = play(table.ready_for_anna(custom_moves={"trip": table.custom}))
    sums = [sum(faces) for faces in product(range(1, 7), repeat=3)]
    wins = sum(12 - anna > 14 - bors for anna in sums for bors in sums)
    odds = fight.odds({"by": "Anna", "do": "custom", "name": "trip"})
    assert odds.success == pytest.approx(Fraction(wins, 216**2), abs=1e-12)


@both_games
def test_it_can_be_disputed_and_overruled(table, fight):
    fight.move("Anna", "custom", name="trip", rolls=table.winning)
    assert {each.roll for each in fight.dispute(1).closeness if each.distance} == {*table.winning}
    fight.overrule(1, "failure", reason="he was braced")
    assert (is_down(fight.state()), anna_holds(fight.state())) == (False, False)
    assert fight.audit().ok


@both_games
def test_only_the_game_master_makes_one_up_on_the_spot(table, play):
    fight = play(table.ready_for_anna())
    move = {"do": "custom", "rule": table.custom, "rolls": table.winning}
    with pytest.raises(NotAllowed):
        fight.seat("Anna").move(**move)
    assert is_down(fight.seat("gm").move(by="Anna", **move).state)
    assert fight.audit().ok


@both_games
def test_an_unknown_name_is_refused_with_the_nearest(table, fight):
    with pytest.raises(Refused, match=r"no move tripp\. Did you mean trip\?"):
        fight.move("Anna", "custom", name="tripp")


def test_its_name_in_do_says_how_to_send_it_even_where_the_game_has_that_synonym(play):
    table = TABLES["exalted"]
    fight = play(table.ready_for_anna(custom_moves={"bind": table.custom}))
    with pytest.raises(BadInput, match="`do: custom, name: bind`"):
        fight.move("Anna", "bind")


def test_the_command_line_adds_makes_supposes_and_removes_one(grapple, stored):
    def names(*change):
        ran = grapple("house-rule", "it", *change, "--reason", "we agreed", "--json")
        return list(ran.json["state"]["house_rules"]["custom_moves"])

    table = TABLES["gurps"]
    stored(table.ready_for_anna(custom_moves={"trip": table.custom}))
    assert names("custom_moves.clap={roll: dx-1, on_success: {stun: true}}") == ["trip", "clap"]
    clap = grapple("move", "it", "Anna", "custom", "--name", "clap", "--roll", "Anna.attack=9")
    assert "Bors is stunned." in clap.out
    harder = "custom_moves.clap={roll: dx-2, on_success: {stun: true}}"
    assert "part at move 2" in grapple("whatif", "it", "--house-rule", harder).out
    assert names("custom_moves.trip=null") == ["clap"]
    piece = grapple("house-rule", "it", "custom_moves.clap.roll=st", "--reason", "x")
    assert "is given whole" in piece.err


def test_the_command_line_takes_a_rule_made_up_on_the_spot(grapple, stored):
    stored(TABLES["gurps"].ready_for_anna())
    rule = ["--rule", "{roll: judo, on_success: {posture: sitting}}", "--roll", "Anna.attack=9"]
    assert "Bors is sitting." in grapple("move", "it", "Anna", "custom", *rule).out


@both_games
def test_a_table_has_at_most_fifty_however_they_are_added(table, play):
    fifty = {f"trip{n}": table.custom for n in range(50)}
    with pytest.raises(BadInput, match=r"custom_moves.*50"):
        play(table.fight(custom_moves=fifty | {"more": table.custom}))
    fight = play(table.fight(custom_moves=fifty))
    with pytest.raises(BadInput, match=r"at most 50 custom moves"):
        fight.move("gm", "house_rule", set={"custom_moves": {"more": table.custom}}, reason="x")
    assert fight.n == 0


def test_removing_one_says_so_and_a_misspelt_name_is_refused(play):
    fight = play(TABLES["gurps"].fight(custom_moves={"trip": {"roll": "dx"}}))
    with pytest.raises(Refused, match=r"no move tripp\. Did you mean trip\?"):
        fight.move("gm", "house_rule", set={"custom_moves": {"tripp": None}}, reason="x")
    changes = {"held.dx": -2, "custom_moves": {"trip": None, "clap": {"roll": "st"}}}
    said = str(fight.move("gm", "house_rule", set=changes, reason="x"))
    assert "sets held.dx to -2, and defines the move clap, and removes the move trip" in said


def test_a_fight_reopens_after_a_move_or_a_skill_that_was_named_is_gone(play, tmp_path):
    def naming(*moves):
        return {"roll": "attack", "value": 1, "move": moves}

    moves = {
        "trip": {"roll": "dx"},
        "flick": {"roll": "yo_yo"},
        "snare": {"roll": "dx", "against": ["yo_yo", "st"]},
    }
    fighters = {
        "A": {"modifiers": [naming("trip"), naming("flick", "snare", "pin"), naming()]},
        "B": {"skills": {"yo_yo": 14}},
        "C": {},
    }
    fight = play({"rules": "gurps", "house_rules": {"custom_moves": moves}, "fighters": fighters})
    fight.move("gm", "house_rule", set={"custom_moves": {"trip": None}}, reason="x")
    fight.move("gm", "leave", target="B", reason="x")
    fight.move("A", "pass")
    (path := tmp_path / "rest.yaml").write_bytes(b"".join(fight.export("fight", start=3)))
    state = play(path).state()
    named = [list(each["move"]) for each in state["fighters"]["A"]["modifiers"]]
    assert named == [["snare", "pin"], []]
    (snare,) = state["house_rules"]["custom_moves"].values()
    assert snare["against"] == ["st"]
