import json
from pathlib import Path

from grapple_fsm.engine.registry import rule_set
from tests.support.tables import anna_holds, both_games


@both_games
def test_a_fight_is_judged_replayed_and_audited_by_it(table, grapple, stored):
    played = stored(table.played_by_the_house())
    assert not anna_holds(played["state"])
    assert played["state"]["house_rules"][table.id] == table.house
    assert grapple("replay", "it", "--json").json["state"] == played["state"]
    audit = grapple("audit", "it", "--json").json
    assert (audit["ok"], audit["rules"]["status"]) == (True, "pass")


@both_games
def test_the_ruling_marks_the_term_that_the_table_changed(table, play):
    assert str(play(table.played_by_the_house()).explain(1).ruling).count("(house rule)") == 1
    assert "(house rule)" not in str(play(table.fight(table.move)).explain(1))


@both_games
def test_record_zero_holds_only_the_numbers_that_differ_from_the_book(table, play):
    numbers = rule_set(table.opening["rules"]).numbers
    all_stated = {id: number.value for id, number in numbers.items()} | {table.id: table.house}
    opening = next(play(table.fight(**all_stated)).export()).decode()
    assert [id for id in numbers if id in opening] == [table.id]


@both_games
def test_whatif_finds_where_a_fight_played_by_the_book_parts(table, grapple, stored):
    assert anna_holds(stored(table.fight(table.move))["state"])
    supposed = grapple("whatif", "it", "--house-rule", f"{table.id}={table.house}")
    assert "The histories part at move 1." in supposed.out
    assert "Another outcome" in supposed.out


@both_games
def test_dispute_gives_the_nearest_value_at_which_the_result_flips(table, grapple, stored):
    stored(table.fight(table.move))
    numbers = {each["id"]: each for each in grapple("dispute", "it", 1, "--json").json["numbers"]}
    found = numbers[table.id]
    assert (found["value"], found["flips_at"]) == (table.book, table.flips_from_book)
    assert f"At {table.flips_from_book} or " in grapple("dispute", "it", 1).out


@both_games
def test_dispute_starts_from_the_tables_value(table, play):
    numbers = {each.id: each for each in play(table.played_by_the_house()).dispute(1).numbers}
    found = numbers[table.id]
    assert (found.value, found.flips_at) == (table.house, table.flips_from_house)


def test_dispute_gives_the_value_that_would_allow_a_refused_move(grapple):
    Path("far.yaml").write_text(
        "rules: exalted\nfighters: {A: , B: {hex: [3, 0]}}\nmoves: [{by: A, do: clinch, target: B}]"
    )
    Path("weak.yaml").write_text(
        "rules: gurps\nfighters: {A: {dx: 7}, B: {dx: 5}}\nmoves: [{by: A, do: attack, at: skull}]"
    )
    flips = {
        each["id"]: each["flips_at"]
        for file in ("far.yaml", "weak.yaml")
        for each in grapple("dispute", file, 1, "--json").json["numbers"]
    }
    assert flips == {"clinch.reach": 3, "location.skull": -4, "attack.least_target": 0}


@both_games
def test_a_change_in_mid_fight_counts_from_there_and_explain_names_it(table, grapple, stored):
    stored(table.fight())
    grapple("house-rule", "it", f"{table.id}={table.house}", "--reason", "we agreed")
    rolls = [f"{name}={roll}" for name, roll in table.move["rolls"].items()]
    moved = grapple("move", "it", "Bors", table.move["do"], "--roll", *rolls, "--json")
    assert not anna_holds(moved.json["state"])
    (reason,) = [
        each for each in grapple("explain", "it", 2, "--json").json["reasons"] if each["changed_by"]
    ]
    assert (reason["id"], reason["changed_by"]["n"]) == (table.id, 1)
    assert f"the table's {table.id}: move 1" in grapple("explain", "it", 2).out
    assert grapple("audit", "it").status == 0


@both_games
def test_setting_it_back_to_the_books_value_drops_it(table, play):
    fight = play(table.fight(**{table.id: table.house}))
    fight.move("gm", "house_rule", set={table.id: table.book}, reason="by the book")
    assert table.id not in fight.state()["house_rules"]
    assert anna_holds(fight.move(**table.move).state)


@both_games
def test_an_exported_fight_keeps_it(table, play, tmp_path):
    fight = play(table.played_by_the_house())
    (tmp_path / "again.yaml").write_bytes(b"".join(fight.export("fight")))
    assert play(tmp_path / "again.yaml").state() == fight.state()


@both_games
def test_the_rules_list_it_with_its_value_and_meaning(table, grapple):
    game = table.opening["rules"]
    listed = json.loads(grapple("rules", game, "--json").out)["numbers"][table.id]
    assert listed["value"] == table.book
    assert listed["meaning"] in grapple("rules", game, "--numbers").out


def disputed_punch(play, attack, damage):
    """Five dice at DV 1, from a fighter whose wound has cost one."""
    fighters = {"A": {"dexterity": 3, "martial_arts": 2, "strength": 4, "bashing": 2}}
    rolls = {"A.attack": attack, "A.damage": damage}
    moves = [
        {"by": "A", "do": "attack"},
        {"by": "B", "do": "defend", "with": "dodge", "rolls": rolls},
    ]
    foe = {"B": {"dodge_dv": 2, "posture": "prone", "armor": {"bashing": 1}}}
    found = play({"rules": "exalted", "fighters": fighters | foe, "moves": moves}).dispute(2)
    return {each.id: each for each in found.numbers}


def test_a_number_that_resizes_a_pool_cannot_be_disputed_on_a_bare_count(play):
    wounds = disputed_punch(play, 3, 1)["dice.wounds"]
    assert wounds.flips_at is None
    assert wounds.text.startswith("Other values change the dice of A.attack.")
    assert wounds.text.endswith("that needs the faces.")


def test_faces_settle_it_for_fewer_dice(play):
    assert disputed_punch(play, [2, 8, 3, 7, 9], [8, 1, 1])["dice.wounds"].flips_at == 3


def test_faces_cannot_settle_it_for_more_dice(play):
    extra = disputed_punch(play, [2, 8, 3, 7, 9], [8, 1, 1])["attack.extra_successes"]
    assert extra.text == "At 2 or more, it turns on dice that nobody rolled, for A.damage."


def test_a_bare_count_of_damage_does_not_hide_the_value_at_which_the_attack_misses(play):
    assert disputed_punch(play, 3, 1)["defend.prone"].flips_at == 1
