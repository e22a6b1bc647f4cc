"""The start page keeps what was typed, and starts the fight that it shows."""

import json

import pytest
from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from tests.support.server import Server
from tests.support.sheets import gcs
from tests.web.seat import PHONE

ARREST = """
rules: gurps
fighters:
  Anna: {st: 12}
  Bors: {posture: kneeling, hp_lost: 3, parried: [Cato]}
  Cato: {}
order: [Bors, Cato, Anna]
turn: Bors
grapples: [{holder: Anna, held: Bors}, {holder: Cato, held: Bors, at: left_arm}]
"""
PUNCHES = """
rules: gurps
fighters: {Anna: {dx: 12}, Bors: {}}
moves:
  - {by: Anna, do: attack, target: Bors, rolls: {Anna.attack: 13}}
  - {by: Bors, do: pass}
  - {by: Anna, do: pass}
  - {by: Bors, do: pass}
"""


@pytest.fixture
def gm(server, visit):
    seat = visit(server.url, **PHONE)
    expect(seat.page.get_by_role("button", name="New GURPS")).to_be_visible()
    return seat


def started(gm, button="Start the fight"):
    with gm.page.expect_response(lambda reply: reply.status == 201) as reply:
        gm.press(button)
    made = reply.value.json()
    return made.get("encounter", made)["state"]


def card(gm, place):
    return gm.page.get_by_role("group", name="Fighter", exact=True).nth(place)


def test_a_sheet_leaves_the_fields_that_it_says_nothing_of(gm):
    gm.drop(arrest=ARREST)
    file = {"name": "hild.gcs", "mimeType": "text/plain", "buffer": gcs().encode()}
    card(gm, 1).get_by_label("Load a sheet").set_input_files(file)
    gm.says("Kept as they were: HP lost, Posture")
    bors = started(gm)["fighters"]["Bors"]
    assert (bors["st"], bors["hp"], bors["posture"]) == (13, 11, "kneeling")


def test_edits_count_when_a_file_opens_with_its_moves_played(gm):
    gm.drop(punches=PUNCHES)
    gm.field("ST").last.fill("17")
    gm.field("Name").first.fill("Ann")
    assert started(gm, "Open with its moves")["fighters"]["Bors"]["st"] == 17
    gm.at(4)
    expect(gm.region("Moves")).to_contain_text("Ann tries to punch")


def test_a_stop_in_a_files_moves_is_said(gm):
    gm.drop(punches=PUNCHES)
    gm.field("DX").first.fill("13")
    gm.press("Open with its moves")
    gm.at(1)
    gm.says("Play stopped at move 2 of 4")


def test_a_set_up_outlasts_a_reload_the_logo_and_back(gm, server):
    gm.press("New GURPS")
    gm.field("Name").first.fill("Anna")
    gm.field("ST").last.fill("15")
    gm.press("Add to Skills")
    gm.field("Skills: name").fill("judo")
    gm.page.get_by_label("Table dice").check()
    for leave in (
        gm.page.reload,
        gm.page.get_by_role("link", name="start page").click,
        lambda: (gm.page.goto(f"{server.url}/docs"), gm.page.go_back()),
    ):
        leave()
        expect(gm.field("Name").first).to_have_value("Anna")
        expect(gm.field("Skills: name")).to_have_value("judo")
        expect(gm.page.get_by_label("Table dice")).to_be_checked()
    gm.field("Skills: value").fill("14")
    gm.field("Name").last.fill("Bors")
    fighters = started(gm)["fighters"]
    assert (fighters["Anna"]["skills"], fighters["Bors"]["st"]) == ({"judo": 14}, 15)


def test_order_grips_and_openings_follow_a_renamed_fighter(gm):
    gm.drop(arrest=ARREST)
    # By way of a blank, and of another's name.
    gm.field("Name").last.fill("")
    gm.field("Name").last.press_sequentially("Annabel")
    state = started(gm)
    assert state["order"] == ["Bors", "Annabel", "Anna"]
    assert [(each["holder"], each["at"]) for each in state["grapples"]] == [
        ("Anna", "torso"),
        ("Annabel", "left_arm"),
    ]
    assert state["fighters"]["Bors"]["parried"] == ["Annabel"]


def test_a_removed_fighter_takes_their_grips_along_and_a_new_one_joins_the_order(gm):
    gm.drop(arrest=ARREST)
    gm.press("Remove this fighter", card(gm, 1))
    gm.press("Remove", gm.dialog)
    gm.press("Add a fighter")
    gm.field("Name").last.press_sequentially("Dara")
    state = started(gm)
    assert (state["order"], state["grapples"]) == (["Cato", "Anna", "Dara"], [])


def test_the_openings_own_rolls_follow_a_renamed_fighter(gm):
    fight = {"rules": "exalted", "dice": "given", "fighters": {"Ox": {}, "Jade": {}}}
    rolls = {"Ox.join_battle": 0, "Jade.join_battle": 2}
    gm.drop(fight=json.dumps(fight | {"join_battle": True, "rolls": rolls}))
    gm.field("Name").first.fill("Bull")
    expect(gm.field("Rolls: name").first).to_have_value("Bull.join_battle")
    assert started(gm)["fighters"]["Bull"]["tick"] == 2


def test_fighters_named_by_numbers_keep_their_order(gm):
    gm.drop(fight='{rules: gurps, fighters: {Zed: {}, "2": {}, "1": {}}}')
    expect(gm.field("Name").last).to_have_value("1")
    assert started(gm)["order"] == ["Zed", "2", "1"]


def test_a_sheet_that_mentions_rules_is_still_a_sheet(gm):
    gm.drop(**{"hild.gcs": gcs(notes=[{"text": 'House rules: see "fighters": below'}])})
    gm.says("Read Hild")


def test_a_fight_file_finds_the_sheets_that_are_dropped_with_it(gm):
    fight = "rules: gurps\nfighters: {Anna: {sheet: party/Hild.gcs, dx: 9}, Bors: {}}"
    gm.drop(**{"hild.gcs": gcs(), "fight.yaml": fight})
    expect(gm.field("Name")).to_have_count(2)
    anna = started(gm)["fighters"]["Anna"]
    assert (anna["st"], anna["dx"]) == (13, 9)


def test_each_of_several_files_is_read_or_named(gm):
    other = example("exalted", "demo").path.read_text("utf-8")
    files = {"torn.gcs": gcs()[:200], "a.yaml": ARREST, "b.yaml": other, "hild.gcs": gcs()}
    gm.drop(
        **files,
        **{
            "old.jsonl": '{"hash": "0"}',
            "lost.yaml": "rules: gurps\nfighters: {A: {sheet: a.gcs}}",
        },
    )
    expect(gm.field("Name").last).to_have_value("Hild")
    for named in ("torn.gcs", "b.yaml was not used", "old.jsonl was not used", "did not come with"):
        gm.says(named)


def test_a_mistake_names_its_field_in_words(gm):
    gm.drop(fight="{rules: gurps, fighters: {A: {}, B: {}}, grapples: [{holder: A, held: C}]}")
    gm.says("Grapples › row 1 › held")


def test_a_lost_reply_to_start_makes_no_second_fight(gm, server):
    gm.foresee("net::ERR_")
    gm.drop(arrest=ARREST)
    lost = []
    gm.page.route(
        "**/encounters", lambda route: (lost.append(route.fetch().json()), route.abort()), times=1
    )
    gm.press("Start the fight")
    expect(gm.field("Link for Bors")).to_have_value(
        f"{server.url}/#encounter={gm.encounter()}&token={lost[0]['tokens']['Bors']}"
    )
    assert gm.encounter() == lost[0]["id"]


def test_a_key_that_no_header_could_hold_is_asked_for_again(tmp_path, visit):
    key = "the-watch's-long-password"
    with Server(f"sqlite:///{tmp_path}/store.db", "--key", key) as server:
        gm = visit(server.url, **PHONE)
        gm.foresee("401")
        gm.page.get_by_role("button", name=example("gurps", "demo").title).click()
        gm.field("Server key").fill(key.replace("'", "’"))
        gm.press("Continue")
        gm.says("not this server’s key")
        gm.field("Server key").fill(key)
        gm.press("Continue")
        expect(gm.field("Name").first).to_have_value("Ines")
