import json

import pytest
from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.log.chain import digest
from tests.support.random_play import random_history


@pytest.fixture
def head(grapple):
    return grapple("play", example("exalted", "demo").path, "--id", "monk", "--json").json["head"]


def test_a_report_works_from_disk_and_its_archive_passes_the_audit(grapple, head, visit, tmp_path):
    assert grapple("report", "monk", "-o", "fight.html").status == 0
    url = (tmp_path / "fight.html").as_uri()
    seat = visit(url, offline=True)
    expect(seat.page.get_by_text("as of writing")).to_contain_text(head)
    seat.page.get_by_text("Chain pass").click()
    expect(seat.dialog).to_contain_text("Only a receipt can show")
    seat.press("Close")
    with seat.page.expect_download() as download:
        seat.press("Download the archive")
    assert grapple("audit", download.value.path(), "--receipt", head).status == 0
    assert [each for each in seat.requests if not each.startswith(("blob:", "data:"))] == [url]


def test_a_report_says_how_to_get_a_dispute_that_it_left_out(grapple, head, visit, tmp_path):
    assert "last 2 moves" in grapple("report", "monk", "--disputes", 2).out
    seat = visit(f"{(tmp_path / 'monk.html').as_uri()}#move=2", offline=True)
    seat.press("Dispute")
    seat.says("grapple dispute monk.jsonl 2")


def test_a_report_shows_a_failed_audit(grapple, visit, tmp_path):
    *kept, last = random_history("gurps", 1, 5).entries.read()
    record = json.loads(last.data)
    next(each for each in record["events"] if each["type"] == "declared")["text"] = "A forgery"
    data = json.dumps(record).encode()
    forged = last._replace(hash=digest(data), data=data)
    (tmp_path / "forged.jsonl").write_bytes(b"".join(archive_lines([*kept, forged])))
    assert grapple("report", "forged.jsonl", "-o", "fight.html").status == 0
    seat = visit((tmp_path / "fight.html").as_uri(), offline=True)
    seat.page.get_by_text("Rules fail").click()
    expect(seat.dialog.get_by_role("button", name="Move 5")).to_be_visible()


def test_a_damaged_report_says_so(grapple, head, visit, tmp_path):
    page = grapple("report", "monk", "-o", "-").out
    (tmp_path / "cut.html").write_text(page.replace('id="summary">', 'id="summary">AAAA'), "utf-8")
    visit((tmp_path / "cut.html").as_uri(), offline=True).says("This report is damaged")


@pytest.mark.parametrize("output", ["monk.jsonl", "no/such/folder.html"])
def test_a_report_that_cannot_be_written_loses_nothing(grapple, head, tmp_path, output):
    archive = grapple("export", "monk").out
    (tmp_path / "monk.jsonl").write_text(archive, "utf-8")
    ran = grapple("report", "monk.jsonl", "-o", output)
    assert (ran.status, output in ran.err) == (2, True)
    assert (tmp_path / "monk.jsonl").read_text("utf-8") == archive
