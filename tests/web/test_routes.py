import json
import re
from base64 import b64encode

import httpx
import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.web.pages import web_files
from tests.support.random_play import random_history
from tests.support.sheets import gcs
from tests.web.seat import Table


def test_the_page_allows_only_its_own_files(server):
    policy = httpx.get(server.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"'[^']+'|\S+:", policy)) == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize(
    "path", ["web/..%2Fpages.py", "web/css", "examples/gurps/..", "examples/x/y"]
)
def test_no_other_file_is_served(server, path):
    assert httpx.get(f"{server.url}/{path.replace('..', '%2E%2E')}").status_code == 404


def test_an_upload_opens_no_path(server):
    fight = f"rules: gurps\nfighters: {{Anna: {{sheet: {__file__}}}}}"
    for route in ("fight", "play"):
        reply = httpx.post(f"{server.url}/uploads/{route}", content=fight, timeout=60)
        assert (reply.status_code, "not opened here" in reply.text) == (400, True)


def test_playing_an_upload_keeps_the_moves_before_a_refusal(server):
    fight = (
        "rules: gurps\nfighters: {A: {}, B: {}}\nmoves:\n- {by: A, do: pass}\n- {by: B, do: pin}"
    )
    reply = httpx.post(f"{server.url}/uploads/play", content=fight, timeout=60).json()
    assert [problem["line"] for problem in reply["problems"]] == [5]
    assert [move["do"] for move in Table(server, reply["encounter"]).moves()] == ["pass"]


def test_the_web_table_names_no_game():
    for name, path in web_files().items():
        assert not re.search("|".join(NAMES), path.read_text("utf-8"), re.IGNORECASE), name


@pytest.mark.parametrize("path", ["/encounters", "/uploads/play", "/encounters/import"])
def test_a_request_sent_again_under_its_key_gives_the_same_encounter(server, path):
    body = b'{"rules": "gurps", "dice": "fair", "fighters": {"A": {}, "B": {}}}'
    if path.endswith("import"):
        body = b"".join(archive_lines(random_history("gurps", 1, 3).entries.read()))

    def post(key):
        headers = {"idempotency-key": key}
        return httpx.post(server.url + path, content=body, headers=headers, timeout=60)

    first, again, other = post("a" * 32), post("a" * 32), post("b" * 32)
    assert (again.status_code, again.json()) == (201, first.json())
    if path.endswith("import"):
        assert other.status_code == 409
    else:
        assert other.json() != first.json()
    assert post("short").status_code == 400


def test_files_sent_together_open_no_path_and_are_never_mixed_up(server):
    def problems(sheets, *names):
        fight = json.dumps({"rules": "gurps", "fighters": {k: {"sheet": v} for k, v in sheets}})
        texts = [("fight.json", fight), *((name, gcs()) for name in names)]
        files = [{"name": name, "data": b64encode(text.encode()).decode()} for name, text in texts]
        reply = httpx.post(f"{server.url}/uploads/files", json={"files": files}, timeout=60)
        return " ".join(each["message"] for each in reply.json()["problems"])

    assert problems([("A", "party\\Zoë.GCS")], "zoe\u0308.gcs") == ""
    assert "did not come with it" in problems([("A", __file__)])
    assert "Two files" in problems([("A", "old/a.gcs"), ("B", "new/a.gcs")], "a.gcs")
    assert "Two files" in problems([("A", "a.gcs")], "a.gcs", "a.gcs")
