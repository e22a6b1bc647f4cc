"""Reading a fight on a small screen."""

import re

import pytest
from playwright.sync_api import expect

from grapple_fsm.files.examples import example, examples
from tests.support.random_play import random_history
from tests.web.seat import NARROW, PHONE, Table

RAW = re.compile(r"\b[a-z]+_[a-z_]+\b|\w\[\d+\]|`|\{\"|undefined|\[object")


def test_a_card_opens_to_the_whole_fighter_as_of_that_move(server, visit):
    marek = {"st": 13, "dx": 11, "skills": {"brawling": 12}, "items": {"knife": {"skill": 12}}}
    table = Table.of(server, fighters={"Ines": {}, "Marek": marek})
    table.move("gm", "adjust", target="Marek", set={"dx": 7}, reason="drink")
    seat = visit(table.link("spectator"), **PHONE)
    for dx in (7, 11):
        seat.press("Marek", seat.region("The fight"))
        for fact in (f"ST13DX{dx}IQ10", "Brawling 12", "Knife (", "skill 12"):
            expect(seat.dialog).to_contain_text(fact, ignore_case=True)
        seat.is_accessible()
        seat.press("Close")
        seat.press("Previous move")


def test_a_move_is_found_by_its_words_its_fighter_or_its_number(server, visit):
    table = Table.of(server, fighters={"Zoë": {}, "Guard 1": {}, "Guard 12": {}}, turns="free")
    for n in range(30):
        table.move(("Zoë", "Guard 1", "Guard 12")[n % 3], "other", note=f"act {n + 100}")
    table.move("Guard 12", "other", note="kicks the Door")
    seat = visit(table.link("spectator"), **PHONE)
    assert seat.field("Move").bounding_box()["width"] > 340
    seat.press("Search the moves")
    expect(seat.field("Find a move")).to_be_in_viewport()
    for typed, count in (("zoe", "10 moves"), ("guard 1", "10 moves"), ("xyz", "0 moves")):
        seat.field("Find a move").fill(typed)
        expect(seat.region("Moves").get_by_role("status")).to_have_text(f"{count} found")
    for typed, n in (("#17", 17), ("DOOR guard", 31), ("12", 12)):
        seat.field("Find a move").fill(typed)
        seat.page.keyboard.press("Enter")
        seat.at(n, 31)
        expect(seat.region("Ruling").get_by_text(f"#{n}", exact=True)).to_be_in_viewport()


def test_the_timeline_stays_under_the_finger(server, visit):
    table = Table.played(server, example("gurps", "demo").path.read_bytes())
    gm = visit(table.link("gm"), **PHONE)
    expect(gm.page.locator(".picker")).to_be_visible()
    # As in browsers that do no anchoring of their own.
    gm.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    surface = gm.page.locator(".surface")
    surface.evaluate("(node) => node.scrollIntoView({block: 'center'})")
    box = surface.bounding_box()
    for share in (0.02, 0.5, 0.99, 0.3):
        gm.page.touchscreen.tap(box["x"] + box["width"] * share, box["y"] + 30)
        expect(gm.page.locator("[aria-busy]")).to_have_count(0)
        gm.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert abs(surface.bounding_box()["y"] - box["y"]) < 2


def test_a_fighters_line_runs_only_while_they_are_in_the_fight(server, visit):
    table = Table.of(server)
    table.move("Anna", "pass")
    table.move("gm", "leave", target="Bors", reason="flees")
    table.move("gm", "enter", target="Cato", reason="hears it")
    seat = visit(table.link("spectator"))
    lines = seat.page.locator(".track .meter-0")
    expect(lines).to_have_count(3)
    drawn = [each.get_attribute("d") for each in lines.all()]
    assert drawn == ["M0 0H4", "M0 0H2", "M3 0H4"]


def test_a_moves_own_fighters_are_drawn_legibly_in_a_crowd(server, visit):
    crowd = {f"Guard {n}": {} for n in range(1, 13)}
    held = [{"holder": f"Guard {n}", "held": f"Guard {n + 1}"} for n in (1, 3, 5, 7)]
    table = Table.of(server, fighters=crowd, grapples=held, turns="free")
    table.move("Guard 12", "attack", target="Guard 10", rolls={"Guard 12.attack": 9})
    table.move("Guard 10", "defend", rolls={"Guard 10.defense": 5})
    seat = visit(table.link("spectator"), **NARROW)
    for n in (2, 1):
        seat.at(n, 2)
        for name in ("Guard 12", "Guard 10"):
            assert seat.page.locator("text.name", has_text=name).bounding_box()["height"] >= 11
        seat.press("Previous move")


def test_a_move_shows_one_clock(server, visit):
    table = Table.of(server)
    table.move("Anna", "pass")
    table.move("Bors", "pass")
    seat = visit(table.link("spectator"))
    expect(seat.region("Ruling")).to_contain_text("sent by")
    assert re.findall(r"Second \d+", seat.page.inner_text("main")) == ["Second 1", "Second 1"]


def test_an_audit_that_is_behind_or_did_not_come_says_so_and_is_tried_again(server, visit):
    table = Table.of(server)
    seat = visit(table.link("spectator"), **PHONE)
    seat.foresee("net::ERR_")
    expect(seat.page.get_by_text("Chain pass")).to_be_visible()
    waiting = []
    seat.page.route("**/audit*", lambda route: waiting.append(route), times=1)
    with seat.page.expect_request("**/audit*"):
        table.move("Anna", "pass")
    expect(seat.page.get_by_text("Audit to #0")).to_be_visible()
    waiting[0].abort()
    expect(seat.page.get_by_text("Not audited after #0")).to_be_visible()
    seat.page.get_by_text("Try again").click()
    expect(seat.page.get_by_text("Chain pass")).to_be_visible()
    expect(seat.page.get_by_text("Audit to")).to_have_count(0)


@pytest.mark.parametrize("each", examples(), ids=lambda each: f"{each.rules}-{each.name}")
def test_no_screen_shows_an_identifier_or_is_wider_than_320_px(server, visit, each):
    gm = visit(server.url, **NARROW)

    def check():
        expect(gm.page.locator("[aria-busy], [inert]")).to_have_count(0)
        gm.page.evaluate(
            "for (const each of document.querySelectorAll('details')) each.open = true"
        )
        assert RAW.findall(gm.page.inner_text("body")) == []
        assert gm.too_wide() == []

    gm.page.get_by_role("button", name=each.title).click()
    expect(gm.field("Name").first).to_be_visible()
    check()
    gm.press("Open with its moves")
    expect(gm.field("Link for Spectator")).to_be_visible()
    check()
    gm.press("Close")
    check()
    for n in range(1, int(gm.field("Move").get_attribute("max")), 3):
        gm.field("Move").fill(str(n))
        gm.press("Dispute")
        expect(gm.dialog).to_contain_text("As it was ruled")
        check()
        gm.press("Close")


@pytest.mark.parametrize("name", ["gurps", "exalted"])
def test_no_move_of_a_random_fight_shows_an_identifier(server, visit, name):
    table = Table.imported(server, random_history(name, 4, 150, corrections=0.1))
    seat = visit(table.link("spectator"), **NARROW)
    seat.at(150)
    seat.field("Find a move").fill("game master")
    shown = seat.page.evaluate("""() => {
        const slider = document.querySelector("input[type=range]");
        return Array.from({ length: 150 }, (_, n) => {
            slider.value = n;
            slider.dispatchEvent(new Event("input"));
            return document.querySelector("main").innerText;
        }).join("\\n");
    }""")
    assert RAW.findall(shown) == []
