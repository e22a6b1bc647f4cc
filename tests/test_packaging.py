"""The package installs and runs away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from uv import find_uv_bin

from grapple_fsm.engine.testing import Conformance
from tests.support.plugins import D20
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
UV = find_uv_bin()


def run(*command, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(folder, *sources):
    """The folder of programs of a clean environment that has these."""
    run(UV, "venv", "--python", sys.executable, "env", cwd=folder)
    run(UV, "pip", "install", "--python", "env", *sources, cwd=folder)
    return folder / "env/bin"


def test_every_dependency_is_pinned_with_no_address_so_that_any_mirror_serves():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]
    pins = (ROOT / "constraints.txt").read_text()
    pinned = set(re.findall(r"^([\w-]+)==", pins, re.MULTILINE))
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= pinned
    assert "://" not in pins


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """The wheels of this package and of d20, installed with pytest."""
    folder = tmp_path_factory.mktemp("wheels")
    for project in (ROOT, D20):
        run(UV, "build", "--wheel", "--out-dir", folder, project, cwd=folder)
    return installed(folder, *folder.glob("*.whl"), "pytest")


@pytest.fixture
def git_url(tmp_path):
    return installed(tmp_path, f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("source", ["wheels", "git_url"])
def test_an_installed_copy_runs_the_demo_and_writes_a_report(source, request, tmp_path):
    grapple = request.getfixturevalue(source) / "grapple"
    assert "The audit passes." in run(grapple, "demo", "--id", "demo", cwd=tmp_path)
    run(grapple, "report", "demo", "-o", "demo.html", cwd=tmp_path)
    assert (tmp_path / "demo.html").stat().st_size > 10_000


def test_d20_passes_its_own_tests_and_the_conformance_suite_beside_the_wheel(wheels, tmp_path):
    shutil.copytree(D20 / "tests", tmp_path / "tests")
    said = run(wheels / "pytest", "-v", cwd=tmp_path)
    checks = [name for name in vars(Conformance) if name.startswith("test_")]
    assert [name for name in checks if f"TestD20::{name} PASSED" in said] == checks


def test_d20_plays_disputes_and_serves_a_fight_beside_the_wheel(wheels, tmp_path):
    grapple, store = wheels / "grapple", os.environ["GRAPPLE_STORE"]
    shutil.copy(D20 / "grapple_d20/examples/demo.yaml", tmp_path)
    run(grapple, "play", "demo.yaml", "--id", "arrest", cwd=tmp_path)
    disputed = json.loads(run(grapple, "dispute", "arrest", "9", "--json", cwd=tmp_path))
    assert [(n["id"], n["flips_at"]) for n in disputed["numbers"]] == [("escape.manacles", 19)]

    with Server(store, program=grapple) as server, httpx.Client(base_url=server.url) as http:
        http.timeout = 60
        opening = {"rules": "d20", "dice": "given", "fighters": {"Ana": {}, "Bo": {}}}
        made = http.post("/encounters", json=opening).raise_for_status().json()
        http.headers["authorization"] = f"Bearer {made['tokens']['Ana']}"
        grab = {"do": "grapple", "rolls": {"Ana.contest": 12, "Bo.contest": 11}}
        moved = http.put(f"/encounters/{made['id']}/moves/1", json=grab).raise_for_status().json()
        assert [each["state"] for each in moved["state"]["grapples"]] == ["grappled"]
        assert (
            http.get(f"/encounters/{made['id']}/moves/1/dispute").json()["closeness"][0]["distance"]
            == 1
        )
        assert "d20.Move" in http.get("/openapi.json").json()["components"]["schemas"]
    assert "The audit passes." in run(grapple, "audit", made["id"], cwd=tmp_path)
