"""A move or a strike that the game lacks is pointed to what was meant."""

from pathlib import Path

import pytest

from grapple_fsm.engine.registry import rule_set


@pytest.fixture
def check(grapple):
    """Checks a fight of these moves by Anna, and returns what it complains of."""

    def complaints(rules, *moves, anna="{}"):
        listed = "".join(f"  - {{by: Anna, {move}}}\n" for move in moves)
        opening = f"rules: {rules}\nfighters: {{Anna: {anna}, Bors: {{}}}}\nmoves:\n"
        Path("fight.yaml").write_text(opening + listed)
        ran = grapple("check", "fight.yaml")
        assert ran.status == (2 if ran.err else 0)
        return ran.err

    return complaints


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("gurps", "throw", "`judo_throw`"),
        ("gurps", "constrict", "`choke`"),
        ("gurps", "handcuff", "`cuff`"),
        ("gurps", "tackle", "`slam`"),
        ("gurps", "kick", "`with: kick`"),
        ("gurps", "shoov", "shove?"),
        ("gurps", "handcuf", "`cuff`"),
        ("exalted", "constrict", "`crush`"),
        ("exalted", "handcuff", "`bound`"),
        ("exalted", "tackle", "`clinch`"),
        ("exalted", "shove", "`throw`"),
    ],
)
def test_an_unknown_move_suggests_the_near_ones_by_meaning(check, rules, typed, meant):
    assert meant in check(rules, f"do: {typed}")


@pytest.mark.parametrize("rules", ["gurps", "exalted"])
def test_a_move_like_none_says_where_the_list_is_and_does_not_print_it(check, rules):
    said = check(rules, "do: yodel").partition("here.")[2]
    assert f"`grapple rules {rules}`" in said
    assert [do for do in rule_set(rules).moves if f" {do}," in said] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("uppercut", "punch"), ("tackle", "the move slam"), ("constrict", "the move choke")],
)
def test_an_unknown_strike_suggests_the_near_one_by_meaning(check, typed, meant):
    assert f"Did you mean {meant}?" in check("gurps", f"do: attack, with: {typed}")


def test_a_strike_like_none_does_not_print_them_all(check):
    said = check("gurps", "do: attack, with: yodel")
    assert ("has no yodel" in said, "elbow" in said) == (True, False)


def test_check_gives_the_line_of_a_weapon_that_play_would_refuse(check):
    knife = "{items: {knife: {skill: 12, damage: thr imp}}}"
    said = check("gurps", "do: attack, with: knife", "do: attack, with: knive", anna=knife)
    assert said == "error: fight.yaml:5: Anna has no knive. Did you mean knife? (attack)\n"
    assert "fight.yaml:4: Anna has no weapon called axe" in check(
        "exalted", "do: attack, with: axe"
    )


@pytest.mark.parametrize("rules", ["gurps", "exalted"])
def test_check_catches_an_unknown_defence(check, rules):
    assert "fight.yaml:4" in check(rules, "do: defend, with: duck")


def test_check_lets_a_move_name_what_it_likes_if_a_refusal_is_expected(check):
    assert check("exalted", "do: attack, with: axe, expect: {refused: attack}") == ""


def test_check_knows_a_weapon_that_the_game_master_hands_over(grapple):
    Path("fight.yaml").write_text("""\
rules: exalted
fighters: {Anna: , Bors: }
moves:
  - by: gm
    do: adjust
    target: Anna
    set: {weapons: {axe: {pool: 5, damage: 6, type: lethal}}}
    reason: off the wall
  - {by: Anna, do: attack, with: axe}
  - {by: gm, do: adjust, target: Anna, set: {weapons: {}}, reason: it breaks}
""")
    assert grapple("check", "fight.yaml").status == 0


@pytest.mark.parametrize("move", ["do: defend, with: parry", "do: grapple", "do: ready"])
def test_check_catches_an_item_that_nobody_has(check, move):
    knife = "{items: {knife: {skill: 12, damage: thr imp}}}"
    assert check("gurps", f"{move}, item: knife", f"{move}, item: knife 2", anna=knife) == ""
    said = check("gurps", f"{move}, item: knive", anna=knife)
    assert "fight.yaml:4: Nobody has an item called knive. Did you mean knife?" in said
