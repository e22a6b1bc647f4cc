"""The review screen is the same on a server and in a report, so each test here runs on both."""

import json

import pytest
from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from grapple_fsm.files.fight import parse_fight
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.review.play import play
from grapple_fsm.review.search import ruling_at
from grapple_fsm.web.report import report
from tests.web.seat import HOSTILE, PHONE, Table

# Bors misses his escape only because the lock's +4 adds to the +5 for two hands.
LOCK = f"""
rules: gurps
fighters: {{Bors: {{st: 12, dx: 14}}, {json.dumps(HOSTILE)}: {{st: 10, skills: {{judo: 14}}}}}}
grapples: [{{holder: {json.dumps(HOSTILE)}, held: Bors, state: locked}}]
moves:
  - {{by: Bors, do: break_free, rolls: {{Bors.contest: 6, {json.dumps(f"{HOSTILE}.contest")}: 11}}}}
  - {{by: {json.dumps(HOSTILE)}, do: pass}}
  - {{by: Bors, do: pass}}
  - {{by: {json.dumps(HOSTILE)}, do: release}}
"""


@pytest.fixture
def lock():
    return play(parse_fight(LOCK.encode(), "lock.yaml")).draft


def archive_of(history):
    return b"".join(archive_lines(history.entries.read()))


@pytest.fixture(params=["server", "report"])
def review(request, visit, tmp_path):
    def opened(history, move="", **options):
        if request.param == "server":
            table = Table.imported(request.getfixturevalue("server"), history)
            return visit(table.link("spectator", move=move), **options)
        path = tmp_path / "fight.html"
        path.write_text(report(history, disputes=20), "utf-8")
        return visit(f"{path.as_uri()}#move={move}", offline=True, **options)

    return opened


def click_timeline(seat, share):
    surface = seat.page.locator(".surface")
    surface.click(position={"x": surface.bounding_box()["width"] * share, "y": 30})


def test_a_dispute_opens_from_the_timeline_with_the_readings_side_by_side(review, lock):
    seat = review(lock)
    seat.at(4)
    for verdict in ("Chain pass", "Dice unverifiable", "Rules pass"):
        expect(seat.page.get_by_text(verdict)).to_be_in_viewport()
    click_timeline(seat, 0.3)
    seat.at(1, 4)
    expect(seat.region("Ruling")).to_contain_text(f"{HOSTILE} wins by 2")
    seat.is_accessible()
    seat.press("Dispute")
    ruled, other = (seat.dialog.get_by_role("article").nth(i) for i in (0, 1))
    expect(other).to_contain_text("Flips the result")
    expect(other).to_contain_text("Bors wins by 3")
    assert ruled.bounding_box()["y"] == other.bounding_box()["y"]
    expect(seat.page.locator("img")).to_have_count(0)
    seat.is_accessible()


def test_a_move_link_opens_that_move_and_keys_scrub_from_it(review, lock):
    seat = review(lock, move=3, color_scheme="dark", **PHONE)
    seat.at(3, 4)
    seat.sees(f"locked {HOSTILE} holds Bors’s right arm")
    seat.is_accessible()
    seat.page.keyboard.press("ArrowRight")
    seat.sees("Nobody is held")
    seat.page.locator(".plot").press("Home")
    seat.at(0, 4)
    seat.page.get_by_role("link", name="break free").press("Enter")
    seat.at(1, 4)
    seat.page.wait_for_url("**move=1")


def test_a_finger_scrolls_past_the_timeline_and_a_tap_scrubs(review, lock):
    seat = review(lock, **PHONE)
    surface = seat.page.locator(".surface")
    surface.evaluate("(node) => node.scrollIntoView({block: 'center'})")
    spot = {"x": 40, "y": surface.bounding_box()["y"] + 30}
    touch = seat.page.context.new_cdp_session(seat.page)
    for kind, dy in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)):
        points = [] if dy is None else [spot | {"y": spot["y"] + dy}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    seat.at(4)
    surface.tap(position={"x": 10, "y": 30})
    seat.at(0, 4)


def test_the_choice_of_light_or_dark_is_remembered(review, lock):
    seat = review(lock)
    seat.press("Switch between light and dark")
    seat.page.reload()
    expect(seat.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_lane_reads_from_holder_to_held_in_any_script(server, visit):
    holder, held = "דוד", "גלית"
    grapples = [{"holder": holder, "held": held}]
    seat = visit(Table.of(server, fighters={holder: {}, held: {}}, grapples=grapples).link("gm"))
    lane = seat.page.locator(".lane-name").first
    left, right = (lane.get_by_text(name).bounding_box()["x"] for name in (holder, held))
    assert left < right


def test_the_downloaded_archive_is_the_exact_log(review, lock):
    seat = review(lock)
    with seat.page.expect_download() as download:
        seat.press("Download the archive")
    assert download.value.path().read_bytes() == archive_of(lock)


def test_a_history_of_5000_moves_opens_and_scrubs(review, long_history):
    seat, last = review(long_history), long_history.latest.n
    seat.at(last)
    for n in (2500, 17, 4321):
        seat.field("Move").fill(str(n))
        seat.at(n, last)
        ruling = ruling_at(long_history, n)
        expect(seat.region("Ruling")).to_contain_text(
            ruling.lines[-1].text if ruling.lines else ruling.text
        )
        expect(seat.region("Moves").locator("[aria-current]")).to_contain_text(f"{n}{ruling.text}")
    seat.field("Move").press("Shift+ArrowLeft")
    seat.at(4311, last)
    seat.page.locator(".viewport").press("Tab")
    expect(seat.page.get_by_role("button", name="Go to the opening")).to_be_focused()
    for _ in range(4):
        seat.press("Zoom out")
    click_timeline(seat, 0.1)
    assert abs(int(seat.field("Move").input_value()) - 500) < 20
    assert seat.page.locator("#app *").count() < 3000


def test_the_game_master_corrects_from_a_dispute(server, visit):
    table = Table.played(server, LOCK)
    gm = visit(table.link("gm", move=1))
    gm.press("Dispute")
    gm.press("Overrule", gm.dialog)
    gm.field("Verdict").select_option(label="success")
    gm.field("Reason").fill("we play the lock at +4")
    gm.press("Preview")
    expect(gm.region("Play")).to_contain_text("It strikes 3 later moves")
    gm.field("Roll").select_option(label=f"{HOSTILE}.contest")
    expect(gm.region("Play")).not_to_contain_text("It strikes")
    gm.field("Verdict").select_option(label="failure")
    gm.press("Send")
    gm.at(7)
    gm.says("1 later move could not be played again")
    expect(gm.region("Moves").get_by_text("overruled", exact=True)).to_have_count(1)
    gm.sees("Nobody is held")
    expect(gm.region("Moves").get_by_text("struck", exact=True)).to_have_count(4)
    assert [move["do"] for move in table.moves()[4:]] == ["overrule", "play_again", "play_again"]


def test_the_game_master_takes_a_move_back_and_adopts_a_reading(server, visit):
    table = Table.played(server, LOCK)
    gm = visit(table.link("gm"))
    gm.press("Take back")
    expect(gm.region("Play")).to_contain_text("Take back move 4")
    # No roll decided it.
    expect(gm.page.get_by_role("button", name="Overrule")).to_have_count(0)
    gm.field("Reason").fill("a slip of the thumb")
    gm.press("Send")
    gm.sees("holds Bors’s right arm")
    gm.field("Move").fill("1")
    gm.press("Dispute")
    gm.press("Use this reading")
    gm.field("Reason").fill("agreed")
    gm.press("Send")
    gm.at(6)
    assert table.moves()[-1]["set"] == {"lock_bonus": "replaces"}


def test_everyone_in_a_dogpile_is_in_the_picture(server, visit):
    table = Table.played(server, example("exalted", "dogpile").path.read_bytes())
    seat = visit(table.link("spectator", move=4))
    seat.sees("Sergeant holds Anvil’s torso")
    seat.sees("Recruit piles onto Anvil")
    seat.sees("Corporal piles onto Anvil")
