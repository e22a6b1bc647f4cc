import re

import httpx
import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.web.pages import web_files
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
