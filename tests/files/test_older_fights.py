"""Fight files that were written for the first release's rules."""

from pathlib import Path

import pytest

from grapple_fsm.engine.registry import rule_set

# By today's rules the stunt raises Tor's DV to 4, and the load lowers Bors's Dodge to 7.
FIGHTS = {
    "exalted": """\
fighters: {Mei: {}, Tor: {}}
moves:
  - {by: Mei, do: clinch}
  - {by: Tor, do: defend, with: dodge, stunt: 2, rolls: {Mei.attack: 3}, expect: {owed: struggle}}
""",
    "gurps": """\
fighters: {Anna: {dx: 11}, Bors: {load: 30}}
moves:
  - {by: Anna, do: grapple, rolls: {Anna.attack: 9}}
  - {by: Bors, do: defend, rolls: {Bors.defense: 9}, expect: {targets: {Bors.defense: 8}}}
""",
}
RESTORING = {"exalted": "stunt_dv: none", "gurps": "close_combat: basic"}
both_games = pytest.mark.parametrize("game", FIGHTS)


@pytest.fixture
def play(grapple, game):
    def ran(house_rules, fight=FIGHTS[game]):
        Path("old.yaml").write_text(f"rules: {game}\nhouse_rules: {{{house_rules}}}\n{fight}")
        return grapple("play", "old.yaml", "--dry-run")

    return ran


def first_house_rules(game):
    rules = rule_set(game).house_rules.values()
    return [f"{rule.key}: {rule.default}" for rule in rules if rule.older is None]


@both_games
def test_one_that_states_every_first_house_rule_and_no_newer_one_reads_as_older(play, game):
    assert play(", ".join(first_house_rules(game))).status == 0


@both_games
def test_one_that_leaves_a_first_house_rule_out_gets_todays_rules(play, game):
    assert play(", ".join(first_house_rules(game)[1:])).status == 1


@both_games
def test_one_that_also_states_a_newer_house_rule_gets_todays_rules(play, game):
    newer = {"exalted": "dice_cap: false", "gurps": "all_out_resists: true"}[game]
    assert play(", ".join([*first_house_rules(game), newer])).status == 1


@both_games
def test_play_names_just_the_line_that_restores_the_older_ruling(play, game):
    assert f"`house_rules: {{{RESTORING[game]}}}`" in play("").err
    assert play(RESTORING[game]).status == 0


@both_games
def test_play_says_nothing_of_older_rules_when_they_would_not_help(play, game):
    ran = play("", FIGHTS[game] + "  - {by: gm, do: untie, reason: nobody is bound}\n")
    assert (ran.status, "older" in ran.err) == (1, False)
