"""Fighters who are left to the referee."""

import json

from playwright.sync_api import expect

from tests.web.seat import PHONE, Table

HELD = [{"holder": "Anna", "held": "Bors"}]


def leaving(gm, name):
    gm.page.get_by_text("Left to the referee").click()
    gm.page.get_by_role("checkbox", name=name).check()


def opened(server, gm):
    tokens = gm.page.evaluate(
        "(id) => JSON.parse(localStorage[`grapple.table.${id}`]).tokens", gm.encounter()
    )
    return Table(server, {"id": gm.encounter(), "tokens": dict(tokens)})


def test_a_newcomer_is_in_a_fight_against_the_referee_in_two_taps(server, visit):
    gm = visit(server.url, **PHONE)
    gm.press("Play alone: GURPS")
    gm.press("Play as Marek")
    expect(gm.page.get_by_text("It is your move")).to_be_visible()
    table = opened(server, gm)
    expect(gm.page).to_have_title(f"Your move · {table.id} · grapple")
    expect(gm.dialog).to_have_count(0)
    assert {move["by"] for move in table.moves()} == {"Ines"}
    assert table.state()["house_rules"]["facing"] == "earned"
    gm.is_accessible()


def test_a_game_whose_demo_is_no_duel_is_played_alone_from_one_that_is(server, visit):
    gm = visit(server.url, **PHONE)
    gm.press("Play alone: Exalted")
    expect(gm.dialog.get_by_role("button", name="Play as")).to_have_count(2)
    gm.press("Play as")
    expect(gm.page.get_by_text("It is your move")).to_be_visible()


def test_a_fight_of_ones_own_can_be_started_alone(server, visit):
    gm = visit(server.url, **PHONE)
    gm.drop(own="{rules: gurps, fighters: {Anna: {}, Bors: {}, Cato: {}}}")
    gm.press("Start it alone")
    gm.press("Play as Bors")
    expect(gm.page.get_by_text("Left to the referee: Anna, Cato")).to_be_visible()


def test_the_referee_makes_the_advised_move_once_from_two_tabs_and_after_a_reload(server, visit):
    table = Table.of(server, seed="a", grapples=HELD)
    gm = visit(table.link("gm"), **PHONE)
    leaving(gm, "Bors")
    gm.page.reload()
    second = gm.page.context.new_page()
    second.goto(table.link("gm"))
    expect(second.get_by_text("Left to the referee: Bors")).to_be_visible()
    gm.play("Pass")
    expect(gm.page.locator(".recap")).to_contain_text("#1 Anna")
    expect(gm.page.get_by_text("It is your move")).to_be_visible()
    twin = Table.of(server, grapples=HELD)
    twin.move("Anna", "pass")
    advised = twin.call("GET", "/advice").json()["moves"][0]["move"]
    _, made = table.moves()
    assert advised.items() <= made.items()


def test_with_table_dice_the_referee_asks_for_its_rolls_and_waits_if_cancelled(server, visit):
    gm = visit(Table.of(server, grapples=HELD).link("gm"), **PHONE)
    gm.foresee("422")
    leaving(gm, "Anna")
    gm.press("Cancel")
    expect(gm.region("Play")).to_contain_text("Anna’s move was not made. The referee waits.")
    gm.press("Go on with Anna")
    expect(gm.page.locator(".need").first).to_contain_text("Anna.")
    gm.at(0)


def test_a_move_that_is_taken_back_is_not_made_again_unasked(server, visit):
    table = Table.of(server, seed="a", grapples=HELD)
    gm = visit(table.link("gm"), **PHONE)
    leaving(gm, "Bors")
    gm.play("Pass")
    gm.at(2)
    table.move("gm", "rewind", to=1, reason="too soon")
    expect(gm.region("Play")).to_contain_text("The log was just corrected")
    gm.press("Go on with Bors")
    gm.at(4)


def test_with_free_turns_the_referee_moves_when_the_round_comes_to_it(server, visit):
    table = Table.of(server, seed="a", turns="free", grapples=HELD)
    gm = visit(table.link("gm"), **PHONE)
    leaving(gm, "Bors")
    gm.play("Pass")
    gm.at(2)
    gm.play("Pass")
    expect(gm.page.locator(".recap")).to_contain_text("#3 Anna")
    assert [move["by"] for move in table.moves()][:4] == ["Anna", "Bors", "Anna", "Bors"]


def test_the_referee_waits_after_a_hundred_moves_in_a_row(server, visit):
    passes = [{"by": by, "do": "pass"} for by in ["Anna", "Bors"] * 50][:99]
    fight = {"rules": "gurps", "seed": "a", "fighters": {"Anna": {"dx": 13}, "Bors": {}}}
    table = Table.played(server, json.dumps(fight | {"moves": passes}))
    gm = visit(table.link("gm"), **PHONE)
    leaving(gm, "Anna")
    gm.page.get_by_role("checkbox", name="Bors").check()
    expect(gm.region("Play")).to_contain_text("It has made 100 moves in a row.")
    gm.at(100)
    gm.press("Go on with")
    expect(gm.page.locator(".position")).not_to_have_text("100 / 100")


def test_the_referee_stops_when_the_fight_is_won(server, visit):
    pinned = [HELD[0] | {"state": "pinned"}]
    fighters = {"Anna": {"dx": 14}, "Bors": {"posture": "lying"}}
    gm = visit(Table.of(server, dice="fair", fighters=fighters, grapples=pinned).link("gm"))
    leaving(gm, "Bors")
    gm.play("Bind")
    expect(gm.region("Play")).to_contain_text("The fight is won by Anna. The referee waits.")
    gm.at(1)
