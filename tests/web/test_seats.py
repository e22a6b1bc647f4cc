"""Nobody is put in a seat unasked, and what is said of seats is true."""

from datetime import date

from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from grapple_fsm.server import create_app
from tests.support.host import mounted
from tests.support.random_play import random_history
from tests.web.seat import PHONE, Table


def test_the_game_master_who_opens_a_players_link_can_choose_her_seat(server, visit):
    table = Table.of(server)
    gm = visit(table.link("gm"), **PHONE)
    gm.at(0)
    gm.page.goto(table.link("Anna"))
    gm.says("This link is the seat of Anna")
    gm.press("Sit as Game master")
    expect(gm.page.get_by_role("button", name="Seats")).to_be_visible()
    gm.press("Game master")
    gm.press("Sit as Anna")
    expect(gm.region("Play as Anna")).to_be_visible()


def test_a_replaced_link_never_falls_back_on_another_seat(server, visit):
    table = Table.of(server)
    seat = visit(table.link("gm"))
    seat.foresee("401")
    seat.at(0)
    seat.page.goto(table.link("Bors"))
    expect(seat.region("Play as Bors")).to_be_visible()
    table.call("POST", "/tokens/Bors")
    for _ in range(2):
        seat.page.reload()
        seat.says("This link was replaced")
        expect(seat.page.get_by_role("button", name="Sit as")).to_have_text(["Sit as Game master"])


def test_a_link_with_a_stray_character_is_called_broken(server, visit):
    visit(Table.of(server).link("Anna")[:-4] + "…").says("replaced or cut short")


def test_seats_shows_which_links_work(server, visit):
    table = Table.of(server, fighters={"Anna": {}, "Bors": {}, "Cato": {}})
    gm = visit(table.link("gm"), **PHONE)
    for name in ("Anna", "Bors"):
        gm.at(0)
        gm.press("Seats")
        gm.press(f"Make a link: {name}")
        gm.press("Make the link")
        gm.says(f"{name} has a new link")
        gm.press("Close")
    table.call("POST", "/tokens/Anna")
    table.move("gm", "leave", target="Bors", reason="flees")
    table.move("gm", "enter", target="Dara", reason="hears it")
    gm.at(2)
    gm.press("Seats")
    rows = gm.dialog.get_by_role("listitem")
    expect(rows.filter(has_text="Anna")).to_contain_text("on another device")
    expect(gm.field("Link for Anna")).to_have_count(0)
    expect(rows.filter(has_text="Dara")).to_contain_text("no link yet")
    expect(rows.filter(has_text="Bors")).to_contain_text("out of the fight")
    visit(gm.field("Link for Bors").input_value()).at(2)


def test_a_copy_of_an_open_fight_with_fair_dice_is_marked_read_only(server, visit):
    table = Table.imported(server, random_history("gurps", 5, 6, dice="fair"))
    gm = visit(table.link("gm"), **PHONE)
    gm.says("This copy is read-only")
    expect(gm.page.get_by_role("banner")).to_contain_text("Read-only")
    expect(gm.page.get_by_role("button", name="Dispute")).to_be_visible()
    expect(gm.region("Play")).to_have_count(0)
    expect(gm.page.get_by_role("button", name="Take back")).to_have_count(0)


def test_a_hidden_tab_says_in_its_title_when_the_turn_comes(server, visit):
    table = Table.of(server)
    bors = visit(table.link("Bors"))
    bors.foresee("net::ERR_ABORTED")
    expect(bors.page.get_by_text("Live", exact=True)).to_be_visible()
    with bors.page.expect_event("requestfailed", lambda request: "/feed" in request.url):
        bors.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""")
    with bors.page.expect_response("**/timeline*"):
        pass
    table.move("Anna", "pass")
    expect(bors.page).to_have_title(f"Your move · {table.id} · grapple")


def test_your_tables_shows_the_game_the_seat_and_the_date(server, visit):
    bors = visit(Table.of(server).link("Bors"), locale="en-GB", **PHONE)
    bors.at(0)
    bors.page.get_by_role("link", name="start page").click()
    expect(bors.region("Your tables")).to_contain_text("GURPS Fourth Edition · Bors · ")
    expect(bors.region("Your tables")).to_contain_text(str(date.today().year))


def test_under_a_host_the_page_takes_its_seat_from_the_server(visit):
    app = create_app("memory:", authenticate=lambda connection, _: connection.cookies.get("seat"))
    with mounted(app, "/games/grapple") as host:

        def signed_in(url, seat):
            cookie = {"name": "seat", "value": seat, "domain": "127.0.0.1", "path": "/"}
            return visit(url, storage_state={"cookies": [cookie], "origins": []})

        gm = signed_in(host.url, "gm")
        gm.page.get_by_role("button", name=example("gurps", "demo").title).click()
        gm.press("Start the fight")
        gm.at(0)
        expect(gm.page.get_by_role("button", name="Seats")).to_have_count(0)
        ines = signed_in(gm.page.url, "Ines")
        ines.play("Pass")
        gm.at(1)
        assert all("/games/grapple" in url for url in gm.requests)
        stranger = visit(gm.page.url)
        stranger.foresee("401")
        stranger.says("Sign in")
        for seat in (gm, ines):
            seat.page.goto("about:blank")
