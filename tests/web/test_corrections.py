"""Overruling, taking back and playing again, from the page."""

from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from tests.support.random_play import random_history
from tests.web.seat import PHONE, Table

ESCAPE = """
rules: gurps
fighters: {Bors: {st: 12, dx: 14}, Anna: {}}
grapples: [{holder: Anna, held: Bors}]
moves:
  - {by: Bors, do: break_free, rolls: {Bors.contest: 12, Anna.contest: 8}}
  - {by: Anna, do: pass}
  - {by: Bors, do: pass}
  - {by: Anna, do: release}
"""


def overruling(gm, verdict):
    gm.press("Overrule")
    gm.field("Verdict").select_option(**verdict)
    gm.field("Reason").fill("mud")


def test_a_move_whose_roller_has_left_can_be_overruled(server, visit):
    table = Table.played(server, example("exalted", "demo").path.read_bytes())
    last = len(table.moves())
    gm = visit(table.link("gm", move=8), **PHONE)
    overruling(gm, {"index": 1})
    expect(gm.field("Roll")).to_have_value('"Lookout.attack"')
    gm.press("Send")
    expect(gm.page.locator(".composer")).to_have_count(0)
    assert table.moves()[last]["roll"] == "Lookout.attack"


def test_only_the_other_verdicts_that_a_roll_can_have_are_offered(server, visit):
    gm = visit(Table.played(server, ESCAPE).link("gm", move=1))
    gm.press("Overrule")
    offered = gm.field("Verdict").locator("option")
    expect(offered).to_have_text(["Choose…", "success", "tie"])
    gm.field("Roll").select_option(label="Anna.contest")
    expect(offered).to_have_text(["Choose…", "tie", "failure"])


def test_taking_back_an_overruling_says_which_moves_return(server, visit):
    table = Table.played(server, ESCAPE)
    table.call("POST", "/overrule", json={"move": 1, "verdict": "success", "reason": "mud"})
    gm = visit(table.link("gm"), **PHONE)
    gm.press("Take back")
    about = gm.page.locator(".about")
    expect(about.locator("h4")).to_have_text(
        ["This takes back 1 move", "This brings back 4 struck moves"]
    )
    expect(about).to_contain_text("#3 Bors does nothing")


def test_taking_back_says_which_reading_goes_even_one_adopted_meanwhile(server, visit):
    table = Table.played(server, ESCAPE)
    gm = visit(table.link("gm", move=3))
    gm.press("Take back")
    expect(gm.page.locator(".about")).to_contain_text("This takes back 2 moves")
    table.move("gm", "house_rule", set={"lock_bonus": "replaces"}, reason="agreed")
    expect(gm.page.locator(".about")).to_contain_text(
        "Lock bonus: stacks again, in place of replaces"
    )


def test_a_move_that_was_played_again_is_marked_and_not_offered_until_that_is_struck(server, visit):
    table = Table.of(server)
    table.move("gm", "injure", target="Bors", damage=2, reason="a bee")
    table.move("gm", "rewind", to=0, reason="no bee")
    gm = visit(table.link("gm", move=1))
    gm.press("Play again")
    # From another device, while this one's form is open.
    table.move("gm", "play_again", move=1, reason="a bee after all")
    gm.says("It now stands as move 3")
    expect(gm.region("Ruling")).to_contain_text("now #3")
    expect(gm.region("Moves")).to_contain_text("now #3")
    again = gm.page.get_by_role("button", name="Play again")
    expect(again).to_have_count(0)
    table.move("gm", "rewind", to=2, reason="no")
    expect(again).to_be_visible()


def test_an_early_overruling_stops_where_the_fight_parts_and_counts_what_is_lost(server, visit):
    table = Table.imported(server, random_history("gurps", 3, 2000, dice_seed="oak"))
    frames = table.call("GET", "/timeline?limit=200").json()["frames"]
    hit = next(each["n"] - 1 for each in frames if each["do"] == "defend" and "grapples" in each)
    gm = visit(table.link("gm", move=hit), **PHONE)
    overruling(gm, {"label": "failure"})
    gm.press("Preview")
    expect(gm.page.locator(".plan")).to_contain_text(f"It strikes {2000 - hit:,} later moves")
    expect(gm.page.locator(".plan")).to_contain_text("moves would be lost")
    assert gm.page.locator(".composer").bounding_box()["height"] < 2000
    gm.press("Send")
    gm.says("later moves could not be played again")
    made = table.call("GET", "/timeline?after=2000").json()["frames"]
    gm.says(f"{2000 - hit - (len(made) - 1):,} later moves")
    assert len(made) < 100
