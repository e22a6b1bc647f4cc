import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.review.odds.legal import legal
from grapple_fsm.service.http.routes import ROUTES
from tests.support.random_play import random_history
from tests.support.served import GRAB, Served, http

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


def test_schemathesis_finds_no_server_error_and_no_reply_off_the_schema(server, tmp_path):
    table = Served(server)
    table.play("Anna", GRAB)
    # With a real id and token, requests get past the door. These two would shut it again.
    shutting = ("DELETE /encounters/{id}", "POST /encounters/{id}/close")
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{table.id}"\n"path.n" = 1\n"path.seat" = "Bors"\n'
    )
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {table.tokens['gm']}", "--checks", CHECKS]
    command += ["--seed", "1", "--max-examples", "8", "--phases", "fuzzing"]
    command += ["--suppress-health-check", "all", "--exclude-path-regex", "/feed$"]
    command += [word for name in shutting for word in ("--exclude-name", name)]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stdout
    assert table.get(seat="gm").status_code == 200


@pytest.mark.parametrize("name", NAMES)
def test_each_games_states_records_and_offers_fit_its_own_types(server, name):
    components = http.get(f"{server.url}/openapi.json").json()["components"]

    def check(value, kind):
        schema = {"$ref": f"#/components/schemas/{name}.{kind}", "components": components}
        Draft202012Validator(schema).validate(value)
        return components["schemas"][f"{name}.{kind}"].get("properties", {}).keys()

    history = random_history(name, 2, 40)
    check(json.loads(next(history.entries.read()).data), "Opening")
    for entry, _, moment in history.walk():
        check(json.loads(entry.data), "Record")
        state = json.loads(json.dumps(history.rules.view(moment.fight)))
        assert check(state, "State") == state.keys()
        for fighter in state["fighters"].values():
            assert check(fighter, "FighterState") == fighter.keys()
    for offer in legal(history.rules, history.start.fight).legal:
        check(json.loads(json.dumps(offer.move)), "Move")
    assert max(map(len, components["schemas"])) < 80


def test_the_docs_page_has_every_route_no_script_and_no_broken_link(server):
    page = http.get(f"{server.url}/docs").text
    for route in ROUTES:
        assert not route.documented or f"{route.method} {route.path.replace(':path', '')}" in page
    links = set(re.findall(r'(?:href|src)="([^"]*)"', page))
    assert links - {f"#{each}" for each in re.findall(r' id="([^"]*)"', page)} == {"openapi.json"}
    assert "<script" not in page


def test_the_manual_names_every_route():
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text()
    for route in ROUTES:
        path = route.path.replace("/encounters/{id}/", "…/").replace(":path", "")
        assert not route.documented or f"`{route.method} {path}" in manual
