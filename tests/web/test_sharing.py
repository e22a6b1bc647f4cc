"""Showing someone a ruling: by a link, or by a report."""

from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from tests.web.seat import HOSTILE, PHONE, Table


def passes(server, count):
    table = Table.of(server)
    for n in range(count):
        table.move(("Anna", "Bors")[n % 2], "pass")
    return table


def ruling_of(seat, n):
    return seat.region("Ruling").get_by_text(f"#{n}", exact=True)


def test_a_link_to_the_latest_move_shows_its_ruling_and_stays_on_it(server, visit):
    table = passes(server, 2)
    anna = visit(table.link("Anna", move=2), **PHONE)
    expect(anna.page.locator(".kinds")).to_be_visible()
    expect(ruling_of(anna, 2)).to_be_in_viewport()
    table.move("Anna", "pass")
    anna.at(2, 3)
    expect(ruling_of(anna, 2)).to_be_in_viewport()


def test_a_link_to_a_move_survives_opening_a_seats_link_in_another_tab(server, visit):
    table = passes(server, 3)
    first = visit(f"{server.url}/#encounter={table.id}&move=1", **PHONE)
    first.says("no seat at this table")
    second = first.page.context.new_page()
    second.goto(table.link("Bors"))
    expect(second.locator(".position")).to_have_text("1 / 3")
    second.goto(table.link("Anna"))
    expect(second.get_by_role("banner")).to_contain_text("Anna")
    expect(second.locator(".position")).to_have_text("1 / 3")


def test_the_page_makes_a_report_that_opens_on_the_move_in_view(server, visit, tmp_path):
    anna = visit(passes(server, 3).link("Anna", move=2), **PHONE)
    with anna.page.expect_download() as download:
        anna.press("Report")
    download.value.save_as(tmp_path / "fight.html")
    reader = visit((tmp_path / "fight.html").as_uri(), offline=True, **PHONE)
    reader.at(2, 3)
    expect(ruling_of(reader, 2)).to_be_in_viewport()


def test_a_report_has_the_dispute_of_the_move_that_it_opens_on(grapple, visit, tmp_path):
    grapple("play", example("exalted", "demo").path, "--id", "monk")
    assert grapple("report", "monk", "--at", 99).status == 2
    assert grapple("report", "monk", "--at", 2, "--disputes", 0).status == 0
    reader = visit((tmp_path / "monk.html").as_uri(), offline=True)
    reader.press("Dispute")
    expect(reader.dialog).to_contain_text("Dispute move 2")
    expect(reader.dialog).to_contain_text("As it was ruled")


def test_a_reports_rulings_can_be_read_with_scripts_off(server, visit, tmp_path):
    grapples = [{"holder": HOSTILE, "held": "Bors"}]
    table = Table.of(server, fighters={HOSTILE: {"dx": 14}, "Bors": {}}, grapples=grapples)
    table.move(HOSTILE, "takedown", rolls={f"{HOSTILE}.contest": 6, "Bors.contest": 14})
    table.move("Bors", "pass")
    table.move("gm", "rewind", to=1, reason="too hasty")
    (tmp_path / "fight.html").write_bytes(table.call("GET", "/report?at=1").content)
    page = visit((tmp_path / "fight.html").as_uri(), java_script_enabled=False, **PHONE).page
    rulings = page.get_by_role("article")
    expect(rulings.first).to_be_in_viewport()
    expect(rulings.first).to_contain_text(f"{HOSTILE}.contest: DX 14 = 14, rolled 6")
    expect(rulings.nth(3)).to_contain_text("#2 (struck)")
    expect(rulings.last).to_contain_text("too hasty")
    expect(page.locator("img")).to_have_count(0)


def test_with_scripts_off_a_disputes_answer_has_no_markup(server, visit, tmp_path):
    table = Table.played(server, example("gurps", "demo").path.read_bytes())
    (tmp_path / "fight.html").write_bytes(table.call("GET", "/report?at=9").content)
    page = visit((tmp_path / "fight.html").as_uri(), java_script_enabled=False, **PHONE).page
    expect(page.get_by_role("article").first).to_contain_text("flips under lock_bonus: replaces.")
