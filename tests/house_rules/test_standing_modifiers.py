import pytest

from grapple_fsm import BadInput
from tests.support.tables import anna_holds, both_games


def with_modifiers(fight, *modifiers):
    fighters = fight["fighters"]
    return fight | {"fighters": fighters | {"Bors": fighters["Bors"] | {"modifiers": modifiers}}}


def oiled(table, **fields):
    """Just enough to win Bors move 1. A pool gains successes, so that its dice stay the same."""
    external = table.contest == "control"
    return {"roll": table.contest, "value": 2, "reason": "oiled", "external": external} | fields


@both_games
def test_one_goes_on_its_fighters_rolls_of_that_purpose_and_is_itemised(table, play):
    fight = play(with_modifiers(table.fight(table.move), oiled(table)))
    assert not anna_holds(fight.state())
    reasons = [each for each in fight.explain(1).reasons if each.label == "oiled"]
    assert [(each.of, each.value) for each in reasons] == [(f"Bors.{table.contest}", 2)]


@both_games
def test_one_for_another_purpose_does_nothing(table, play):
    fight = with_modifiers(table.fight(table.move), oiled(table, roll="attack"))
    assert anna_holds(play(fight).state())


@both_games
def test_one_that_names_moves_counts_only_in_those(table, play):
    def still_held(move):
        fight = with_modifiers(table.fight(table.move), oiled(table, move=move))
        return anna_holds(play(fight).state())

    assert still_held("attack")
    assert not still_held(table.move["do"])
    assert not still_held(["attack", table.move["do"]])


@both_games
def test_one_may_name_a_custom_move_that_someone_else_makes(table, play):
    move = {"by": "Anna", "do": "custom", "name": "trip", "rolls": table.winning}
    fight = table.ready_for_anna(move, custom_moves={"trip": table.custom})
    assert "+2 oiled" in str(play(with_modifiers(fight, oiled(table, move="trip"))).explain(1))


@both_games
def test_adjust_sets_them_and_explain_names_that_move(table, play):
    fight = play(table.fight())
    fight.move("gm", "adjust", target="Bors", set={"modifiers": [oiled(table)]}, reason="a flask")
    assert not anna_holds(fight.move(**table.move).state)
    (reason,) = [each for each in fight.explain(2).reasons if each.label == "oiled"]
    assert [origin.n for origin in reason.origins] == [1]


@both_games
def test_the_command_line_sets_and_clears_them(table, grapple, stored):
    def after(modifiers):
        typed = ["gm", "adjust", "Bors", "--set", f"modifiers={modifiers}", "--reason", "oil"]
        return grapple("move", "it", *typed, "--json").json["state"]["fighters"]["Bors"][
            "modifiers"
        ]

    stored(table.fight())
    (kept,) = after(f"[{{roll: {table.contest}, value: -1, reason: sore arm}}]")
    assert (kept["roll"], kept["value"], kept["reason"]) == (table.contest, -1, "sore arm")
    assert after("[]") == []


@both_games
def test_whatif_supposes_one(table, play):
    fork = play(table.fight(table.move)).fork(fighters={"Bors": {"modifiers": [oiled(table)]}})
    assert not anna_holds(fork.state())


@both_games
def test_a_fighter_has_at_most_fifty(table, play):
    play(with_modifiers(table.fight(), *[oiled(table)] * 50))
    with pytest.raises(BadInput, match=r"fighters\.Bors\.modifiers.*50"):
        play(with_modifiers(table.fight(), *[oiled(table)] * 51))


def test_a_game_without_pools_refuses_an_external_one_which_would_do_nothing(play):
    def fight(rules):
        modifiers = [{"roll": "attack", "value": 1, "external": True}]
        return {"rules": rules, "fighters": {"A": {"modifiers": modifiers}}}

    play(fight("exalted"))
    with pytest.raises(BadInput, match=r"modifiers\[0\]\.external: This game has no pools"):
        play(fight("gurps"))
