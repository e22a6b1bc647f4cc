import json

import pytest
from playwright.sync_api import expect

from grapple_fsm.files.examples import example, examples
from grapple_fsm.files.fight import read_fight
from grapple_fsm.files.writing import sparse
from grapple_fsm.log.archive import archive_lines
from tests.support.random_play import random_history
from tests.support.server import Server
from tests.web.seat import PHONE, Table

SHEET = {
    "version": 5,
    "calc": {"thrust": "1d", "swing": "2d"},
    "profile": {"name": "Orla", "weight": "160 lb"},
    "attributes": [
        {"attr_id": key, "calc": {"value": value}}
        for key, value in {"st": 14, "dx": 12, "iq": 10, "ht": 11, "hp": 17}.items()
    ],
}


def choose(seat, label, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    seat.page.get_by_label(label).first.set_input_files(file)


def test_typed_fighters_and_a_sheet_make_a_fight_with_a_link_for_each_seat(server, visit):
    gm = visit(server.url, **PHONE)
    gm.press("New GURPS")
    choose(gm, "Load a sheet", "orla.gcs", json.dumps(SHEET).encode())
    expect(gm.field("Name").first).to_have_value("Orla")
    gm.field("Name").last.fill("Bors")
    gm.field("ST").last.fill("13")
    gm.page.get_by_text("Readings of the rules").click()
    expect(gm.field("Lock bonus")).to_have_accessible_description(
        read_fight(example("gurps", "demo").path).rules.house_rules["lock_bonus"].question
    )
    gm.field("Lock bonus").select_option(label="replaces")
    gm.page.get_by_label("Table dice").check()
    gm.is_accessible()
    gm.press("Start the fight")
    bors = visit(gm.field("Link for Bors").input_value())
    gm.is_accessible()
    expect(bors.region("Play as Bors")).to_be_visible()
    bors.sees("17 / 17")
    bors.sees("13 / 13")
    expect(bors.region("Ruling")).to_contain_text("Table dice")
    expect(bors.region("Ruling")).to_contain_text("Lock bonus: replaces")


def test_the_form_sends_an_example_opening_unchanged(server, visit):
    gm = visit(server.url)
    for each in (example("gurps", "ogre"), example("exalted", "demo")):
        gm.page.get_by_role("button", name=each.title).click()
        gm.page.get_by_label("Table dice").check()
        with gm.page.expect_response("**/encounters") as reply:
            gm.press("Start the fight")
        assert reply.value.status == 201
        sent = reply.value.request.post_data_json
        assert sent == json.loads(json.dumps(sparse(read_fight(each.path).setup))) | {
            "dice": "given"
        }
        gm.at(0)
        gm.page.go_back()


def test_a_fight_file_opens_with_its_moves_played(server, visit):
    gm, path = visit(server.url, color_scheme="dark"), example("exalted", "dogpile").path
    expect(gm.page.get_by_role("button", name="New Exalted")).to_be_visible()
    gm.is_accessible()
    choose(gm, "Choose a file", path.name, path.read_bytes())
    gm.press("Open with its moves played")
    gm.at(sum(not (step.expect and step.expect.refused) for step in read_fight(path).moves))


def test_an_archive_opens_even_when_its_id_is_taken(server, visit):
    archive = b"".join(archive_lines(random_history("exalted", 1, 12).entries.read()))
    for taken in (False, True):
        gm = visit(server.url)
        if taken:
            gm.foresee("409")
        choose(gm, "Choose a file", "fight.jsonl", archive)
        gm.at(12)


@pytest.mark.parametrize(
    ("label", "message"),
    [("Choose a file", "bad.yaml:3"), ("Load a sheet", "not a character sheet")],
)
def test_a_bad_file_is_named_with_its_mistake(server, visit, label, message):
    gm = visit(server.url)
    gm.foresee("400")
    gm.press("New GURPS")
    gm.field("Name").first.fill("Anna")
    choose(gm, label, "bad.yaml", b"rules: gurps\nfighters:\n  Anna: {st: lots}\n")
    gm.says(message)
    expect(gm.field("Name").first).to_have_value("Anna")


def test_sheets_dropped_anywhere_on_the_page_become_fighters(server, visit):
    gm = visit(server.url)
    expect(gm.page.get_by_role("button", name="New GURPS")).to_be_visible()
    other = SHEET | {"profile": {"name": "Piet", "weight": "200 lb"}}
    gm.drop(orla=json.dumps(SHEET), piet=json.dumps(other))
    gm.says("Read Piet")
    expect(gm.field("Weight")).to_have_count(0)
    with gm.page.expect_request("**/encounters") as request:
        gm.press("Start the fight")
    sent = request.value.post_data_json["fighters"]
    assert {name: each["weight"] for name, each in sent.items()} == {"Orla": 160, "Piet": 200}


def test_a_fighter_enters_from_a_sheet_and_gets_a_link(server, visit):
    gm = visit(Table.of(server).link("gm"), permissions=["clipboard-read"])
    gm.open_form("Enter")
    gm.field("Name").fill("Captain")
    choose(gm, "Load a sheet", "orla.gcs", json.dumps(SHEET).encode())
    gm.says("Read Orla")
    gm.field("Reason").fill("hears the noise")
    gm.press("Send")
    gm.sees("17 / 17")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Captain")
    gm.press("Seats")
    gm.press("Make a link: Captain")
    gm.press("Make the link")
    # As over plain HTTP.
    gm.page.evaluate(
        "window.board = navigator.clipboard; delete Navigator.prototype.clipboard",
    )
    gm.press("Copy the link of Captain")
    expect(gm.page.get_by_text("Copied")).to_be_visible()
    assert gm.page.evaluate("board.readText()") == gm.field("Link for Captain").input_value()


def test_typed_fighters_are_not_replaced_without_asking(server, visit):
    gm = visit(server.url)
    gm.press("New GURPS")
    gm.field("Name").first.fill("Anna")
    gm.press("New Exalted")
    gm.press("Cancel")
    expect(gm.field("Name").first).to_have_value("Anna")
    gm.press("New Exalted")
    gm.press("Start over")
    expect(gm.field("Name").first).to_have_value("")


@pytest.mark.parametrize("dice", ["Seeded dice", "Table dice", "Fair dice"])
def test_a_file_with_a_seed_starts_with_the_dice_that_were_chosen(server, visit, dice):
    gm = visit(server.url)
    expect(gm.page.get_by_role("button", name="New GURPS")).to_be_visible()
    gm.drop(seeded="{rules: gurps, seed: oak, fighters: {Anna: {}, Bors: {}}}")
    expect(gm.page.get_by_label("Seeded dice")).to_be_checked()
    gm.page.get_by_label(dice).check()
    gm.press("Start the fight")
    expect(gm.page.locator(".ruling")).to_contain_text(dice)


def test_a_server_key_is_asked_for(tmp_path, visit):
    key = "a-key-that-is-long-enough"
    with Server(f"sqlite:///{tmp_path}/store.db", "--key", key) as server:
        gm = visit(server.url)
        gm.foresee("401")
        gm.page.get_by_role("button", name=examples()[0].title).click()
        gm.field("Server key").fill("a guess")
        gm.press("Continue")
        gm.says("not this server’s key")
        gm.field("Server key").fill(key)
        gm.press("Continue")
        gm.press("Start the fight")
        gm.at(0)
        gm.page.goto("about:blank")
