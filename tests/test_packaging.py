"""The package installs and runs away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
UV = find_uv_bin()


def run(*command, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(UV, "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_demo_and_writes_a_report(source, tmp_path):
    run(UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "env", source(tmp_path), cwd=tmp_path)
    grapple = tmp_path / "env/bin/grapple"
    assert "The audit passes." in run(grapple, "demo", "--id", "demo", cwd=tmp_path)
    run(grapple, "report", "demo", "-o", "demo.html", cwd=tmp_path)
    assert (tmp_path / "demo.html").stat().st_size > 10_000
