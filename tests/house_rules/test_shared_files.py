"""A group's file of house rules, and the mistakes that can be made in one."""

from pathlib import Path

import pytest

TRIP = "custom_moves:\n  trip:\n    roll: judo-2\n    on_success: {posture: lying}\n"


@pytest.fixture
def fight(grapple):
    """Plays a fight whose house rules come from `ours.yaml`, which has this text."""

    def play(text, beside="", rules="gurps"):
        Path("ours.yaml").write_bytes(text.encode())
        house_rules = f"house_rules: {{from: ours.yaml, {beside}}}"
        Path("fight.yaml").write_text(f"rules: {rules}\n{house_rules}\nfighters: {{A: , B: }}\n")
        return grapple("play", "fight.yaml", "--id", "it", "--json")

    return play


def house_rules(ran):
    assert (ran.status, ran.err) == (0, "")
    return ran.json["state"]["house_rules"]


def test_keys_beside_from_win_over_the_file(fight):
    found = house_rules(fight("held.dx: -2\npin.more_hands: 1\n", beside="held.dx: -3"))
    assert (found["held.dx"], found["pin.more_hands"]) == (-3, 1)


def test_a_fight_adds_and_removes_custom_moves_one_by_one(fight):
    ours = f"{TRIP}  clap: {{roll: dx}}\n"
    found = house_rules(fight(ours, beside="custom_moves: {trip: null, spit: {roll: ht}}"))
    assert list(found["custom_moves"]) == ["clap", "spit"]


def test_the_log_holds_the_values_and_never_the_path(fight, grapple):
    fight("held.dx: -2\n")
    Path("ours.yaml").unlink()
    assert "ours.yaml" not in grapple("export", "it").out
    assert grapple("audit", "it").status == 0


def test_a_file_may_start_from_another_in_its_own_folder(fight):
    Path("club").mkdir()
    Path("club/base.yaml").write_text("from: core.yaml\nheld.dx: -1\n")
    Path("club/core.yaml").write_text("held.dx: -2\npin.more_hands: 1\n")
    found = house_rules(fight("from: club/base.yaml\n"))
    assert (found["held.dx"], found["pin.more_hands"]) == (-1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffBreak Free.Two Hands: +2\r\n",
        "break_free:\n  two_hands: 2\n",
        "rules: GURPS\nbreak_free.two_hands: 2\n",
        "rules: gurps\nhouse_rules:\n  break_free.two_hands: 2\n",
        '{"break_free.two_hands": "2"}',
    ],
)
def test_it_reads_the_same_however_it_is_typed_or_saved(fight, text):
    assert house_rules(fight(text))["break_free.two_hands"] == 2


def test_it_may_name_a_common_skill_that_nobody_in_this_fight_has(fight):
    assert (
        "pommel"
        in house_rules(fight("custom_moves: {pommel: {roll: broadsword-1}}"))["custom_moves"]
    )


def test_an_empty_file_is_a_mistake_and_not_a_table_without_house_rules(fight):
    assert "It is empty" in fight("\n").err


def test_one_for_another_game_is_a_mistake(fight):
    assert "line 1: rules: These house rules are for 'exalted'" in fight("rules: exalted\n").err


def test_an_unknown_id_suggests_the_near_ones(fight):
    assert "Did you mean break_free.two_hands?" in fight("two_hands: 2\n").err


def test_a_value_out_of_range_gives_its_line_and_the_range(fight):
    ran = fight("held.dx: -2\ninjury.major_wound: 0\n")
    assert ran.status == 2
    assert "fight.yaml:2: house_rules.from: In 'ours.yaml', line 2" in ran.err
    assert "runs from 1 to 20" in ran.err


@pytest.mark.parametrize(
    ("rules", "roll", "meant"), [("gurps", "judoo-2", "judo"), ("exalted", "witts+dodge", "wits")]
)
def test_an_unknown_trait_gives_its_line(fight, rules, roll, meant):
    said = fight(f"custom_moves:\n  trip:\n    roll: {roll}\n", rules=rules).err
    assert "In 'ours.yaml', line 3: custom_moves.trip.roll: There is no trait" in said
    assert f"Did you mean {meant}?" in said


def test_an_unknown_trigger_gives_its_line(fight):
    said = fight(f"{TRIP}    on_failure: {{trigger: relese}}\n").err
    assert "In 'ours.yaml', line 5" in said
    assert "Did you mean release?" in said


def test_a_formula_is_never_run_as_code(fight):
    assert fight("custom_moves: {x: {roll: \"open('made', 'w')\"}}").status == 2
    assert not Path("made").exists()


def test_a_file_that_includes_itself_gives_the_line(fight):
    assert "line 2: from: 'ours.yaml' includes itself" in fight("\nfrom: ours.yaml\n").err


def test_so_does_one_that_includes_itself_through_another(fight):
    Path("theirs.yaml").write_text("from: ./ours.yaml\n")
    assert "includes itself" in fight("from: theirs.yaml\n").err


def test_a_running_fight_takes_a_file(fight, grapple):
    fight("{}")
    Path("new.yaml").write_text(f"held.dx: -1\n{TRIP}")
    found = house_rules(grapple("house-rule", "it", "from=new.yaml", "--reason", "x", "--json"))
    assert (found["held.dx"], list(found["custom_moves"])) == (-1, ["trip"])


def test_playing_the_file_itself_says_how_a_fight_names_it(fight, grapple):
    fight(TRIP)
    assert "`house_rules: {from: FILE}`" in grapple("play", "ours.yaml").err


@pytest.fixture
def check(grapple):
    def alone(text, *options):
        Path("ours.yaml").write_bytes(text.encode())
        return grapple("check", "ours.yaml", *options)

    return alone


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (TRIP, "GURPS"),
        ("\ufeffBreak Free:\r\n  two_hands: +2\r\n", "GURPS"),
        ("hold.penalty: -2", "Exalted"),
        ("custom_moves: {trip: {roll: wits+dodge}}", "Exalted"),
        ("rules: Exalted\nhouse_rules: {dice_cap: yes}", "Exalted"),
        ("from: base.yaml", "Exalted"),
    ],
)
def test_check_reads_the_file_by_itself_and_names_its_game(check, text, game):
    Path("base.yaml").write_text("stunt_dv: rolled")
    assert f"reads cleanly: house rules for {game}" in check(text).out
    assert check(text, "--json").json["ok"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("dice_cap: true\nhold.penalti: -2", "ours.yaml:2: hold.penalti: "),
        ("break_free.two_hand: 2", "Did you mean break_free.two_hands"),
        ("rules: gurps\n\ndice_cap: true", "ours.yaml:3: dice_cap: "),
        ("dice_cap: true\nrules: exulted", "ours.yaml:2: rules: "),
        ("held.dx: -2\nheld.dx: -3", "ours.yaml:2: held.dx: This is given twice"),
        ("house_rules:\n  held.dx: -2\n  custom_moves:\n    a: {roll: judoo}", "ours.yaml:4: "),
        ("held.dx: -2\nfrom: ours.yaml", "includes itself"),
        ("rules: gurps\nhouse_rules: {}\nmoves: []", "`fighters` is missing"),
    ],
)
def test_check_gives_the_line_of_a_mistake_in_it(check, text, said):
    ran = check(text)
    assert (ran.status, said in ran.err) == (2, True)


def test_a_heading_with_all_commented_out_changes_nothing(fight):
    assert "held.dx" not in house_rules(fight("held:\n  # dx: -2\n"))


def test_a_blank_from_asks_for_a_file(fight):
    assert "line 1: from: Name a file after `from`" in fight("from:\n").err


def test_a_move_cannot_need_a_state_that_the_game_lacks(fight):
    said = fight("custom_moves:\n  snap:\n    roll: wits\n    needs: locked", rules="exalted").err
    assert "line 4: custom_moves.snap.needs: No grip in this game is ever locked" in said
